package dev.trueodds.solve.exact;

import java.math.BigInteger;

/** The fraction {@code numerator / denominator}, not always in lowest terms. Immutable. */
final class Factored {
  static final Factored ZERO = new Factored(BigInteger.ZERO, Powers.ONE);
  static final Factored ONE = new Factored(BigInteger.ONE, Powers.ONE);

  final int sign;

  /** The numerator's magnitude, as {@link Limbs}. */
  final long[] limbs;

  final Powers denominator;

  Factored(int sign, long[] limbs, Powers denominator) {
    this.sign = sign;
    this.limbs = limbs;
    this.denominator = denominator;
  }

  Factored(BigInteger numerator, Powers denominator) {
    this(numerator.signum(), Limbs.of(numerator), denominator);
  }

  /** Converts, in linear time. */
  BigInteger numerator() {
    return Limbs.toBigInteger(sign, limbs);
  }

  boolean isOne() {
    return sign > 0 && limbs.length == 1 && limbs[0] == 1 && denominator.count() == 0;
  }

  Factored negate() {
    return new Factored(-sign, limbs, denominator);
  }

  Factored times(Factored other) {
    return new Factored(
        numerator().multiply(other.numerator()), denominator.times(other.denominator));
  }
}
