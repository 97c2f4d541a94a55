package dev.trueodds.equations;

import dev.trueodds.support.Watch;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Random plays of equations that are still being written. They only say when to stop a search, and
 * prove nothing.
 */
public final class Walks {
  private static final int WALKS = 300;

  private Walks() {}

  /** Whether none of them comes to a node that has no equation yet. Options are taken at random. */
  public static boolean stayWithin(Equations equations, int start, IntPredicate written) {
    SplittableRandom random = new SplittableRandom(1);
    Coefficients numbers = equations.coefficients();
    for (int walk = 0; walk < WALKS; walk++) {
      for (int node = start, left = equations.size(); node >= 0 && left > 0; left--) {
        if (!written.test(node)) {
          return false;
        }
        double rest =
            random.nextDouble()
                * (equations.isDecision(node) ? equations.end(node) - equations.first(node) : 1);
        int next = -1;
        for (int edge = equations.first(node); edge < equations.end(node) && next < 0; edge++) {
          int id = equations.weight(edge);
          rest -=
              numbers.denominator(id) == 0
                  ? numbers.get(id).doubleValue()
                  : (double) numbers.numerator(id) / numbers.denominator(id);
          next = rest < 0 ? equations.target(edge) : -1;
        }
        node = next;
      }
      Watch.current().beat();
    }
    return true;
  }
}
