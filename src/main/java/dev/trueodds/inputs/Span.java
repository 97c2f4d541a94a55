package dev.trueodds.inputs;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import java.math.BigInteger;

/**
 * The numbers from {@code low} to {@code high}: every {@code step}-th, or with a step of 0 all the
 * rationals between. A positive step divides {@code high - low}.
 */
public record Span(Rational low, Rational high, Rational step) {
  /** A continuous span is sampled on a grid of so many cells. */
  private static final int SAMPLING_CELLS = 1000;

  public static Span single(Rational value) {
    return new Span(value, value, Rational.ONE);
  }

  public boolean isFinite() {
    return step.signum() > 0;
  }

  /** This span if it is finite, and otherwise an even grid on it. */
  public Span grid() {
    if (isFinite()) {
      return this;
    }
    return low.equals(high)
        ? single(low)
        : new Span(low, high, high.subtract(low).divide(Rational.of(SAMPLING_CELLS)));
  }

  /** How many numbers a finite span holds. */
  public BigInteger count() {
    return indexOf(high).add(BigInteger.ONE);
  }

  public Rational get(BigInteger index) {
    return low.add(step.multiply(Rational.of(index)));
  }

  /** The index in a finite span of the greatest number that is at most {@code value}. */
  public BigInteger indexOf(Rational value) {
    return value.subtract(low).divide(step).floor();
  }

  public boolean contains(Rational value) {
    return low.compareTo(value) <= 0
        && value.compareTo(high) <= 0
        && (!isFinite()
            || ((step.equals(Rational.ONE) && low.isInteger())
                ? value.isInteger()
                : value.subtract(low).divide(step).isInteger()));
  }

  @Override
  public String toString() {
    String range = Decimals.natural(low) + ".." + Decimals.natural(high);
    return low.equals(high)
        ? Decimals.natural(low)
        : !isFinite() || step.equals(Rational.ONE) ? range : range + ":" + Decimals.natural(step);
  }
}
