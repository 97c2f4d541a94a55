package dev.trueodds.source.prism;

import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;

/**
 * A number that may be irrational, known through enclosures of any precision. For an algebraic one,
 * zero is told from nearly zero by the root bound of Burnikel, Funke, Mehlhorn, Schirra and
 * Schmitt: if it is not 0, its size is at least 1 / (l u^(degree - 1)).
 *
 * @param enclosure gives an interval round it that shrinks as the given bits grow
 * @param top at least log2 of the bound's u
 * @param bottom at least log2 of the bound's l
 * @param degree the product of the indices of its roots
 */
record Real(IntFunction<Interval> enclosure, long top, long bottom, long degree) {
  private static final int MAX_BITS = 1024;

  /** Stands for any figure that is too large to give a bound. */
  private static final long HUGE = 1 << 30;

  Real {
    top = Math.min(top, HUGE);
    bottom = Math.min(bottom, HUGE);
    degree = Math.min(degree, HUGE);
  }

  static Real of(Rational value) {
    return new Real(
        bits -> new Interval(value, value),
        value.numerator().abs().bitLength(),
        value.denominator().bitLength(),
        1);
  }

  private static Interval hull(
      Interval a, Interval b, BinaryOperator<Rational> lower, BinaryOperator<Rational> upper) {
    Rational least = lower.apply(a.lower(), b.lower());
    Rational greatest = least;
    for (Rational x : new LinkedHashSet<>(List.of(a.lower(), a.upper()))) {
      for (Rational y : new LinkedHashSet<>(List.of(b.lower(), b.upper()))) {
        least = least.min(lower.apply(x, y));
        greatest = greatest.max(upper.apply(x, y));
      }
    }
    return new Interval(least, greatest);
  }

  private IntFunction<Interval> with(Real other, BinaryOperator<Rational> operation) {
    return bits -> hull(enclosure.apply(bits), other.enclosure.apply(bits), operation, operation);
  }

  Real add(Real other) {
    return new Real(
        with(other, Rational::add),
        1 + Math.max(top + other.bottom, bottom + other.top),
        bottom + other.bottom,
        degree * other.degree);
  }

  Real subtract(Real other) {
    return add(other.multiply(of(Rational.of(-1))));
  }

  Real multiply(Real other) {
    return new Real(
        with(other, Rational::multiply),
        top + other.top,
        bottom + other.bottom,
        degree * other.degree);
  }

  Real divide(Real other) {
    if (other.signum() == 0) {
      throw new ArithmeticException("division by zero");
    }
    return new Real(
        with(other.awayFromZero(), Rational::divide),
        top + other.bottom,
        bottom + other.top,
        degree * other.degree);
  }

  Real min(Real other) {
    return subtract(other).signum() <= 0 ? this : other;
  }

  Real max(Real other) {
    return subtract(other).signum() >= 0 ? this : other;
  }

  /** The same number, which is not 0, with enclosures that leave 0 out. */
  private Real awayFromZero() {
    return new Real(
        bits -> {
          Interval interval = enclosure.apply(bits);
          for (int more = 2 * bits; interval.contains(Rational.ZERO); more *= 2) {
            interval = enclosure.apply(more);
          }
          return interval;
        },
        top,
        bottom,
        degree);
  }

  Real power(Real exponent) {
    Interval rough = exponent.enclosure.apply(32);
    Rational known = exponent.degree == 1 ? rough.lower() : null;
    int sign = signum();
    if (sign == 0) {
      return of(Rational.ZERO.pow(exponent.signum()));
    }
    if (sign < 0) {
      if (known == null || !known.isInteger()) {
        throw new ArithmeticException(
            "a fractional power of a negative number is not a real number");
      }
      Real minus = of(Rational.of(-1));
      Real size = multiply(minus).power(exponent);
      return known.numerator().testBit(0) ? size.multiply(minus) : size;
    }
    Real base = awayFromZero();
    IntFunction<Interval> enclosed =
        bits ->
            hull(
                base.enclosure.apply(bits),
                exponent.enclosure.apply(bits),
                (x, e) -> powerBelow(x, e, bits),
                (x, e) -> powerBelow(x.pow(-1), e, bits).pow(-1));
    if (known == null
        || known.numerator().bitLength() > 20
        || known.denominator().bitLength() > 20) {
      return new Real(enclosed, HUGE, HUGE, HUGE);
    }
    // The root has u at most max(u, l), and l as it was; a negative power swaps the two.
    long size = Math.max(top, bottom) * Math.abs(known.numerator().longValue());
    return new Real(enclosed, size, size, Math.max(2, degree * known.denominator().longValue()));
  }

