package dev.trueodds.ask;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.NumberText;
import dev.trueodds.problem.HasProperty;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.WholePlays;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.stream.Stream;

/** What is asked of a quantity's total over one play. */
public sealed interface Question permits Mean, Variance, Quantile, LongRun {
  static Question mean() {
    return new Mean();
  }

  default boolean isMean() {
    return this instanceof Mean;
  }

  /** As manifests and certificates store it: "variance", "quantile 0.9". */
  String label();

  /** In words, before "of" and the name of the quantity. */
  String describe();

  /** The value at each of the chain's starts. */
  List<Value> values(Chain chain);

  /** Reads a {@link #label}. */
  static Question parse(String label) {
    return label.startsWith(Quantile.LABEL)
        ? new Quantile(NumberText.parse(label.substring(Quantile.LABEL.length())))
        : Stream.of(mean(), new Variance(), new LongRun())
            .filter(question -> question.label().equals(label))
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("unknown question " + UserText.quote(label)));
  }

  /** What is asked of a problem: the question that was put to it, or its own. */
  static Question of(Problem problem) {
    Question put = problem instanceof Asked asked ? asked.question() : mean();
    if (problem.ability(HasProperty.class).filter(HasProperty::isLongRun).isEmpty()) {
      return put;
    }
    if (!put.isMean()) {
      throw new RefusedException("a long-run property has no total, so it takes no other question");
    }
    return new LongRun();
  }

  /** The problem with this question, in place of any other. */
  default Problem putTo(Problem problem) {
    if (this instanceof LongRun && problem.has(WholePlays.class)) {
      throw new Refusal(
          Control.LONG_RUN,
          " is an average over steps, and a simulation has none of its own; write it as a Model");
    }
    Problem plain = problem instanceof Asked asked ? asked.plain() : problem;
    return isMean() ? plain : new Asked(plain, this);
  }
}
