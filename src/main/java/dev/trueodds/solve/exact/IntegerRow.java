package dev.trueodds.solve.exact;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.number.Euclid;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.TreeMap;

/**
 * An equation of a {@link Part} with its denominators cleared: {@code divisor * x = sum of term *
 * column}. A column is a node of the part, or the part's size for the constant 1.
 */
final class IntegerRow {
  BigInteger divisor;
  final TreeMap<Integer, BigInteger> terms = new TreeMap<>();

  IntegerRow(Part part, int node) {
    Equations equations = part.equations();
    Coefficients coefficients = equations.coefficients();
    divisor = coefficients.get(equations.constant(node)).denominator();
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      divisor = Euclid.lcm(divisor, coefficients.get(equations.weight(edge)).denominator());
    }
    put(part.size(), coefficients.get(equations.constant(node)));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      put(equations.target(edge), coefficients.get(equations.weight(edge)));
    }
  }

  private void put(int column, Rational value) {
    if (value.signum() != 0) {
      terms.put(column, value.numerator().multiply(divisor.divide(value.denominator())));
    }
  }

  /** Moves the row's own unknown to the left side. The divisor stays positive if play can leave. */
  void isolate(int node) {
    BigInteger own = terms.remove(node);
    if (own != null) {
      divisor = divisor.subtract(own);
    }
  }

  /** Replaces a column by the row that defines it. */
  void substitute(int column, IntegerRow solved) {
    BigInteger term = requireNonNull(terms.remove(column));
    BigInteger common = Euclid.gcd(term, solved.divisor);
    BigInteger scale = solved.divisor.divide(common);
    BigInteger weight = term.divide(common);
    if (!scale.equals(BigInteger.ONE)) {
      divisor = divisor.multiply(scale);
      terms.replaceAll((key, value) -> value.multiply(scale));
    }
    solved.terms.forEach((key, value) -> terms.merge(key, value.multiply(weight), BigInteger::add));
  }

  /** Divides out the factor that all entries share. */
  void reduce() {
    BigInteger common = divisor;
    for (BigInteger term : terms.values()) {
      common = Euclid.gcd(common, term);
    }
    if (!common.equals(BigInteger.ONE)) {
      BigInteger factor = common;
      divisor = divisor.divide(factor);
      terms.replaceAll((key, value) -> value.divide(factor));
    }
  }

  /** The sum of the terms from a column on. {@code values} has an entry for each column. */
  Factored sumFrom(int firstColumn, Factored[] values, FactoredArithmetic arithmetic) {
    terms
        .tailMap(firstColumn)
        .forEach((column, term) -> arithmetic.term(new Factored(term, Powers.ONE), values[column]));
    return arithmetic.sum();
  }
}
