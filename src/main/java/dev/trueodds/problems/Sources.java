package dev.trueodds.problems;

import dev.trueodds.problem.Origin;
import dev.trueodds.problem.Problem;

/** Loads a problem from wherever its name points. */
public final class Sources {
  private Sources() {}

  public static Problem load(Origin origin) {
    Problem problem = BuiltIns.named(origin.problem());
    return origin.quantity() == null ? problem : problem.withQuantity(origin.quantity());
  }
}
