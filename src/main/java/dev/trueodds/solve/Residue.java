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
 */
final class Residue {
  private Residue() {}

  /** An infinity stays as it is. */
  public static String of(Exact value, BigInteger modulus) {
    try {
      return value instanceof Rational fraction
          ? fraction.mod(modulus).toString()
          : value.toString();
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
