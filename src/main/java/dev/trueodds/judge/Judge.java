package dev.trueodds.judge;

import static java.util.Objects.requireNonNull;

import dev.trueodds.arith.Tolerance;
import dev.trueodds.golden.InputSpace;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Domain;
import dev.trueodds.problem.Input;
import dev.trueodds.solve.Parallel;
import dev.trueodds.solve.Solver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a program on cases, searches for its worst input, and shrinks a failure. */
public final class Judge {
  /** The most inputs that {@code --all} or {@code --stress} may run. */
  public static final int MAX_CASES = 100_000;

  private static final int SHRINK_RUNS = 250;

  /** Each of these costs a whole time limit. */
  private static final int SLOW_SHRINK_RUNS = 3;

  private final Solver solver;
  private final InputSpace space;
  private final Tolerance tolerance;
  private final Program program;
  private final List<Trial> trials = new ArrayList<>();
  private final Set<Input> tried = new HashSet<>();
  private int planned;

  public Judge(Solver solver, Domain domain, Tolerance tolerance, Program program) {
    this.solver = solver;
    this.space = new InputSpace(solver.problem(), domain);
    this.tolerance = tolerance;
    this.program = program;
  }

  /** Runs the cases, smallest first, and then up to {@code stress} further inputs. Call it once. */
  public JudgeResult judge(List<TestCase> cases, int stress, long seed) {
    if (cases.isEmpty()) {
      throw new RefusedException("there is no legal input to run in these ranges");
    }
    planned = cases.size() + stress;
    Map<Input, Double> sizes = new HashMap<>();
    cases.forEach(test -> sizes.put(test.input(), space.size(test.input())));
    runAll(
        cases.stream()
            .sorted(Comparator.comparing(test -> requireNonNull(sizes.get(test.input()))))
            .map(test -> (Supplier<Optional<TestCase>>) () -> Optional.of(test))
            .toList());
    if (stress > 0) {
      stress(stress, new Random(seed));
    }
    if (!hasFailed()) {
      return new JudgeResult(
          solver.problem(), tolerance, List.copyOf(trials), null, Optional.empty());
    }
    Trial first = trials.get(trials.size() - 1);
    Trial smallest = shrink(first);
    return new JudgeResult(
        solver.problem(),
        tolerance,
        List.copyOf(trials),
        smallest,
        Diagnosis.of(first, smallest, program, tolerance));
  }

  private boolean hasFailed() {
    return !trials.isEmpty() && !trials.get(trials.size() - 1).accepted();
  }

  private Trial run(TestCase test) {
    return Trial.of(test, program.run(test.input()), tolerance, solver);
  }

  /** Records the trials up to the earliest failure, whichever thread got there first. */
  private void runAll(List<Supplier<Optional<TestCase>>> cases) {
    AtomicInteger failedAt = new AtomicInteger(hasFailed() ? -1 : Integer.MAX_VALUE);
    List<Optional<Trial>> results =
        Parallel.map(
            cases.size(),
            i -> {
              Optional<Trial> trial =
                  i > failedAt.get() ? Optional.empty() : cases.get(i).get().map(this::run);
              if (trial.isPresent() && !trial.get().accepted()) {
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
              tried.add(trial.test().input());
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
                            TestCase.ifFeasible(solver, fresh.get(i), "stress-" + (before + i + 1)))
            .toList());
    return fresh.size();
  }

  private Stream<Input> random(Random random, InputSpace.Spread spread, int attempts) {
    return IntStream.range(0, attempts)
        .mapToObj(i -> space.random(random, spread))
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  /** A quarter corners, a quarter random inputs, and the rest a climb from the worst so far. */
  private void stress(int count, Random random) {
    int left = count - runNew(random(random, InputSpace.Spread.CORNER, 4 * count), count / 4);
    left -= runNew(random(random, InputSpace.Spread.UNIFORM, count), count / 4);
    Set<Input> exhausted = new HashSet<>();
    while (left > 0 && !hasFailed()) {
      Optional<Input> top =
          trials.stream()
              .filter(trial -> !exhausted.contains(trial.test().input()))
              .max((a, b) -> Double.compare(a.error().doubleValue(), b.error().doubleValue()))
              .map(trial -> trial.test().input());
      if (top.isEmpty()) {
        return;
      }
      // Starting at another field each time keeps the first fields from taking the whole budget.
      List<Input> moves = new ArrayList<>(space.neighbours(top.get()));
      Collections.shuffle(moves.subList(0, Math.min(moves.size(), space.fields() * 3 / 2)), random);
      int ran = runNew(moves.stream(), Math.min(left, 2));
      if (ran == 0) {
        exhausted.add(top.get());
      }
      left -= ran;
    }
  }

  /** Greedy: takes any simpler input that fails in the same way, until none does. */
  private Trial shrink(Trial failure) {
    Trial smallest = failure;
    int runs = failure.verdict() == Verdict.TIME_LIMIT ? SLOW_SHRINK_RUNS : SHRINK_RUNS;
    Iterator<Supplier<Optional<Input>>> candidates =
        space.simpler(failure.test().input()).iterator();
    while (runs > 0 && candidates.hasNext()) {
      Optional<Trial> trial =
          candidates
              .next()
              .get()
              .filter(tried::add)
              .flatMap(input -> TestCase.ifFeasible(solver, input, "counterexample"))
              .map(this::run);
      runs -=
          trial.isEmpty()
              ? 0
              : trial.get().verdict() == Verdict.TIME_LIMIT
                      && failure.verdict() != Verdict.TIME_LIMIT
                  ? SHRINK_RUNS / SLOW_SHRINK_RUNS
                  : 1;
      solver.budget().progress().advance("shrinking", tried.size(), -1);
      if (trial.isPresent() && trial.get().verdict() == failure.verdict()) {
        smallest = trial.get();
        candidates = space.simpler(smallest.test().input()).iterator();
      }
    }
    return smallest;
  }
}
