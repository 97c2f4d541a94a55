package dev.trueodds.problem;

import java.util.List;

/** A model's own double-precision solution. */
public interface FastAnswers extends Problem.Ability {
  double[] answers(List<Instance> instances);

  /** As {@link #answers}, with nothing left from earlier calls. */
  double[] afresh(List<Instance> instances);

  /** Whether no answer so far can have depended on what was asked before. */
  boolean isPure();
}
