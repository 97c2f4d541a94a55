package dev.trueodds.problem;

import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;

/** Answers are lists of numbers. */
public interface SeveralAnswers extends Problem.Ability {
  int length(Input input);

  /** How many numbers the answer to an input has, for any problem. */
  static int count(Problem problem, Input input) {
    return problem.ability(SeveralAnswers.class).map(several -> several.length(input)).orElse(1);
  }

  /** Refuses such a problem for a use that takes one number. */
  static void refuse(Problem problem, String use) {
    if (problem.has(SeveralAnswers.class)) {
      throw new RefusedException(
          use
              + " takes an answer of one number, but "
              + problem.description().quantity()
              + " has several");
    }
  }
}
