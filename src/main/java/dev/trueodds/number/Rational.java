package dev.trueodds.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A fraction in lowest terms with a positive denominator. Unlike {@link BigFraction} it can be made
 * from a pair known to be coprime, and takes the gcds it needs with {@link Euclid}.
 */
public final class Rational implements Exact, Comparable<Rational> {
  public static final Rational ZERO = of(0);
  public static final Rational ONE = of(1);

  private static final int NOT_SMALL = Integer.MIN_VALUE;

  private final BigInteger numerator;
  private final BigInteger denominator;

  /** The value if it is an {@code int}, as nearly every input is; otherwise NOT_SMALL. */
  private final int small;

  private Rational(BigInteger numerator, BigInteger denominator) {
    this.small =
        denominator.equals(BigInteger.ONE) && numerator.bitLength() < 32
            ? numerator.intValue()
            : NOT_SMALL;
    this.numerator = numerator;
    this.denominator = denominator;
  }

  public static Rational of(long value) {
    return of(BigInteger.valueOf(value));
  }

  public static Rational of(BigInteger value) {
    return new Rational(value, BigInteger.ONE);
  }

  public static Rational of(long numerator, long denominator) {
    if (denominator <= 0 || numerator == Long.MIN_VALUE) {
      return of(BigInteger.valueOf(numerator), BigInteger.valueOf(denominator));
    }
    long common = Euclid.gcd(Math.abs(numerator), denominator);
    return new Rational(
        BigInteger.valueOf(numerator / common), BigInteger.valueOf(denominator / common));
  }

  public static Rational of(BigInteger numerator, BigInteger denominator) {
    if (denominator.signum() == 0) {
      throw new ArithmeticException("division by zero");
    }
    BigInteger common = Euclid.gcd(numerator, denominator);
    return ofCoprime(divideExactly(numerator, common), divideExactly(denominator, common));
  }

  /** Skips the gcd: the caller knows that the parts are coprime and the denominator is not 0. */
  public static Rational ofCoprime(BigInteger numerator, BigInteger denominator) {
    return denominator.signum() < 0
        ? new Rational(numerator.negate(), denominator.negate())
        : new Rational(numerator, denominator);
  }

  public static Rational from(BigFraction value) {
    return value.signum() == 0 ? ZERO : ofCoprime(value.getNumerator(), value.getDenominator());
  }

  /** The exact binary value of a finite double. */
  public static Rational from(double value) {
    if (!Double.isFinite(value)) {
      throw new ArithmeticException(value + " is not finite");
    }
    int exponent = Math.getExponent(value) - 52;
    return dyadic(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent);
  }

  public static Rational from(BigDecimal value) {
    return value.scale() <= 0
        ? of(value.toBigIntegerExact())
        : of(value.unscaledValue(), BigInteger.TEN.pow(value.scale()));
  }

  /** Returns {@code mantissa * 2^exponent}. */
  public static Rational dyadic(BigInteger mantissa, int exponent) {
    if (exponent >= 0 || mantissa.signum() == 0) {
      return of(mantissa.shiftLeft(exponent));
    }
    int common = Math.min(mantissa.getLowestSetBit(), -exponent);
    return new Rational(mantissa.shiftRight(common), BigInteger.ONE.shiftLeft(-exponent - common));
  }

  public BigInteger numerator() {
    return numerator;
  }

  public BigInteger denominator() {
    return denominator;
  }

  @Override
  public int signum() {
    return numerator.signum();
  }

  public boolean isInteger() {
    return denominator.equals(BigInteger.ONE);
  }

  /** The value of an integer that fits. */
  public int intValue() {
    return small != NOT_SMALL ? small : numerator.intValueExact();
  }

  public Rational negate() {
    return new Rational(numerator.negate(), denominator);
  }

  public Rational abs() {
    return signum() < 0 ? negate() : this;
  }

