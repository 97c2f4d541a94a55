package dev.trueodds.judge;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.InputRounding;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Replies;
import dev.trueodds.cases.Edge;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Tolerance;
import dev.trueodds.support.Parallel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a program on cases, searches for its worst input, and shrinks a failure. */
public final class Judge {
  /** The most inputs that {@code --all} or {@code --stress} may run. */
  public static final int MAX_CASES = 100_000;

  private static final int WITNESSES = 4;
  private static final int NEW_PER_STALLED_MOVE = 2;

  private final TestCases source;
  private final boolean keepsGoing;
  private final Solver solver;
  private final Edge edge;
  private final InputSpace space;
  private final Tolerance tolerance;

  /** Null where another problem is judged. */
  private final @Nullable Candidate program;

  private final Function<TestCase, Trial> examiner;
  private final List<Trial> trials = new ArrayList<>();
  private final Set<Input> tried = new HashSet<>();
  private int planned;

  /** With {@code keepsGoing}, every case is run after a failure too. */
  public Judge(
      TestCases source, Edge edge, Tolerance tolerance, Candidate program, boolean keepsGoing) {
    this(
        source,
        edge,
        tolerance,
        program,
        test -> Trial.run(program, test, source.format(), tolerance),
        keepsGoing);
  }

  public Judge(TestCases source, Edge edge, Tolerance tolerance, Rival rival, boolean keepsGoing) {
    this(source, edge, tolerance, null, rival::examine, keepsGoing);
  }

  private Judge(
      TestCases source,
      Edge edge,
      Tolerance tolerance,
      @Nullable Candidate program,
      Function<TestCase, Trial> examiner,
      boolean keepsGoing) {
    this.examiner = examiner;
    this.source = source;
    this.solver = source.solver();
    this.edge = edge;
    this.space = edge.whole();
    this.tolerance = tolerance;
    this.program = program;
    this.keepsGoing = keepsGoing;
  }

  /** Runs the cases, smallest first, and then up to {@code stress} further inputs. Call it once. */
  public Optional<Trial> firstFailure(List<TestCase> cases, int stress, long seed) {
    if (cases.isEmpty()) {
      throw new RefusedException("there is no legal input to run in these ranges");
    }
    planned = cases.size() + stress;
    IdentityHashMap<TestCase, Double> sizes = new IdentityHashMap<>();
    cases.forEach(
        test ->
            sizes.put(
                test,
                test.byReference()
                    ? Double.POSITIVE_INFINITY
                    : test.file().inputs().stream().mapToDouble(space::size).sum()));
    runAll(
        cases.stream()
            .sorted(Comparator.comparing(test -> requireNonNull(sizes.get(test))))
            .<Supplier<Optional<TestCase>>>map(test -> () -> Optional.of(test))
            .toList());
    if (stress > 0 && !hasFailed()) {
      stress(stress, new Random(seed));
    }
    return trials.stream().filter(trial -> !trial.accepted()).findFirst();
  }

  /** As {@link #firstFailure}, and then shrinks and explains the failure. */
  public JudgeResult judge(List<TestCase> cases, int stress, long seed) {
    Trial first = firstFailure(cases, stress, seed).orElse(null);
    if (first == null || first.test().byReference()) {
      return result(first, Optional.empty(), Optional.empty());
    }
    if (streams() && run(first.test()).accepted()) {
      return result(
          first,
          Optional.of(
              "it is right on this input alone, so something is left over from the inputs before it"),
          Optional.empty());
    }
    Function<List<Input>, Optional<Trial>> runInputs =
        inputs -> source.ifFeasible(inputs, "counterexample", edge).map(this::run);
    Trial smallest = new Shrinker(space, runInputs, trials).shrink(first);
    if (program == null) {
      return result(smallest, Optional.empty(), Optional.empty());
    }
    return result(
        smallest,
        new Diagnosis(
                smallest,
                () -> witnesses(first, cases),
                this::run,
                runInputs,
                tolerance,
                source.solver().budget().progress().wording())
            .cause(program.suspicion().filter(unused -> trials.stream().allMatch(Trial::isSilent))),
        source.format().isExact() || smallest.verdict() != Verdict.WRONG_ANSWER
            ? Optional.empty()
            : InputRounding.error(solver, smallest.input(), tolerance.measure()));
  }

  private JudgeResult result(
      @Nullable Trial counterexample, Optional<String> cause, Optional<Exact> inputRounding) {
    return new JudgeResult(
        solver.problem(), tolerance, List.copyOf(trials), counterexample, cause, inputRounding);
  }

  private boolean streams() {
    return program != null && program.streams();
  }

