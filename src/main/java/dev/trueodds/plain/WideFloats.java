package dev.trueodds.plain;

import dev.trueodds.arith.BinaryFormat;
import dev.trueodds.arith.Rational;
import dev.trueodds.model.RefusedException;
import java.math.BigInteger;
import java.util.Optional;

/** Floating point of any precision, in software: each exact result is rounded once. */
final class WideFloats implements Arithmetic<BinaryFormat.Number> {
  private final BinaryFormat format;

  WideFloats(int bits) {
    format = BinaryFormat.withBits(bits);
  }

  @Override
  public BinaryFormat.Number of(Rational value) {
    return format.round(value.numerator(), value.denominator(), 0);
  }

  @Override
  public BinaryFormat.Number add(BinaryFormat.Number a, BinaryFormat.Number b) {
    int unit = Math.min(a.exponent(), b.exponent());
    return format.round(inUnits(a, unit).add(inUnits(b, unit)), BigInteger.ONE, unit);
  }

  @Override
  public BinaryFormat.Number multiply(BinaryFormat.Number a, BinaryFormat.Number b) {
    return format.round(
        a.mantissa().multiply(b.mantissa()), BigInteger.ONE, a.exponent() + b.exponent());
  }

  /** The solver divides only by probabilities, which are positive unless they underflowed. */
  @Override
  public BinaryFormat.Number divide(BinaryFormat.Number a, BinaryFormat.Number b) {
    if (b.mantissa().signum() == 0) {
      throw new RefusedException(
          "a probability underflows at " + format.bits() + " bits, and is divided by");
    }
    return format.round(a.mantissa(), b.mantissa(), a.exponent() - b.exponent());
  }

  @Override
  public int compare(BinaryFormat.Number a, BinaryFormat.Number b) {
    int unit = Math.min(a.exponent(), b.exponent());
    return inUnits(a, unit).compareTo(inUnits(b, unit));
  }

  private static BigInteger inUnits(BinaryFormat.Number number, int unit) {
    return number.mantissa().shiftLeft(number.exponent() - unit);
  }

  @Override
  public Optional<Rational> exact(BinaryFormat.Number value) {
    return Optional.of(Rational.dyadic(value.mantissa(), value.exponent()));
  }

  @Override
  public boolean isExact() {
    return false;
  }
}
