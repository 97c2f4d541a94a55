package dev.trueodds.mark;

import dev.trueodds.inputs.Input;
import dev.trueodds.number.Digits;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import org.jspecify.annotations.Nullable;

/**
 * An answer of the code under test, beside the exact one that it stands for.
 *
 * @param fast the double that it gave, or the nearest to what it printed
 * @param printed what it printed, taken exactly; null if it gave a double
 */
public record Drift(Input input, Exact exact, double fast, @Nullable Rational printed) {
  public Drift(Input input, Exact exact, double fast) {
    this(input, exact, fast, null);
  }

  public Exact error(ErrorMeasure measure) {
    return printed != null ? measure.error(printed, exact) : measure.error(fast, exact);
  }

  /** A fast answer that is not finite fails, unless the true answer is that same infinity. */
  public boolean within(Tolerance tolerance) {
    return printed != null ? tolerance.accepts(printed, exact) : tolerance.accepts(fast, exact);
  }

  /** The distance in units in the last place of the binade that the exact answer lies in. */
  public Exact ulps() {
    Exact distance = error(ErrorMeasure.ABSOLUTE);
    if (!(distance instanceof Rational gap) || !(exact instanceof Rational answer)) {
      return distance;
    }
    double nearest = Math.min(Math.abs(answer.doubleValue()), Double.MAX_VALUE);
    double below =
        Rational.from(nearest).compareTo(answer.abs()) > 0 ? Math.nextDown(nearest) : nearest;
    return gap.divide(Rational.from(Math.ulp(below)));
  }

  /** Whether no double is nearer to the exact answer. */
  public boolean correctlyRounded() {
    return fast == exact.doubleValue();
  }

  public String correctDigits() {
    return Digits.correct(error(ErrorMeasure.RELATIVE));
  }
}