  /** A positive lower bound: each binary place of the exponent is one more square root. */
  private static Rational powerBelow(Rational x, Rational exponent, int bits) {
    Rational scaled = exponent.multiply(Rational.dyadic(BigInteger.ONE, bits));
    BigInteger places = x.compareTo(Rational.ONE) >= 0 ? scaled.floor() : scaled.ceiling();
    int scale = bits + 8 + x.denominator().bitLength();
    BigInteger root = x.multiply(Rational.dyadic(BigInteger.ONE, scale)).floor();
    BigInteger product = BigInteger.ONE.shiftLeft(scale);
    for (int place = bits - 1; place >= places.getLowestSetBit() && places.signum() != 0; place--) {
      root = root.shiftLeft(scale).sqrt();
      product = places.testBit(place) ? product.multiply(root).shiftRight(scale) : product;
    }
    return ExactMath.power(x, Rational.of(places.shiftRight(bits)))
        .multiply(Rational.dyadic(product, -scale));
  }

  Real log(Real base) {
    if (signum() <= 0 || base.signum() <= 0) {
      throw new ArithmeticException("the logarithm is undefined");
    }
    return log2().divide(base.log2());
  }

  private Real log2() {
    Real positive = awayFromZero();
    return new Real(
        bits -> {
          Interval x = positive.enclosure.apply(bits);
          return new Interval(
              log2Below(x.lower(), bits), log2Below(x.upper().pow(-1), bits).negate());
        },
        HUGE,
        HUGE,
        HUGE);
  }

  /** Each squaring of a number in [1, 2) gives one binary place. Rounding down keeps it a bound. */
  private static Rational log2Below(Rational x, int bits) {
    int whole = x.numerator().bitLength() - x.denominator().bitLength() - 1;
    int scale = bits + 8;
    BigInteger rest = x.multiply(Rational.dyadic(BigInteger.ONE, scale - whole)).floor();
    BigInteger log = BigInteger.valueOf(whole);
    for (int place = 0; place <= bits; place++) {
      int carry = rest.bitLength() - scale - 1;
      log = log.add(BigInteger.valueOf(carry)).shiftLeft(1);
      rest = rest.shiftRight(carry).pow(2).shiftRight(scale);
    }
    return Rational.dyadic(log, -bits - 1);
  }

  int signum() {
    long zeroBelow = bottom + Math.max(1, top) * (degree - 1);
    for (int bits = 32; bits <= MAX_BITS; bits *= 2) {
      Interval interval = enclosure.apply(bits);
      if (!interval.contains(Rational.ZERO) || interval.width().signum() == 0) {
        return interval.lower().signum();
      }
      if (zeroBelow < 2 * MAX_BITS
          && interval.width().compareTo(Rational.dyadic(BigInteger.ONE, (int) -zeroBelow)) < 0) {
        return 0;
      }
    }
    throw new ArithmeticException(
        "two irrational numbers are too close to be told apart in " + MAX_BITS + " bits");
  }

  BigInteger floor() {
    Interval interval = enclosure.apply(32);
    for (int bits = 64; interval.width().compareTo(Rational.ONE) >= 0; bits *= 2) {
      if (bits > MAX_BITS) {
        throw new ExactMath.TooLong("an irrational number is too large to be rounded");
      }
      interval = enclosure.apply(bits);
    }
    BigInteger above = interval.upper().floor();
    return subtract(of(Rational.of(above))).signum() < 0 ? above.subtract(BigInteger.ONE) : above;
  }
}
