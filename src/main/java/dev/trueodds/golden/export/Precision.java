package dev.trueodds.golden.export;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import java.util.List;

/**
 * Contest tools compare with the rounded answer, in doubles. Neither rounding may move the accepted
 * interval by more than about a tenth of the tolerance.
 */
final class Precision {
  private static final Rational DOUBLE_RESOLUTION = NumberText.parse("1e-15");
  private static final Rational LEAST_DOUBLE = NumberText.parse("1e-300");
  private static final Rational GREATEST_DOUBLE = NumberText.parse("1e300");

  private Precision() {}

  static void require(List<Rational> answers, int digits, Tolerance tolerance) {
    int needed = 0;
    for (Rational answer : answers) {
      // Zero is stored and read without error, under any measure.
      if (answer.signum() != 0) {
        Rational allowed = tolerance.limit().multiply(tolerance.measure().scale(answer));
        if (answer.abs().compareTo(GREATEST_DOUBLE) > 0
            || allowed.compareTo(answer.abs().multiply(DOUBLE_RESOLUTION).max(LEAST_DOUBLE)) < 0) {
          throw new RefusedException(
              "contest tools compare doubles, which cannot hold the answer "
                  + Decimals.upward(answer)
                  + " to within "
                  + tolerance);
        }
        needed = Math.max(needed, Decimals.placesWithin(allowed));
      }
    }
    if (digits < needed) {
      throw new Refusal(
          Control.DIGITS,
          " %s is too few for the tolerance %s%s: pass "
              .formatted(
                  digits,
                  tolerance,
                  tolerance.measure() == ErrorMeasure.RELATIVE ? " on the smallest answer" : ""),
          Control.DIGITS,
          " " + needed + " or more");
    }
  }
}
