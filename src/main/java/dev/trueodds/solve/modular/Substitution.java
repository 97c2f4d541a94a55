package dev.trueodds.solve.modular;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.support.Parallel;
import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Checks residues by putting them into the equations. It shares no arithmetic with any solver. */
public final class Substitution {
  private static final int BLOCK = 1 << 16;

  private final Equations equations;
  private final long modulus;

  /** The two parts of each coefficient that is not small, reduced. */
  private final Map<Integer, long[]> parts = new ConcurrentHashMap<>();

  public Substitution(Equations linear, long modulus) {
    this.equations = linear;
    this.modulus = modulus;
  }

  /** Checks every node that the components reach, on every core. */
  public void requireAll(Components components, long[] values) {
    int blocks = components.reached() / BLOCK + 1;
    Parallel.each(
        Math.min(blocks, Parallel.available()),
        blocks,
        () ->
            block -> {
              for (int at = block * BLOCK;
                  at < Math.min(components.reached(), (block + 1) * BLOCK);
                  at++) {
                require(components.member(at), values);
              }
            });
  }

  /**
   * Adds up the node's equation as one fraction, so it needs no inverse.
   *
   * @throws IllegalStateException if it does not hold: a fault in a solver
   */
  public void require(int node, long[] values) {
    long top = part(equations.constant(node), 0);
    long bottom = part(equations.constant(node), 1);
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      long below = part(equations.weight(edge), 1);
      long term =
          times(times(part(equations.weight(edge), 0), values[equations.target(edge)]), bottom);
      top = times(top, below) + term;
      top -= top >= modulus ? modulus : 0;
      bottom = times(bottom, below);
    }
    if (times(values[node], bottom) != top) {
      throw new IllegalStateException(
          "a solution failed its check by substitution, and was withheld");
    }
  }

  /** The numerator for 0, and the denominator for 1. */
  private long part(int id, int which) {
    Coefficients numbers = equations.coefficients();
    int top = numbers.numerator(id);
    int bottom = numbers.denominator(id);
    if (bottom > 0 && bottom < modulus && top >= 0 && top < modulus) {
      return which == 0 ? top : bottom;
    }
    return parts
        .computeIfAbsent(
            id,
            key ->
                Stream.of(numbers.get(id).numerator(), numbers.get(id).denominator())
                    .mapToLong(whole -> whole.mod(BigInteger.valueOf(modulus)).longValue())
                    .toArray())[which];
  }

  private long times(long a, long b) {
    return Math.multiplyHigh(a, b) == 0 && a * b >= 0
        ? a * b % modulus
        : BigInteger.valueOf(a)
            .multiply(BigInteger.valueOf(b))
            .mod(BigInteger.valueOf(modulus))
            .longValue();
  }
}
