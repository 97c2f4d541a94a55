package dev.trueodds.problem;

import dev.trueodds.inputs.Input;
import dev.trueodds.number.Exact;
import dev.trueodds.support.Refusal;

/** The problem asks yes or no, and this turns its value into the answer. */
public interface Threshold extends Problem.Ability {
  boolean test(Input input, Exact value);

  /** Refuses such a problem for a use that takes numbers. */
  static void refuse(Problem problem, Object use) {
    if (problem.has(Threshold.class)) {
      throw new Refusal(
          use, " needs a number, but this property is a threshold; ask for its value with =?");
    }
  }
}
