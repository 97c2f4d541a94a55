package dev.trueodds.solve.exact;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.number.Euclid;
import java.math.BigInteger;

/** Sums, quotients and comparisons of {@link Factored} values over one base. Not thread-safe. */
final class FactoredArithmetic {
  private static final Factored MINUS_ONE = Factored.ONE.negate();

  private final FactorBase base;
  private final Sum sum;
  private final Coefficients pool;
  private final Factored[] coefficients;

  /** A longer sum is refused with a {@link TooLongException}. */
  long maxBits = Long.MAX_VALUE;

  FactoredArithmetic(Coefficients pool) {
    this(pool, new FactorBase());
  }

  private FactoredArithmetic(Coefficients pool, FactorBase base) {
    this.base = base;
    sum = new Sum(base);
    this.pool = pool;
    coefficients = new Factored[pool.size()];
    coefficients[Coefficients.ZERO] = Factored.ZERO;
    coefficients[Coefficients.ONE] = Factored.ONE;
  }

  /** One for another thread, over the same base. */
  FactoredArithmetic twin() {
    return new FactoredArithmetic(pool, base);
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

  /** Adds {@code weight * value} to the sum being collected. The weight should be the shorter. */
  void term(Factored weight, Factored value) {
    sum.add(weight, value);
  }

  /** Returns the collected sum, and starts a new one. */
  Factored sum() {
    int longest = sum.longestValue();
    Factored total = sum.finish();
    if (maxBits < Long.MAX_VALUE
        && Math.max(62L * (total.limbs.length - 1), base.bits(total.denominator)) > maxBits) {
      throw new TooLongException();
    }
    // Each time the length passes 4, 16, 64, ... limbs, see that a short value has stayed short.
    return sizeClass(total.limbs.length) > sizeClass(longest) && base.mayCancel(total)
        ? base.cancel(total)
        : total;
  }

  private static int sizeClass(int limbs) {
    return (31 - Integer.numberOfLeadingZeros(limbs | 1)) / 2;
  }

  /** Returns {@code a + weight * b}. */
  Factored plus(Factored a, Factored weight, Factored b) {
    term(Factored.ONE, a);
    term(weight, b);
    return sum();
  }

  /** Returns {@code value / (1 - chance)}. The divisor's numerator joins the base. */
  Factored divideByComplement(Factored value, Factored chance) {
    Factored divisor = plus(Factored.ONE, MINUS_ONE, chance);
    Powers denominator = value.denominator.times(base.factor(divisor.numerator()));
    Powers excess = divisor.denominator.without(denominator);
    Powers left = denominator.without(divisor.denominator);
    return excess.count() == 0
        ? new Factored(value.sign, value.limbs, value.sign == 0 ? Powers.ONE : left)
        : new Factored(base.scale(value.numerator(), excess), left);
  }

  /** Divides by a positive integer, much of which is expected to cancel. */
  Factored divide(Factored value, BigInteger positive) {
    BigInteger numerator = value.numerator();
    BigInteger common = Euclid.gcd(numerator, positive);
    return new Factored(
        numerator.divide(common), value.denominator.times(base.factor(positive.divide(common))));
  }

  int compare(Factored a, Factored b) {
    if (a.sign != b.sign) {
      return Integer.compare(a.sign, b.sign);
    }
    term(Factored.ONE, a);
    term(MINUS_ONE, b);
    return sum.finish().sign;
  }

  /** Cuts the value to a multiple of {@code 2^-bits}, which changes it by less than that. */
  Factored truncate(Factored value, int bits) {
    Powers unit = Powers.of(0, bits);
    BigInteger scaled = base.scale(value.numerator(), unit.without(value.denominator));
    return new Factored(
        scaled.divide(base.scale(BigInteger.ONE, value.denominator.without(unit))), unit);
  }
}