  /** The first failure and a few cases from across the list, as one input may fit by chance. */
  private List<Trial> witnesses(Trial first, List<TestCase> cases) {
    int count = Math.min(WITNESSES, cases.size());
    List<Trial> witnesses = new ArrayList<>(List.of(first));
    witnesses.addAll(Parallel.map(count, i -> run(cases.get(i * cases.size() / count))));
    return witnesses;
  }

  private boolean hasFailed() {
    return !keepsGoing && !trials.isEmpty() && !trials.get(trials.size() - 1).accepted();
  }

  private Trial run(TestCase test) {
    return examiner.apply(test);
  }

  /** The trials of one stream, by the index of their case. */
  private IntFunction<Optional<Trial>> streamed(List<Supplier<Optional<TestCase>>> cases) {
    List<TestCase> tests =
        Parallel.map(cases.size(), i -> cases.get(i).get()).stream()
            .flatMap(Optional::stream)
            .toList();
    long started = System.nanoTime();
    Replies replies =
        requireNonNull(program)
            .afresh(tests.stream().map(test -> solver.bind(test.input())).toList());
    Duration each = Duration.ofNanos((System.nanoTime() - started) / Math.max(1, tests.size()));
    return i ->
        i >= tests.size()
            ? Optional.empty()
            : Optional.of(
                Trial.of(
                    tests.get(i),
                    replies.output(i),
                    each,
                    replies.caseNumber(i),
                    source.format(),
                    tolerance));
  }

  /** Records the trials up to the earliest failure, whichever thread got there first. */
  private void runAll(List<Supplier<Optional<TestCase>>> cases) {
    AtomicInteger failedAt = new AtomicInteger(hasFailed() ? -1 : Integer.MAX_VALUE);

    IntFunction<Optional<Trial>> trialOf =
        !streams() || hasFailed() ? i -> cases.get(i).get().map(this::run) : streamed(cases);
    List<Optional<Trial>> results =
        Parallel.map(
            cases.size(),
            i -> {
              Optional<Trial> trial = i > failedAt.get() ? Optional.empty() : trialOf.apply(i);
              if (trial.isPresent() && !trial.get().accepted() && !keepsGoing) {
                failedAt.accumulateAndGet(i, Math::min);
              }
              solver.budget().progress().advance("judging", trials.size() + i + 1L, planned);
              return trial;
            });
    results.stream()
        .limit(failedAt.get() + 1L)
        .flatMap(Optional::stream)
        .forEach(
            trial -> {
              trials.add(trial);
              tried.addAll(trial.test().file().inputs());
            });
  }

  /** Runs those of the inputs that are new, up to a count, and returns how many there were. */
  private int runNew(Stream<Input> inputs, int most) {
    List<Input> fresh = inputs.filter(tried::add).limit(Math.max(0, most)).toList();
    int before = tried.size() - fresh.size();
    runAll(
        IntStream.range(0, fresh.size())
            .mapToObj(
                i ->
                    (Supplier<Optional<TestCase>>)
                        () ->
                            source.ifFeasible(
                                List.of(fresh.get(i)), "stress-" + (before + i + 1), edge))
            .toList());
    return fresh.size();
  }

  private Stream<Input> random(Random random, InputSpace.Spread spread, int attempts) {
    return IntStream.range(0, attempts)
        .mapToObj(i -> edge.usual().random(random, spread))
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  /**
   * A quarter corners, an eighth random inputs, a quarter near where fractions cancel, and then a
   * climb from the greatest error so far. Rounding noise has peaks too, so a climb that has stalled
   * shares the budget with new inputs.
   */
  private void stress(int count, Random random) {
    int left = count - explore(random, InputSpace.Spread.CORNER, count / 4);
    left -= explore(random, InputSpace.Spread.UNIFORM, count / 8);
    left -= explore(random, InputSpace.Spread.NEAR, space.hasFractions() ? count / 4 : 0);
    Climb climb = new Climb(edge.usual(), tried::contains);
    int seen = 0;
    while (left > 0 && !hasFailed()) {
      for (; seen < trials.size(); seen++) {
        Trial trial = trials.get(seen);
        if (!edge.isShort() || edge.isUsual(trial.input())) {
          climb.record(trial.input(), trial.error().doubleValue());
        }
      }
      int ran = climb.next().map(input -> runNew(Stream.of(input), 1)).orElse(0);
      if (ran == 0 || climb.hasStalled()) {
        int most = Math.min(left - ran, NEW_PER_STALLED_MOVE);
        int corners =
            explore(
                random,
                space.hasFractions() && left % 2 == 0
                    ? InputSpace.Spread.NEAR
                    : InputSpace.Spread.CORNER,
                most);
        ran += corners + explore(random, InputSpace.Spread.UNIFORM, most - corners);
      }
      if (ran == 0) {
        return;
      }
      left -= ran;
    }
  }

  private int explore(Random random, InputSpace.Spread spread, int count) {
    return runNew(random(random, spread, 8 * count), count);
  }
}
