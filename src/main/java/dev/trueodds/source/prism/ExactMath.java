package dev.trueodds.source.prism;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Powers and logarithms of rationals. Each throws {@link ArithmeticException} with its reason. */
final class ExactMath {
  static final int MAX_BITS = 1 << 20;
  private static final int MAX_LOG_DENOMINATOR = 64;

  /** A result that is real, but not rational. */
  static final class NotRational extends ArithmeticException {
    private static final long serialVersionUID = 1;

    NotRational(String message) {
      super(message);
    }
  }

  /** A result that exists, but is past a limit on its size. */
  static final class TooLong extends ArithmeticException {
    private static final long serialVersionUID = 1;

    TooLong(String message) {
      super(message);
    }
  }

  private ExactMath() {}

  private static int bits(Rational value) {
    return Math.max(value.numerator().bitLength(), value.denominator().bitLength());
  }

  static Rational limited(Rational value) {
    if (bits(value) > MAX_BITS) {
      throw tooLong();
    }
    return value;
  }

  private static ArithmeticException tooLong() {
    return new TooLong("a number is longer than the limit of " + MAX_BITS + " bits");
  }

  static Rational power(Rational base, Rational exponent) {
    if (base.signum() == 0 || base.equals(Rational.ONE)) {
      return base.pow(exponent.signum());
    }
    BigInteger top = root(base.numerator(), exponent.denominator());
    BigInteger bottom = root(base.denominator(), exponent.denominator());
    if (top == null || bottom == null) {
      String call = "pow(" + Decimals.abridged(base) + ", " + Decimals.abridged(exponent) + ")";
      throw base.signum() < 0
          ? new ArithmeticException(call + " is not a real number")
          : new NotRational(call + " is irrational, so it can only be compared or rounded");
    }
    Rational root = Rational.ofCoprime(top, bottom);
    if (root.equals(Rational.of(-1))) {
      return exponent.numerator().testBit(0) ? root : Rational.ONE;
    }
    if (bits(root) * Math.abs(exponent.doubleValue() * exponent.denominator().doubleValue())
        > 2.0 * MAX_BITS) {
      throw tooLong();
    }
    return root.pow(exponent.numerator().intValue());
  }

  /** The exact integer root, by Newton's method from above; null if there is none. */
  private static @Nullable BigInteger root(BigInteger value, BigInteger degree) {
    if (degree.equals(BigInteger.ONE) || value.equals(BigInteger.ONE)) {
      return value;
    }
    if (value.signum() < 0 || degree.compareTo(BigInteger.valueOf(value.bitLength())) > 0) {
      return null;
    }
    int n = degree.intValue();
    BigInteger guess = BigInteger.ONE.shiftLeft(value.bitLength() / n + 1);
    while (true) {
      BigInteger next =
          guess
              .multiply(BigInteger.valueOf(n - 1L))
              .add(value.divide(guess.pow(n - 1)))
              .divide(degree);
      if (next.compareTo(guess) >= 0) {
        return guess.pow(n).equals(value) ? guess : null;
      }
      guess = next;
    }
  }

  /** Tries each small denominator, and confirms by exact powers. */
  static Rational log(Rational value, Rational base) {
    double estimate = estimateLog(value, base);
    for (int q = 1; q <= MAX_LOG_DENOMINATOR; q++) {
      long p = Math.round(estimate * q);
      if (Math.abs(estimate * q - p) < 1e-6
          && power(value, Rational.of(q)).equals(power(base, Rational.of(p)))) {
        return Rational.of(p, q);
      }
    }
    throw new NotRational(
        "log("
            + Decimals.abridged(value)
            + ", "
            + Decimals.abridged(base)
            + ") is irrational, or has a denominator above "
            + MAX_LOG_DENOMINATOR
            + ", so it can only be compared or rounded");
  }

  /** The floor of the logarithm, which is exact even where the logarithm is irrational. */
  static Rational floorLog(Rational value, Rational base) {
    long floor = Math.round(estimateLog(value, base));
    int rising = base.compareTo(Rational.ONE);
    while (rising * power(base, Rational.of(floor)).compareTo(value) > 0) {
      floor--;
    }
    while (rising * power(base, Rational.of(floor + 1)).compareTo(value) <= 0) {
      floor++;
    }
    return Rational.of(floor);
  }

  private static double estimateLog(Rational value, Rational base) {
    if (value.signum() <= 0 || base.signum() <= 0 || base.equals(Rational.ONE)) {
      throw new ArithmeticException(
          "log(" + Decimals.abridged(value) + ", " + Decimals.abridged(base) + ") is undefined");
    }
    return (ln(value.numerator()) - ln(value.denominator()))
        / (ln(base.numerator()) - ln(base.denominator()));
  }

  private static double ln(BigInteger value) {
    int shift = Math.max(0, value.bitLength() - 100);
    return Math.log(value.shiftRight(shift).doubleValue()) + shift * Math.log(2);
  }
}
