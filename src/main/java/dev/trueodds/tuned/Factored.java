package dev.trueodds.tuned;

import java.math.BigInteger;

/** The fraction {@code numerator / denominator}, not always in lowest terms. */
record Factored(BigInteger numerator, Powers denominator) {
  static final Factored ZERO = new Factored(BigInteger.ZERO, Powers.ONE);
  static final Factored ONE = new Factored(BigInteger.ONE, Powers.ONE);

  int signum() {
    return numerator.signum();
  }

  Factored negate() {
    return new Factored(numerator.negate(), denominator);
  }

  Factored times(Factored other) {
    return new Factored(numerator.multiply(other.numerator), denominator.times(other.denominator));
  }
}
