package dev.trueodds.number;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A polynomial in one unknown.
 *
 * @param coefficients the constant first, and the last not 0; none for 0
 */
public record Polynomial(List<Rational> coefficients) {
  public Polynomial {
    int size = coefficients.size();
    while (size > 0 && coefficients.get(size - 1).signum() == 0) {
      size--;
    }
    coefficients = List.copyOf(coefficients.subList(0, size));
  }

  /** -1 for 0. */
  public int degree() {
    return coefficients.size() - 1;
  }

  public Rational get(int power) {
    return power <= degree() ? coefficients.get(power) : Rational.ZERO;
  }

  /** By Horner's rule on the numerator, so that whole coefficients need only one gcd. */
  public Rational at(Rational x) {
    Rational sum = Rational.ZERO;
    BigInteger power = BigInteger.ONE;
    for (int i = degree(); i >= 0; i--) {
      sum =
          sum.multiply(Rational.of(x.numerator()))
              .add(coefficients.get(i).multiply(Rational.of(power)));
      power = i > 0 ? power.multiply(x.denominator()) : power;
    }
    return sum.divide(Rational.of(power));
  }

  public Polynomial times(Rational factor) {
    return new Polynomial(coefficients.stream().map(factor::multiply).toList());
  }

  /**
   * The number that leaves coprime whole coefficients, of which the first that is not 0 is
   * positive. 1 for 0.
   */
  public Rational content() {
    BigInteger above =
        coefficients.stream().map(Rational::numerator).reduce(BigInteger.ZERO, Euclid::gcd);
    BigInteger below =
        coefficients.stream().map(Rational::denominator).reduce(BigInteger.ONE, Euclid::lcm);
    return coefficients.stream()
        .filter(each -> each.signum() != 0)
        .findFirst()
        .map(first -> Rational.of(first.signum() < 0 ? above.negate() : above, below))
        .orElse(Rational.ONE);
  }

  public Polynomial primitive() {
    return times(Rational.ONE.divide(content()));
  }

  /** Divided by x - root as often as that leaves no remainder. */
  public Polynomial without(Rational root) {
    Polynomial rest = this;
    while (rest.degree() > 0 && rest.at(root).signum() == 0) {
      List<Rational> quotient = new ArrayList<>(rest.coefficients);
      for (int i = rest.degree() - 1; i > 0; i--) {
        quotient.set(i, quotient.get(i).add(root.multiply(quotient.get(i + 1))));
      }
      rest = new Polynomial(quotient.subList(1, quotient.size()));
    }
    return rest;
  }

  /**
   * False only if it has no root strictly within the range: Descartes's rule, once the range is
   * mapped to the positive numbers.
   */
  public boolean mayVanishWithin(Interval range) {
    List<Rational> mapped = shifted(coefficients, range.lower());
    for (int i = 0; i < mapped.size(); i++) {
      mapped.set(i, mapped.get(i).multiply(range.width().pow(i)));
    }
    Collections.reverse(mapped);
    return shifted(mapped, Rational.ONE).stream()
            .map(Rational::signum)
            .filter(sign -> sign != 0)
            .distinct()
            .count()
        > 1;
  }

  private static List<Rational> shifted(List<Rational> coefficients, Rational by) {
    List<Rational> shifted = new ArrayList<>(coefficients);
    for (int done = 0; done < shifted.size() && by.signum() != 0; done++) {
      for (int i = shifted.size() - 2; i >= done; i--) {
        shifted.set(i, shifted.get(i).add(by.multiply(shifted.get(i + 1))));
      }
    }
    return shifted;
  }

  /** With rising powers, as Python writes them. */
  public String text(String unknown) {
    StringBuilder text = new StringBuilder();
    for (int power = 0; power <= degree(); power++) {
      Rational term = coefficients.get(power);
      if (term.signum() != 0) {
        text.append(
            text.isEmpty() ? (term.signum() < 0 ? "-" : "") : term.signum() < 0 ? " - " : " + ");
        text.append(
            power == 0
                ? term.abs()
                : (term.abs().equals(Rational.ONE) ? "" : term.abs() + "*")
                    + power(unknown, power));
      }
    }
    return text.isEmpty() ? "0" : text.toString();
  }

  static String power(String base, int exponent) {
    return exponent == 1 ? base : base + "**" + exponent;
  }
}
