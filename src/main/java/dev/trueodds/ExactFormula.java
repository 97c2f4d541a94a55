package dev.trueodds;

import dev.trueodds.ask.ClosedForm;
import dev.trueodds.number.Polynomial;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** An answer as a rational function of one input, in lowest terms with whole coefficients. */
public final class ExactFormula {
  private final ClosedForm form;

  ExactFormula(ClosedForm form) {
    this.form = form;
  }

  /** Its coefficients, the constant first. */
  public List<BigInteger> numerator() {
    return whole(form.function().numerator());
  }

  /** Its coefficients, the constant first. */
  public List<BigInteger> denominator() {
    return whole(form.function().denominator());
  }

  private static List<BigInteger> whole(Polynomial polynomial) {
    return IntStream.rangeClosed(0, Math.max(0, polynomial.degree()))
        .mapToObj(power -> polynomial.get(power).numerator())
        .toList();
  }

  /** Says where it is the answer, since an end of the range may differ. */
  public String holds() {
    return form.holds();
  }

  /** One line that SymPy reads. */
  @Override
  public String toString() {
    return form.text();
  }
}
