package dev.trueodds.judge;

import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a program did.
 *
 * @param trials the cases that were run
 * @param counterexample the smallest failing input found; null if the program was accepted
 * @param cause a likely cause of the failure, if the evidence shows one
 * @param inputRounding the error that rounding the counterexample to doubles causes by itself
 */
public record JudgeResult(
    Problem problem,
    Tolerance tolerance,
    List<Trial> trials,
    @Nullable Trial counterexample,
    Optional<String> cause,
    Optional<Exact> inputRounding) {
  public long failures() {
    return trials.stream().filter(trial -> !trial.accepted()).count();
  }

  /** How many of the cases had a reference solution's answers, and not exact ones. */
  public long byReference() {
    return trials.stream().filter(trial -> trial.test().byReference()).count();
  }

  public Verdict verdict() {
    return counterexample == null ? Verdict.ACCEPTED : counterexample.verdict();
  }

  /** The trial with the greatest error. */
  public Trial worst() {
    return Collections.max(trials, (a, b) -> Exact.compare(a.error(), b.error()));
  }

  /** Whether an accepted program uses over half the tolerance. */
  public boolean isClose() {
    return counterexample == null
        && Exact.compare(worst().error(), tolerance.limit().divide(Rational.of(2))) > 0;
  }

  /** Whether every output passed only because its answer is smaller than the tolerance. */
  public boolean hasNoRightDigit() {
    return trials.stream()
        .allMatch(trial -> Exact.compare(trial.mark().relativeError(), Rational.of(1, 2)) >= 0);
  }
}
