package dev.trueodds.tuned;

import dev.trueodds.arith.Euclid;
import dev.trueodds.graph.Coefficients;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums, quotients and comparisons of {@link Factored} values over one base. Not thread-safe. */
final class FactoredArithmetic {
  private final FactorBase base = new FactorBase();
  private final Coefficients pool;
  private final Factored[] coefficients;

  private Factored[] weights = new Factored[8];
  private Factored[] values = new Factored[8];
  private Powers[] denominators = new Powers[8];
  private int terms;

  FactoredArithmetic(Coefficients pool) {
    this.pool = pool;
    coefficients = new Factored[pool.size()];
    coefficients[Coefficients.ZERO] = Factored.ZERO;
    coefficients[Coefficients.ONE] = Factored.ONE;
  }

  FactorBase base() {
    return base;
  }

  Factored coefficient(int id) {
    if (coefficients[id] == null) {
      coefficients[id] = base.of(pool.get(id));
    }
    return coefficients[id];
  }

  /** Adds {@code weight * value} to the sum being collected. The weight should be the smaller. */
  void term(Factored weight, Factored value) {
    if (weight.signum() == 0 || value.signum() == 0) {
      return;
    }
    if (terms == weights.length) {
      weights = Arrays.copyOf(weights, 2 * terms);
      values = Arrays.copyOf(values, 2 * terms);
      denominators = new Powers[2 * terms];
    }
    weights[terms] = weight;
    values[terms++] = value;
  }

  /**
   * Returns the collected sum, and starts a new one. The common denominator is a maximum of
   * exponents, and each term costs one multiplication of its value by a short number.
   */
  Factored sum() {
    int count = terms;
    terms = 0;
    if (count == 0) {
      return Factored.ZERO;
    }
    if (count == 1
        && weights[0].denominator().count() == 0
        && weights[0].numerator().equals(BigInteger.ONE)) {
      return values[0];
    }
    Powers common = Powers.ONE;
    int longest = 0;
    for (int i = 0; i < count; i++) {
      denominators[i] = weights[i].denominator().times(values[i].denominator());
      common = common.lcm(denominators[i]);
      longest = Math.max(longest, values[i].numerator().bitLength());
    }
    BigInteger total = BigInteger.ZERO;
    for (int i = 0; i < count; i++) {
      total =
          total.add(
              multiply(
                  values[i].numerator(),
                  base.scale(weights[i].numerator(), common.without(denominators[i]))));
    }
    if (total.signum() == 0) {
      return Factored.ZERO;
    }
    Factored sum = new Factored(total, common);
    // Cancel each time the length passes 64, 256, 1024, ... bits, so a short value stays short.
    return sizeClass(total.bitLength()) > sizeClass(longest) ? base.cancel(sum) : sum;
  }

  private static int sizeClass(int bits) {
    return (33 - Integer.numberOfLeadingZeros(bits >> 6)) / 2;
  }

  private static BigInteger multiply(BigInteger value, BigInteger factor) {
    int twos = factor.getLowestSetBit();
    if (factor.signum() > 0 && factor.bitLength() == twos + 1) {
      return value.shiftLeft(twos);
    }
    return twos > 256
        ? value.multiply(factor.shiftRight(twos)).shiftLeft(twos)
        : value.multiply(factor);
  }

  /** Returns {@code a + weight * b}. */
  Factored plus(Factored a, Factored weight, Factored b) {
    term(Factored.ONE, a);
    term(weight, b);
    return sum();
  }

  /** Divides by a positive value, whose numerator joins the base. */
  Factored divide(Factored value, Factored positive) {
    if (value.signum() == 0) {
      return Factored.ZERO;
    }
    Powers denominator = value.denominator().times(base.factor(positive.numerator()));
    return new Factored(
        multiply(
            value.numerator(),
            base.scale(BigInteger.ONE, positive.denominator().without(denominator))),
        denominator.without(positive.denominator()));
  }

  /** Divides by a positive integer, much of which is expected to cancel. */
  Factored divide(Factored value, BigInteger positive) {
    if (value.signum() == 0) {
      return Factored.ZERO;
    }
    BigInteger common = Euclid.gcd(value.numerator(), positive);
    return new Factored(
        value.numerator().divide(common),
        value.denominator().times(base.factor(positive.divide(common))));
  }

  int compare(Factored a, Factored b) {
    if (a.signum() != b.signum() || a.numerator().equals(BigInteger.ZERO)) {
      return Integer.compare(a.signum(), b.signum());
    }
    return multiply(
            a.numerator(), base.scale(BigInteger.ONE, b.denominator().without(a.denominator())))
        .compareTo(
            multiply(
                b.numerator(),
                base.scale(BigInteger.ONE, a.denominator().without(b.denominator()))));
  }

  /** Cuts the value to a multiple of {@code 2^-bits}, which changes it by less than that. */
  Factored truncate(Factored value, int bits) {
    Powers unit = Powers.of(0, bits);
    BigInteger scaled = base.scale(value.numerator(), unit.without(value.denominator()));
    return new Factored(
        scaled.divide(base.scale(BigInteger.ONE, value.denominator().without(unit))), unit);
  }
}
