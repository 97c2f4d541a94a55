package dev.trueodds.solve;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import java.math.BigInteger;

/**
 * An answer modulo a number, as contests ask for it: the numerator times the denominator's inverse.
 *
 * @param value a whole number below the modulus; an infinity stays as it is
 */
public record Residue(Exact value, BigInteger modulus) {
  @Override
  public String toString() {
    return value.toString();
  }

  Residue minusSquareOf(Residue other) {
    return of(((Rational) value).subtract(((Rational) other.value).pow(2)), modulus);
  }

  static Residue of(Exact value, BigInteger modulus) {
    try {
      return new Residue(
          value instanceof Rational fraction ? Rational.of(fraction.mod(modulus)) : value, modulus);
    } catch (ArithmeticException e) {
      throw new Refusal(
              Remedy.of(Control.MOD, " "),
              modulus
                  + " (the modulus) divides, or shares a factor with, the denominator of "
                  + Decimals.abridged(value)
                  + ", so the answer has no residue")
          .because(e);
    }
  }
}
