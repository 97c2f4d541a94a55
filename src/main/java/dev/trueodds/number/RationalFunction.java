package dev.trueodds.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A quotient of coprime polynomials. Their coefficients are whole with no common factor, and the
 * denominator's first is positive.
 */
public record RationalFunction(Polynomial numerator, Polynomial denominator) {
  /**
   * The names of one letter, and the likely longer ones, that mean something else to SymPy or
   * Python.
   */
  private static final Pattern TAKEN =
      Pattern.compile(
          "[EINOQS]|beta|gamma|zeta|lambda|pi|oo|re|im|[efr]f|erf|li|ln|log|exp|sqrt|sign|prod|div|rem|min|max|sum|len|id|pow|abs|round|range|factor|floor|as|del|from|in|is|or|pass|yield|[A-Z][a-z]+|[CEFGLQRZ][CEFMQRTZ]");

  /** The polynomials must be coprime. */
  public static RationalFunction of(Polynomial above, Polynomial below) {
    Rational scale = above.degree() < 0 ? Rational.ONE : above.content().divide(below.content());
    return new RationalFunction(
        above.primitive().times(Rational.of(scale.numerator())),
        below.primitive().times(Rational.of(scale.denominator())));
  }

  public static RationalFunction of(Rational constant) {
    return of(new Polynomial(List.of(constant)), new Polynomial(List.of(Rational.ONE)));
  }

  /** Nothing at a pole. */
  public Optional<Rational> at(Rational x) {
    return Optional.of(denominator.at(x))
        .filter(below -> below.signum() != 0)
        .map(below -> numerator.at(x).divide(below));
  }

  /** On one line that SymPy reads, with the content and the powers of x and 1 - x pulled out. */
  public String text(String name) {
    String unknown = TAKEN.matcher(name).matches() ? "Symbol('" + name + "')" : name;
    List<String> above = factors(numerator, unknown);
    List<String> below = factors(denominator, unknown);
    String top =
        (numerator.content().signum() < 0 ? "-" : "")
            + (above.isEmpty() ? "1" : String.join("*", above));
    if (below.isEmpty()) {
      return top.matches("\\([^()]*\\)") ? top.substring(1, top.length() - 1) : top;
    }
    return top + "/" + (below.size() == 1 ? below.get(0) : "(" + String.join("*", below) + ")");
  }

  /** Of its absolute content, and with no factor 1. */
  private static List<String> factors(Polynomial whole, String unknown) {
    Polynomial shorter = whole.without(Rational.ZERO);
    Polynomial rest = shorter.without(Rational.ONE).primitive();
    List<String> factors = new ArrayList<>();
    if (whole.degree() < 0 || !whole.content().abs().equals(Rational.ONE)) {
      factors.add(whole.degree() < 0 ? "0" : whole.content().abs().toString());
    }
    if (whole.degree() > shorter.degree()) {
      factors.add(Polynomial.power(unknown, whole.degree() - shorter.degree()));
    }
    if (shorter.degree() > rest.degree()) {
      factors.add(Polynomial.power("(1 - " + unknown + ")", shorter.degree() - rest.degree()));
    }
    if (rest.degree() > 0) {
      factors.add("(" + rest.text(unknown) + ")");
    }
    return factors;
  }
}
