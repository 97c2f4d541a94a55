package dev.trueodds.verify;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseChooser;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Drift;
import dev.trueodds.mark.Layout;
import dev.trueodds.mark.Mark;
import dev.trueodds.mark.Rule;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The main job, for one quantity of one problem.
 *
 * @param samples the published samples, or with {@code generated} inputs that stand in for them
 */
public record Verification(
    Problem problem,
    Tolerance tolerance,
    boolean generated,
    List<Checked> samples,
    List<Checked> golden) {
  private static final int GENERATED_CASES = 10;

  /** The plain solver's time goes as states * bits^2. This much takes it a minute or two. */
  private static final double PLAIN_WORK = 1e12;

  /**
   * One input and its verdict.
   *
   * @param expected the published or stored answer; empty if there is none
   * @param bothSolvers whether the plain solver ran as well as the tuned one
   * @param faults what is wrong; empty if nothing is
   */
  public record Checked(
      String expected,
      Drift drift,
      boolean bothSolvers,
      ResidueCheck residue,
      List<String> faults) {
    public boolean ok() {
      return faults.isEmpty();
    }
  }

  /**
   * Solves each sample with both exact solvers and the fast path, and holds that to the golden
   * cases too.
   */
  public static Verification of(
      Solver solver, Tolerance tolerance, @Nullable BigInteger modulus, List<Recomputed> golden) {
    return new Verification(
        solver.problem(),
        tolerance,
        false,
        check(solver, solver.problem().description().samples(), tolerance, modulus),
        withFastPath(solver, golden, tolerance));
  }

  /** The same on a few inputs of a domain, which have no published answers. */
  public static Verification generated(
      Solver solver, Tolerance tolerance, @Nullable BigInteger modulus, Domain domain) {
    Threshold.refuse(solver.problem(), "verify");
    List<Description.Published> inputs =
        new CaseChooser(new Edge(solver, domain), 1)
            .choose(OptionalInt.of(GENERATED_CASES)).stream()
                .map(
                    choice ->
                        new Description.Published(
                            solver.problem().signature().fileText(List.of(choice.input())), ""))
                .toList();
    return new Verification(
        solver.problem(), tolerance, true, check(solver, inputs, tolerance, modulus), List.of());
  }

  private static List<Checked> check(
      Solver solver,
      List<Description.Published> samples,
      Tolerance tolerance,
      @Nullable BigInteger modulus) {
    Solver quiet = new Solver(solver.problem(), solver.budget().quiet());
    AtomicInteger done = new AtomicInteger();
    return Parallel.map(
            samples.size(),
            i -> {
              List<Checked> checked =
                  sample(
                      quiet,
                      samples.get(i),
                      tolerance,
                      solver.problem().description().output().modulo(modulus));
              solver
                  .budget()
                  .progress()
                  .advance(
                      "verifying " + solver.problem().name(),
                      done.incrementAndGet(),
                      samples.size());
              return checked;
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** One case for each input of the sample's file. */
  private static List<Checked> sample(
      Solver solver, Description.Published sample, Tolerance tolerance, OutputFormat format) {
    List<Input> inputs;
    try {
      inputs = solver.problem().signature().parseFile(sample.input());
    } catch (RefusedException e) {
      throw new Refusal("in the sample " + UserText.quote(sample.input()) + ": ", e);
    }
    List<Answer> answers = solver.exact(inputs, Method.TUNED);
    Sheet sheet = new Sheet(format, answers);
    Layout.Reading published = sheet.read(sample.answer());
    Map<Integer, List<Sheet.Spot>> byCase =
        sheet.spots(published).stream().collect(Collectors.groupingBy(Sheet.Spot::answer));
    List<Checked> cases = new ArrayList<>();
    for (Answer answer : answers) {
      List<Sheet.Spot> spots = byCase.getOrDefault(cases.size(), List.of());
      double bits =
          answer.numbers().stream()
              .mapToDouble(
                  number ->
                      number.exact() instanceof Rational value
                          ? value.denominator().bitLength()
                          : 0)
              .max()
              .orElse(0);
      boolean both = answer.states() * bits * bits <= PLAIN_WORK;
      List<String> faults = new ArrayList<>();
      if (both
          && !solver
              .exact(List.of(answer.input()), Method.PLAIN)
              .get(0)
              .numbers()
              .equals(answer.numbers())) {
        faults.add("the two exact solvers differ");
      }
      BigInteger modulus = format.modulus();
      Answer residues = modulus == null ? answer : answer.modulo(modulus);
      ResidueCheck residue =
          modulus == null ? ResidueCheck.NOT_ASKED : ResidueCheck.of(solver, answer, modulus);
      if (residue == ResidueCheck.DIFFERS) {
        faults.add("the residue is not that of the fraction");
      }
      if (!sample.answer().isEmpty() && !published.isWhole()) {
        faults.add("the published output is not laid out as declared: " + published.mismatch());
      } else if (!spots.stream()
          .allMatch(spot -> matches(sheet, spot, residues.numbers().get(spot.index())))) {
        faults.add(
            modulus == null
                ? "the exact answer does not round to the published one"
                : "the residue modulo "
                    + modulus
                    + " is "
                    + UserText.escape(
                        residues.numbers().stream()
                            .map(number -> number.exact().toString())
                            .collect(Collectors.joining(" ")),
                        200)
                    + ", not the published one");
      }
      cases.add(
          judged(
              spots.stream().map(Sheet.Spot::found).collect(Collectors.joining(" ")),
              drift(solver, answer, tolerance),
              both,
              residue,
              // Residues need no doubles, so the range of a stand-in's is no fault.
              modulus == null || solver.problem().has(FastAnswers.class) ? tolerance : null,
              faults));
    }
    return cases;
  }

  /** Of several numbers, the one on which the engine's doubles do worst. */
  private static Drift drift(Solver solver, Answer answer, Tolerance tolerance) {
    if (!solver.problem().has(SeveralAnswers.class)) {
      return new Drift(answer.input(), answer.value(), solver.fast(answer.input()));
    }
    List<Double> doubles =
        solver
            .map(
                List.of(answer.input()),
                each -> each.numbers().stream().map(Value::inDoubles).toList())
            .get(0);
    return IntStream.range(0, doubles.size())
        .mapToObj(i -> new Drift(answer.input(), answer.numbers().get(i).exact(), doubles.get(i)))
        .max(Comparator.comparing(drift -> drift.error(tolerance.measure()), Exact::compare))
        .orElse(new Drift(answer.input(), Rational.ZERO, 0));
  }

  private static List<Checked> withFastPath(
      Solver solver, List<Recomputed> cases, Tolerance tolerance) {
    return Parallel.map(
        cases.size(),
        i ->
            judged(
                cases.get(i).stored(),
                drift(solver, cases.get(i).answers().get(0), tolerance),
                false,
                ResidueCheck.NOT_ASKED,
                tolerance,
                cases.get(i).faults()));
  }

  /** Adds the fast path's verdict, if there is a tolerance for it, to the faults found so far. */
  private static Checked judged(
      String expected,
      Drift drift,
      boolean bothSolvers,
      ResidueCheck residue,
      @Nullable Tolerance tolerance,
      List<String> found) {
    List<String> faults = new ArrayList<>(found);
    if (tolerance != null && !drift.within(tolerance)) {
      faults.add("the fast path is out of tolerance");
    }
    return new Checked(expected, drift, bothSolvers, residue, List.copyOf(faults));
  }

  /** In an exact format, a sample may give the text that is asked for or the value. */
  private static boolean matches(Sheet sheet, Sheet.Spot spot, Value residue) {
    OutputFormat format = sheet.format();
    Rule rule = new Rule(Rule.Kind.ROUNDED, new Tolerance(Rational.ZERO, ErrorMeasure.ABSOLUTE));
    Mark mark =
        rule.mark(
            sheet,
            new Sheet.Spot(spot.answer(), spot.index(), spot.token(), residue, spot.found()));
    if (mark.verdict() == Verdict.MALFORMED_OUTPUT) {
      throw new RefusedException(
          "the sample answer "
              + UserText.quote(spot.found())
              + " is not a decimal, a fraction or "
              + UserText.escape(format.infinity(), 60));
    }
    return mark.isAccepted()
        || (format.isExact()
            && rule.mark(new Sheet(format.inexact(), sheet.answers()), spot).isAccepted());
  }

  public boolean ok() {
    return Stream.concat(samples.stream(), golden.stream()).allMatch(Checked::ok);
  }
}
