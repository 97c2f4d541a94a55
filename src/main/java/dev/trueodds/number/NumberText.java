package dev.trueodds.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;

/**
 * Reads numbers that people type: {@code -3}, {@code +2}, {@code 0.6}, {@code 1e-6}, {@code 3/5}.
 */
public final class NumberText {
  /** The most characters in a number, and the greatest exponent. */
  public static final int MAX_DIGITS = 1000;

  private NumberText() {}

  /**
   * Returns the exact value.
   *
   * @throws NumberFormatException with a reason that reads on from the text: "is not a number"
   */
  public static Rational parse(String text) {
    if (text.length() > MAX_DIGITS) {
      throw new NumberFormatException("is longer than the limit of " + MAX_DIGITS + " digits");
    }
    if (isShortInteger(text)) {
      return Rational.of(Long.parseLong(text));
    }
    String plain = text.replace('\u2212', '-');
    int slash = plain.indexOf('/');
    if (slash < 0) {
      return decimal(plain);
    }
    Rational denominator = decimal(plain.substring(slash + 1));
    if (denominator.signum() == 0) {
      throw new NumberFormatException("divides by zero");
    }
    return decimal(plain.substring(0, slash)).divide(denominator);
  }

  private static boolean isShortInteger(String text) {
    boolean digits = !text.isEmpty() && text.length() <= 18;
    for (int i = 0; digits && i < text.length(); i++) {
      digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    return digits;
  }

  private static Rational decimal(String text) {
    BigDecimal value;
    try {
      // BigDecimal would take the digits of any script.
      value = new BigDecimal(text.length() == text.getBytes(UTF_8).length ? text : "");
    } catch (NumberFormatException e) {
      throw new NumberFormatException("is not a number");
    }
    if (Math.abs((long) value.scale()) > MAX_DIGITS) {
      throw new NumberFormatException("has an exponent past the limit of " + MAX_DIGITS);
    }
    return Rational.from(value);
  }

  /** A decimal, as {@link Scientific#approximate} gives it, or a fraction of whole numbers. */
  public static Optional<Exact> printed(String text) {
    int slash = text.indexOf('/');
    if (slash < 0) {
      return Scientific.parse(text).map(Scientific::approximate);
    }
    return text.matches("[-+]?\\d++/0*+\\d++")
        ? Scientific.parse(text.substring(0, slash))
            .flatMap(
                above ->
                    Scientific.parse(text.substring(slash + 1))
                        .map(below -> Rational.of(above.mantissa(), below.mantissa())))
        : Optional.empty();
  }

  /** Reads what {@link Exact#toString} wrote, at any length. It is in lowest terms already. */
  public static Exact parseReduced(String text) {
    for (Infinity infinity : Infinity.values()) {
      if (text.equals(infinity.toString())) {
        return infinity;
      }
    }
    int slash = text.indexOf('/');
    BigInteger numerator = new BigInteger(slash < 0 ? text : text.substring(0, slash));
    BigInteger denominator = slash < 0 ? BigInteger.ONE : new BigInteger(text.substring(slash + 1));
    return Rational.ofCoprime(numerator, denominator);
  }
}
