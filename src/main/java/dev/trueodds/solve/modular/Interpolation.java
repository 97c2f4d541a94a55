package dev.trueodds.solve.modular;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The rational function of least degree through some points, modulo a prime: Newton's
 * interpolation, and then Euclid's algorithm on that and the product of all x - point. A polynomial
 * is an array with the constant first and no leading 0.
 */
public final class Interpolation {
  private final PrimeField field;

  /** Plain residues. The denominator is monic. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Quotient(long[] numerator, long[] denominator) {}

  private Interpolation(long prime) {
    field = new PrimeField(prime);
  }

  /** Nothing unless the function is fixed with a point to spare. The points must differ. */
  public static Optional<Quotient> through(long[] points, long[] values, long prime) {
    Interpolation work = new Interpolation(prime);
    return work.fit(
        LongStream.of(points).map(work.field::ofResidue).toArray(),
        LongStream.of(values).map(work.field::ofResidue).toArray());
  }

  private Optional<Quotient> fit(long[] points, long[] values) {
    long[] product = {field.one()};
    long[] through = {};
    for (int i = 0; i < points.length; i++) {
      long missing =
          field.multiply(
              field.subtract(at(through, points[i]), values[i]),
              field.inverse(at(product, points[i])));
      through = less(through, product, missing, 0);
      product =
          less(
              less(new long[0], product, points[i], 0), product, field.subtract(0, field.one()), 1);
    }
    // Each remainder is its cofactor times the values, at every point.
    long[][] rows = {product, new long[0], through, {field.one()}};
    long[][] best = rows;
    while (rows[2].length > 0) {
      long[] rest = rows[0];
      long[] cofactor = rows[1];
      long inverse = field.inverse(rows[2][rows[2].length - 1]);
      while (rest.length >= rows[2].length) {
        long factor = field.multiply(rest[rest.length - 1], inverse);
        int shift = rest.length - rows[2].length;
        cofactor = less(cofactor, rows[3], factor, shift);
        rest = less(rest, rows[2], factor, shift);
      }
      rows = new long[][] {rows[2], rows[3], rest, cofactor};
      best =
          rest.length > 0 && rest.length + cofactor.length < best[2].length + best[3].length
              ? rows
              : best;
    }
    long[] below = best[3];
    if (best[2].length + below.length > points.length
        || LongStream.of(points).anyMatch(point -> at(below, point) == 0)) {
      return Optional.empty();
    }
    long scale = field.multiply(field.inverse(below[below.length - 1]), 1);
    return Optional.of(new Quotient(scaled(best[2], scale), scaled(below, scale)));
  }

  private long[] scaled(long[] polynomial, long factor) {
    return LongStream.of(polynomial).map(term -> field.multiply(term, factor)).toArray();
  }

  private long at(long[] polynomial, long x) {
    long sum = 0;
    for (int i = polynomial.length - 1; i >= 0; i--) {
      sum = field.add(field.multiply(sum, x), polynomial[i]);
    }
    return sum;
  }

  /** One less another times factor * x^shift. */
  private long[] less(long[] from, long[] other, long factor, int shift) {
    long[] rest = Arrays.copyOf(from, Math.max(from.length, other.length + shift));
    for (int i = 0; i < other.length; i++) {
      rest[i + shift] = field.subtract(rest[i + shift], field.multiply(other[i], factor));
    }
    int length = rest.length;
    while (length > 0 && rest[length - 1] == 0) {
      length--;
    }
    return length == rest.length ? rest : Arrays.copyOf(rest, length);
  }
}
