package dev.trueodds.number;

import java.math.BigDecimal;

/** The greatest error that is accepted, and how error is measured. Decided exactly. */
public record Tolerance(Rational limit, ErrorMeasure measure) {
  public static final Tolerance DEFAULT =
      new Tolerance(Rational.of(1, 1_000_000), ErrorMeasure.EITHER);

  public Tolerance {
    if (limit.signum() < 0 || limit.compareTo(Rational.ONE) >= 0) {
      throw new IllegalArgumentException(
          "a tolerance must be at least 0 and below 1, but is "
              + Decimals.natural(limit)
              + "; did you mean 1e-6?");
    }
  }

  /** Whether an error, or a bound on one, is small enough. */
  public boolean allows(Exact error) {
    return Exact.compare(error, limit) <= 0;
  }

  /** An infinite answer is met only by itself. */
  public boolean accepts(Exact output, Exact answer) {
    return output.equals(answer)
        || (output instanceof Rational x && answer instanceof Rational a && side(x, a) == 0);
  }

  /** As above. NaN is never accepted. */
  public boolean accepts(double output, Exact answer) {
    return Double.isFinite(output)
        ? accepts(Rational.from(output), answer)
        : answer instanceof Infinity && output == answer.doubleValue();
  }

  /** 0 if the output is accepted; otherwise the side of the answer on which it lies. */
  public int side(Rational output, Rational answer) {
    return Target.of(answer).side(output, Limit.of(this));
  }

  /** The limit as people write it: {@code 1e-6}. */
  public String limitText() {
    String text = Decimals.natural(limit);
    if (!text.contains(".")) {
      return text;
    }
    BigDecimal decimal = new BigDecimal(text);
    int exponent = decimal.precision() - decimal.scale() - 1;
    return decimal.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  @Override
  public String toString() {
    return limitText()
        + " ("
        + (measure == ErrorMeasure.EITHER ? "absolute or relative" : measure.label())
        + ")";
  }
}
