package dev.trueodds.number;

import java.math.BigInteger;

/**
 * A finite answer, {@code numerator / denominator}. Whether a number is within a tolerance of it is
 * decided here alone, and exactly.
 */
public record Target(Scientific numerator, BigInteger denominator) {
  public static Target of(Rational answer) {
    return new Target(Scientific.of(answer.numerator()), answer.denominator());
  }

  /** Returns 0 if the output is within the limit, and otherwise the side on which it lies. */
  public int side(Scientific output, Limit limit) {
    return side(output, BigInteger.ONE, limit);
  }

  public int side(Rational output, Limit limit) {
    return side(Scientific.of(output.numerator()), output.denominator(), limit);
  }

  private int side(Scientific output, BigInteger over, Limit limit) {
    int absolute =
        limit.measure() == ErrorMeasure.RELATIVE
            ? 1
            : side(output, over, limit.size(), Scientific.of(denominator));
    if (absolute == 0 || limit.measure() == ErrorMeasure.ABSOLUTE) {
      return absolute;
    }
    return side(
        output,
        over,
        limit.size(),
        new Scientific(numerator.mantissa().abs(), numerator.exponent()));
  }

  /** Tests |output / over - a| <= limit * scale / denominator, with all denominators cleared. */
  private int side(Scientific output, BigInteger over, Rational limit, Scientific scale) {
    Scientific x = output.times(denominator.multiply(limit.denominator()));
    Scientific minusA = numerator.times(over.multiply(limit.denominator()).negate());
    BigInteger allowed = over.multiply(limit.numerator());
    if (Scientific.signOfSum(x, minusA, scale.times(allowed.negate())) > 0) {
      return 1;
    }
    return Scientific.signOfSum(x, minusA, scale.times(allowed)) < 0 ? -1 : 0;
  }
}
