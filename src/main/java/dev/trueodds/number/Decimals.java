package dev.trueodds.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Exact values as decimal text, the same in every locale. */
public final class Decimals {
  public static final int DEFAULT_PLACES = 12;
  public static final int MAX_PLACES = 100_000;
  private static final double DIGITS_PER_BIT = 0.30103;
  private static final Rational LEAST_FIXED = Rational.of(1, 10_000);

  private Decimals() {}

  /** Correctly rounded to {@code places} decimals, ties to even. */
  public static String fixed(Exact value, int places) {
    return fixed(value, places, RoundingMode.HALF_EVEN);
  }

  public static String fixed(Exact value, int places, RoundingMode mode) {
    return value instanceof Rational rational
        ? round(rational, places, mode).toPlainString()
        : value.toString();
  }

  public static BigDecimal round(Rational value, int places, RoundingMode mode) {
    return new BigDecimal(value.numerator())
        .divide(new BigDecimal(value.denominator()), places, mode);
  }

  /** The fewest places at which half a unit is at most a tenth of a positive allowance. */
  public static int placesWithin(Rational allowed) {
    int places = 0;
    for (Rational tenHalves = Rational.of(5);
        tenHalves.compareTo(allowed) > 0;
        tenHalves = tenHalves.divide(Rational.of(10))) {
      places++;
    }
    return places;
  }

  /** The places, up to 1,000, at which {@link #keepingDigits} shows four digits of an error. */
  public static int placesShowing(Exact output, Exact answer) {
    Exact gap =
        (isSmall(answer) ? ErrorMeasure.RELATIVE : ErrorMeasure.ABSOLUTE).error(output, answer);
    return gap instanceof Rational size && size.signum() > 0
        ? Math.min(1000, Math.max(DEFAULT_PLACES, significant(size, 4, RoundingMode.UP).scale()))
        : DEFAULT_PLACES;
  }

  /** Rounds to significant digits. The mode must be a directed one, which may be applied twice. */
  public static BigDecimal significant(Rational value, int digits, RoundingMode mode) {
    int bits = value.denominator().bitLength() - value.numerator().bitLength();
    int places = (int) (bits * DIGITS_PER_BIT) + digits + 3;
    return round(value, places, mode).round(new MathContext(digits, mode));
  }

  /** The format of errors and bounds: six digits, rounded up, as in {@code 1.23457e-16}. */
  public static String upward(Exact value) {
    if (!(value instanceof Rational rational) || rational.signum() == 0) {
      return value.toString();
    }
    return scientific(significant(rational, 6, RoundingMode.CEILING), 5);
  }

  /**
   * The format of a number that stands beside an error. It is {@link #fixed}, unless the number is
   * below 1e-4 in size: then the places follow its first digit, as in {@code 3.838e-25}.
   */
  public static String keepingDigits(Exact value, int places) {
    return isSmall(value) ? scientific(value, places) : fixed(value, places);
  }

  private static boolean isSmall(Exact value) {
    return value instanceof Rational rational
        && rational.signum() != 0
        && rational.abs().compareTo(LEAST_FIXED) < 0;
  }

  /** With so many places after the first digit, ties to even. Zero has no first digit. */
  public static String scientific(Exact value, int places) {
    if (!(value instanceof Rational rational) || rational.signum() == 0) {
      return fixed(value, places);
    }
    int zeros = significant(rational, 1, RoundingMode.DOWN).stripTrailingZeros().scale();
    return scientific(round(rational, zeros + places, RoundingMode.HALF_EVEN), places);
  }

  private static String scientific(BigDecimal rounded, int places) {
    int exponent = rounded.precision() - rounded.scale() - 1;
    return rounded
            .scaleByPowerOfTen(-exponent)
            .setScale(places, RoundingMode.UNNECESSARY)
            .toPlainString()
        + "e"
        + exponent;
  }

  /** Text that reads back as the same double, the same on every JDK. */
  public static String shortest(double value) {
    if (!Double.isFinite(value) || value == 0) {
      return Double.toString(value);
    }
    BigDecimal exact = new BigDecimal(value);
    for (int digits = 15; ; digits++) {
      BigDecimal rounded =
          exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
      if (Double.parseDouble(rounded.toString()) == value) {
        boolean whole = rounded.scale() <= 0 && Math.abs(value) < 1e21;
        return whole
            ? rounded.toPlainString() + ".0"
            : rounded.toString().replace("E+", "e").replace('E', 'e');
      }
    }
  }

  /** A terminating decimal as such, anything else as a fraction. */
  public static String natural(Rational value) {
    BigInteger denominator = value.denominator();
    int places = denominator.bitLength();
    if (value.isInteger()
        || BigInteger.TEN.modPow(BigInteger.valueOf(places), denominator).signum() != 0) {
      return value.toString();
    }
    return round(value, places, RoundingMode.UNNECESSARY).stripTrailingZeros().toPlainString();
  }

  /** The fraction, or if it is long its first digits and its size. */
  public static String abridged(Exact value) {
    String text = value.toString();
    int slash = text.indexOf('/');
    if (text.length() <= 26) {
      return text;
    }
    if (slash < 0) {
      return text.substring(0, 12) + "... (" + text.length() + " digits)";
    }
    return head(text.substring(0, slash))
        + "/"
        + head(text.substring(slash + 1))
        + " ("
        + (text.length() - slash - 1)
        + " digits)";
  }

  private static String head(String digits) {
    return digits.length() <= 7 ? digits : digits.substring(0, 4) + "...";
  }
}
