package dev.trueodds;

import dev.trueodds.judge.JudgeResult;
import dev.trueodds.mark.Verdict;
import dev.trueodds.report.JudgeReport;
import dev.trueodds.report.Style;
import dev.trueodds.support.Wording;
import java.util.List;
import java.util.Optional;

/** How a function did against the exact answers. */
public final class Judgement {
  private final JudgeResult result;

  Judgement(JudgeResult result) {
    this.result = result;
  }

  /** Whether every answer was within the tolerance. */
  public boolean accepted() {
    return result.verdict() == Verdict.ACCEPTED;
  }

  /** The verdict as {@code judge} prints it, such as {@code wrong-answer}. */
  public String verdict() {
    return result.verdict().label();
  }

  /** How many cases were run. */
  public int cases() {
    return result.trials().size();
  }

  /** The greatest error on those cases. */
  public ExactValue worstError() {
    return new ExactValue(result.worst().error());
  }

  /** The smallest failing input found. */
  public Optional<Inputs> counterexample() {
    return Optional.ofNullable(result.counterexample())
        .map(trial -> new Inputs(result.problem().signature(), trial.input()));
  }

  /** The report that {@code judge} prints. */
  @Override
  public String toString() {
    return new JudgeReport(result, List.of(), Wording.LIBRARY).text(Style.PLAIN);
  }
}
