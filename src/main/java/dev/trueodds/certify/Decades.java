package dev.trueodds.certify;

import java.util.stream.IntStream;

/** Powers of ten as doubles, each rounded to nearest. */
final class Decades {
  private static final int LEAST = -330;

  /** log10(2) times 2^18, rounded down: exact for every exponent of a double. */
  private static final int LOG10_OF_2 = 78_913;

  private static final double[] POWERS =
      IntStream.rangeClosed(LEAST, -LEAST)
          .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
          .toArray();

  private Decades() {}

  static double power(int exponent) {
    return POWERS[Math.max(LEAST, Math.min(-LEAST, exponent)) - LEAST];
  }

  /** The greatest k with {@code power(k) <= value}, for a normal value; never less than that. */
  static int of(double value) {
    int below = (Math.getExponent(value) * LOG10_OF_2) >> 18;
    return value >= power(below + 1) ? below + 1 : below;
  }
}