  /** Only a factor that the two denominators share can cancel in a sum. */
  public Rational add(Rational other) {
    if (isInteger() && other.isInteger()) {
      return of(numerator.add(other.numerator));
    }
    BigInteger shared = Euclid.gcd(denominator, other.denominator);
    BigInteger mine = divideExactly(denominator, shared);
    BigInteger sum =
        numerator
            .multiply(divideExactly(other.denominator, shared))
            .add(other.numerator.multiply(mine));
    BigInteger common = Euclid.gcd(sum, shared);
    return new Rational(
        divideExactly(sum, common), mine.multiply(divideExactly(other.denominator, common)));
  }

  public Rational subtract(Rational other) {
    return add(other.negate());
  }

  public Rational multiply(Rational other) {
    if (isInteger() && other.isInteger()) {
      return of(numerator.multiply(other.numerator));
    }
    BigInteger first = Euclid.gcd(numerator, other.denominator);
    BigInteger second = Euclid.gcd(other.numerator, denominator);
    return new Rational(
        divideExactly(numerator, first).multiply(divideExactly(other.numerator, second)),
        divideExactly(denominator, second).multiply(divideExactly(other.denominator, first)));
  }

  public Rational divide(Rational other) {
    return multiply(other.reciprocal());
  }

  private Rational reciprocal() {
    if (signum() == 0) {
      throw new ArithmeticException("division by zero");
    }
    return ofCoprime(denominator, numerator);
  }

  public Rational pow(int exponent) {
    Rational base = exponent < 0 ? reciprocal() : this;
    return new Rational(
        base.numerator.pow(Math.abs(exponent)), base.denominator.pow(Math.abs(exponent)));
  }

  public BigInteger floor() {
    if (isInteger()) {
      return numerator;
    }
    BigInteger[] parts = numerator.divideAndRemainder(denominator);
    return parts[1].signum() < 0 ? parts[0].subtract(BigInteger.ONE) : parts[0];
  }

  public BigInteger ceiling() {
    return negate().floor().negate();
  }

  public Rational min(Rational other) {
    return compareTo(other) <= 0 ? this : other;
  }

  public Rational max(Rational other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /**
   * Returns the residue in {@code [0, modulus)}.
   *
   * @throws ArithmeticException if the denominator has no inverse
   */
  public BigInteger mod(BigInteger modulus) {
    return numerator
        .mod(modulus)
        .multiply(denominator.mod(modulus).modInverse(modulus))
        .mod(modulus);
  }

  @Override
  public double doubleValue() {
    if (small != NOT_SMALL) {
      return small;
    }
    if (numerator.bitLength() <= 53 && denominator.bitLength() <= 53) {
      return numerator.doubleValue() / denominator.doubleValue();
    }
    BinaryFormat.Rounded nearest = BinaryFormat.DOUBLE.round(numerator, denominator, 0);
    return Math.scalb(nearest.mantissa().doubleValue(), nearest.exponent());
  }

  /** Pays the JDK's quadratic gcd, which {@code BigFraction} never skips. */
  public BigFraction toBigFraction() {
    return BigFraction.of(numerator, denominator);
  }

  private static BigInteger divideExactly(BigInteger value, BigInteger divisor) {
    return divisor.equals(BigInteger.ONE) ? value : value.divide(divisor);
  }

  @Override
  public int compareTo(Rational other) {
    if (signum() != other.signum() || denominator.equals(other.denominator)) {
      return numerator.compareTo(other.numerator);
    }
    return numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rational that
        && numerator.equals(that.numerator)
        && denominator.equals(that.denominator);
  }

  @Override
  public int hashCode() {
    return numerator.hashCode() * 0x9E3779B1 + denominator.hashCode();
  }

  /** The hash that {@code of(value)} has. */
  public static int hashOf(long value) {
    return (value == (int) value ? (int) value : BigInteger.valueOf(value).hashCode()) * 0x9E3779B1
        + 1;
  }

  @Override
  public String toString() {
    return isInteger() ? numerator.toString() : numerator + "/" + denominator;
  }
}
