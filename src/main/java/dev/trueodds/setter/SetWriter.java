package dev.trueodds.setter;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.LargeCases;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Printed;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.golden.GoldenSet.Source;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.judge.Judge;
import dev.trueodds.judge.JudgeResult;
import dev.trueodds.judge.TestCase;
import dev.trueodds.judge.TestCases;
import dev.trueodds.judge.Trial;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.InputFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a golden set that goes up to the limits, and that rejects some wrong programs. Use it once.
 */
public final class SetWriter {
  private static final int STRESS = 200;
  private static final int SEARCH = 600;
  private static final int LARGE_SEARCH = 40;

  /** A file of more different cases is left to the reference solution, however small they are. */
  private static final int MOST_EXACT_CASES = 200;

  private final Edge edge;
  private final Solver solver;
  private final Manifest settings;
  private final Tolerance tolerance;
  private final TestCases cases;
  private final List<Source> sources = new ArrayList<>();
  private final List<TestCase> tests = new ArrayList<>();
  private @Nullable Solution solution;

  private record Solution(Candidate program, Reference answers) {}

  /** The reference solution is wrong on an input that the model solves. */
  public static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final transient JudgeResult result;

    Rejected(JudgeResult result) {
      this.result = result;
    }
  }

  /**
   * How a wrong program did.
   *
   * @param test the name of the one that rejects it; null if none was found
   */
  public record Catch(
      String program, Verdict verdict, @Nullable String test, boolean byReference) {}

  public SetWriter(Edge edge, Manifest settings, Tolerance tolerance) {
    this.edge = edge;
    this.settings = settings;
    this.tolerance = tolerance;
    solver = edge.solver();
    cases = new TestCases(solver, settings.format(solver.problem()));
  }

  /** Takes cases whose answers are exact, unless they come with others. */
  public void take(List<Source> given) {
    sources.addAll(given);
  }

  /** Holds the solution to the model, and then adds cases up to the limits to those taken. */
  public void extend(Candidate program) {
    trust(program, sources.isEmpty());
    Set<List<Input>> taken =
        sources.stream().map(source -> source.file().inputs()).collect(Collectors.toSet());
    List<CaseFiles.Chosen> large = new LargeCases(edge, settings.seed()).choose();
    for (int i = 0; i < large.size(); i++) {
      solver.budget().progress().advance("answering large cases", i, large.size());
      if (!taken.contains(large.get(i).file().inputs())) {
        add(large.get(i).reason(), large.get(i).file());
      }
    }
    List<String> answers =
        sources.stream()
            .flatMap(source -> Stream.ofNullable(source.printed()))
            .map(Printed::text)
            .toList();
    if (answers.size() > 2 && answers.stream().distinct().count() == 1) {
      solver
          .budget()
          .progress()
          .note(
              "warning: all the large cases have the same answer, so they tell little; give the model a generate method, or add files of your own");
    }
  }

  /** Takes the user's own files. The solution answers those that the model does not solve. */
  public void take(List<Source> given, Candidate program) {
    Map<Boolean, List<Source>> solved =
        given.stream()
            .collect(
                Collectors.partitioningBy(
                    source -> source.file().inputs().stream().distinct().allMatch(edge::solves)));
    sources.addAll(requireNonNull(solved.get(true)));
    Reference reference = trust(program, true);
    requireNonNull(solved.get(false))
        .forEach(
            source ->
                sources.add(source.with(reference.answer(source.file(), source.name() + ".in"))));
    sources.sort(Comparator.comparing(Source::name));
  }

  /** With {@code choosing}, it is also tried on cases of our own choice. */
  private Reference trust(Candidate program, boolean choosing) {
    Reference reference = new Reference(program, solver.problem(), settings);
    Edge reached =
        edge.solvesNothing() ? new Edge(solver, Domain.whole(solver.problem().signature())) : edge;
    List<TestCase> trial = new ArrayList<>(tests());
    trial.addAll(choosing ? cases.golden(reached, Optional.empty(), settings.seed()) : List.of());
    JudgeResult result = judged(program, reached, trial, STRESS);
    result.trials().stream().forEach(each -> reference.took(each.time()));
    Exact error = result.worst().error();
    if (Exact.compare(error, tolerance.limit().divide(Rational.of(10))) > 0) {
      solver
          .budget()
          .progress()
          .note(
              "warning: the reference solution's error on the exact cases reaches %s, which is near the tolerance %s; its other answers may be as far off or further, and then reject right programs"
                  .formatted(Decimals.upward(error), tolerance.limitText()));
    }
    solution = new Solution(program, reference);
    return reference;
  }

  private JudgeResult judged(Candidate program, Edge within, List<TestCase> trial, int stress) {
    JudgeResult result =
        new Judge(cases, within, tolerance, program, false).judge(trial, stress, settings.seed());
    if (result.counterexample() != null) {
      throw new Rejected(result);
    }
    return result;
  }

  /** The sources as tests, each solved once. */
  private List<TestCase> tests() {
    Set<String> made = tests.stream().map(TestCase::name).collect(Collectors.toSet());
    List<Source> fresh = sources.stream().filter(source -> !made.contains(source.name())).toList();
    List<Source> exact = fresh.stream().filter(source -> source.printed() == null).toList();
    tests.addAll(
        cases.ofFiles(exact.stream().map(Source::file).toList(), i -> exact.get(i).name()));
    fresh.stream()
        .filter(source -> source.printed() != null)
        .forEach(
            source ->
                tests.add(
                    TestCase.of(source.name(), source.file(), requireNonNull(source.printed()))));
    return tests;
  }

  /**
   * The exact answer if the model gives it cheaply, and otherwise the solution's. Nothing for a
   * file that is known to be unfair.
   */
  private Optional<TestCase> answered(String reason, InputFile file) {
    List<Input> inputs = file.inputs().stream().distinct().toList();
    if (inputs.size() <= MOST_EXACT_CASES
        && !edge.solvesNothing()
        && inputs.stream().allMatch(input -> edge.isUsual(input) && edge.solves(input))) {
      return cases.format().exact() && inputs.stream().anyMatch(edge::isNearTie)
          ? Optional.empty()
          : Optional.of(cases.ofFiles(List.of(file), i -> "").get(0));
    }
    return Optional.of(
        TestCase.of("", file, requireNonNull(solution).answers.answer(file, reason)));
  }

  private void add(String reason, InputFile file) {
    answered(reason, file).ifPresent(test -> keep(reason, test));
  }

  /** Gives a test the next free number. The solution must pass it. Returns its name. */
  private String keep(String reason, TestCase test) {
    Set<String> names = sources.stream().map(Source::name).collect(Collectors.toSet());
    String name =
        IntStream.iterate(sources.size() + 1, i -> i + 1)
            .mapToObj(i -> GoldenSet.name(i, sources.size()))
            .filter(free -> !names.contains(free))
            .findFirst()
            .orElseThrow();
    Printed printed = test.reference();
    if (printed == null && solution != null) {
      solution.answers.took(
          judged(solution.program, edge, List.of(test), 0).trials().get(0).time());
    }
    tests().add(new TestCase(name, test.file(), test.answers(), printed));
    sources.add(new Source(name, reason, test.file(), printed));
    return name;
  }

  /** Finds a test that rejects the program: in the set, or else by a search, and then adds it. */
  public Catch reject(String name, Candidate program) {
    List<TestCase> exact = tests().stream().filter(test -> !test.byReference()).toList();
    Function<TestCase, Trial> run = test -> Trial.run(program, test, cases.format(), tolerance);
    Optional<Trial> failure =
        (exact.isEmpty()
                ? Optional.<Trial>empty()
                : new Judge(cases, edge, tolerance, program, false).firstFailure(exact, 0, 0))
            .or(
                () ->
                    tests.stream()
                        .filter(TestCase::byReference)
                        .map(run)
                        .filter(trial -> !trial.accepted())
                        .findFirst());
    if (failure.isPresent()) {
      return new Catch(
          name,
          failure.get().verdict(),
          failure.get().test().name(),
          failure.get().test().byReference());
    }
    if (!exact.isEmpty()) {
      failure =
          new Judge(cases, edge, tolerance, program, false)
              .firstFailure(exact, SEARCH, settings.seed() + 1);
    }
    LargeCases large = new LargeCases(edge, settings.seed() + 1);
    for (int i = 0;
        i < LARGE_SEARCH && failure.isEmpty() && solution != null && edge.isShort();
        i++) {
      solver.budget().progress().advance("searching large cases", i, LARGE_SEARCH);
      failure =
          large
              .another()
              .flatMap(file -> answered("a search for a test that rejects " + name, file))
              .map(run)
              .filter(trial -> !trial.accepted());
    }
    return failure
        .map(
            trial ->
                new Catch(
                    name,
                    trial.verdict(),
                    keep("rejects " + name, trial.test()),
                    trial.test().byReference()))
        .orElse(new Catch(name, Verdict.ACCEPTED, null, false));
  }

  /** The time of the solution's slowest test, if there is a solution. */
  public Optional<Duration> slowest() {
    return Optional.ofNullable(solution).map(own -> own.answers.slowest());
  }

  /**
   * The finished set.
   *
   * @param earlier the solution whose answers came with the cases, if any did
   */
  public GoldenSet build(Manifest.@Nullable Reference earlier) {
    return GoldenSet.of(
        solver, settings, sources, solution == null ? earlier : solution.answers.record());
  }
}
