package dev.trueodds.solve.enclose;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import java.math.BigInteger;

/**
 * An array of balls: entry i holds a real number within {@code radius[i]} of {@code high[i] +
 * low[i]}, where {@code |low| <= u |high|} and u = 2^-53. After an overflow some part is infinite
 * or NaN, and then the entry says nothing.
 */
public final class Balls {
  /** Covers what underflow can lose in one term, many times over, and is itself a normal number. */
  static final double TINY = 0x1p-960;

  static final double U_SQUARED = 0x1p-106;

  final double[] high;
  final double[] low;
  final double[] radius;

  Balls(int size) {
    high = new double[size];
    low = new double[size];
    radius = new double[size];
  }

  /** The coefficients, each within {@code 2 u^2 |high| + 2^-1070} of its ball's middle. */
  static Balls of(Coefficients coefficients) {
    Balls balls = new Balls(coefficients.size());
    for (int id = 0; id < coefficients.size(); id++) {
      if (coefficients.denominator(id) == 0) {
        balls.set(id, coefficients.get(id), 0);
      } else {
        balls.set(id, coefficients.numerator(id), coefficients.denominator(id), 0);
      }
    }
    return balls;
  }

  public double high(int index) {
    return high[index];
  }

  public double low(int index) {
    return low[index];
  }

  public double radius(int index) {
    return radius[index];
  }

  public boolean isFinite(int index) {
    return Double.isFinite(high[index] + low[index] + radius[index]);
  }

  /** The middle of a finite ball. */
  public Rational middle(int index) {
    return Rational.from(high[index]).add(Rational.from(low[index]));
  }

  /** A finite ball as an interval. */
  public Interval interval(int index) {
    return Interval.around(middle(index), Rational.from(radius[index]));
  }

  /** Sets an entry to hold every number within {@code slack} of the value. */
  void set(int index, Rational value, double slack) {
    BigInteger numerator = value.numerator();
    BigInteger denominator = value.denominator();
    if (numerator.bitLength() <= 53 && denominator.bitLength() <= 53) {
      set(index, numerator.doubleValue(), denominator.doubleValue(), slack);
      return;
    }
    int shift = 120 + denominator.bitLength() - numerator.bitLength();
    BigInteger scaled =
        shift >= 0
            ? numerator.shiftLeft(shift).divide(denominator)
            : numerator.divide(denominator.shiftLeft(-shift));
    double head = scaled.doubleValue();
    double tail = scaled.subtract(Rational.from(head).numerator()).doubleValue();
    normalise(index, Math.scalb(head, -shift), Math.scalb(tail, -shift));
    radius[index] =
        value.signum() == 0 ? slack : up(slack + 2 * U_SQUARED * Math.abs(high[index]) + TINY);
  }

  /** The same for a quotient of two whole numbers of at most 53 bits. */
  void set(int index, double numerator, double denominator, double slack) {
    high[index] = numerator / denominator;
    // The remainder of a rounded quotient is a double, so the fused operation is exact.
    low[index] = Math.fma(-high[index], denominator, numerator) / denominator;
    radius[index] =
        numerator == 0 ? slack : up(slack + 2 * U_SQUARED * Math.abs(high[index]) + TINY);
  }

  /** Stores {@code a + b} exactly, as its rounded value and the rest (Knuth's two-sum). */
  void normalise(int index, double a, double b) {
    double sum = a + b;
    double fromB = sum - a;
    high[index] = sum;
    low[index] = (a - (sum - fromB)) + (b - fromB);
  }

  void copy(int index, Balls source, int from) {
    high[index] = source.high[from];
    low[index] = source.low[from];
    radius[index] = source.radius[from];
  }

  /** Sets an entry to an exact double. */
  void setExactly(int index, double value) {
    high[index] = value;
    low[index] = 0;
    radius[index] = 0;
  }

  /** About middle i minus the other's middle j. {@link #gapError} bounds how far off it is. */
  double gap(int i, Balls other, int j) {
    return (high[i] - other.high[j]) + (low[i] - other.low[j]);
  }

  /** Each of the three operations in {@link #gap} errs by at most u times its own result. */
  double gapError(int i, Balls other, int j) {
    return up(0x1p-51 * (Math.abs(high[i] - other.high[j]) + Math.abs(low[i] - other.low[j])));
  }

  /** Whether every number in entry i exceeds every number in entry j. */
  boolean surelyAbove(int i, int j) {
    return gap(i, this, j) > up(gapError(i, this, j) + radius[i] + radius[j]);
  }

  /** Sets a node's entry from its equation. */
  void sumRow(Equations equations, int node, Balls coefficients) {
    sumRow(equations, node, equations.constant(node), coefficients, this, node);
  }

  /**
   * Sets an entry to {@code constant + sum of weight * this[target]} over a node's edges. With n
   * terms and M the sum of their magnitudes, rounding moves the middle by under 2 (n + 6)^2 u^2 M.
   *
   * @param constant the id of the constant in {@code coefficients}
   */
  void sumRow(
      Equations equations, int node, int constant, Balls coefficients, Balls into, int index) {
    double sum = coefficients.high[constant];
    double carry = coefficients.low[constant];
    double magnitude = Math.abs(sum);
    double spread = 0;
    double inputs = coefficients.radius[constant];
    int first = equations.first(node);
    int end = equations.end(node);
    for (int edge = first; edge < end; edge++) {
      int target = equations.target(edge);
      double weight = coefficients.high[equations.weight(edge)];
      double value = high[target];
      double product = weight * value;
      double rest =
          Math.fma(weight, value, -product)
              + (weight * low[target] + coefficients.low[equations.weight(edge)] * value);
      double next = sum + product;
      double fromProduct = next - sum;
      carry += ((sum - (next - fromProduct)) + (product - fromProduct)) + rest;
      sum = next;
      magnitude += Math.abs(product);
      spread += Math.abs(weight) * radius[target];
      inputs += Math.abs(value) + radius[target];
    }
    double terms = end - first + 7.0;
    into.normalise(index, sum, carry);
    // A sum of exact zeros stays exact. Otherwise an underflowed weight errs in proportion to its
    // value.
    double underflow = inputs == 0 ? 0 : terms * TINY * Math.max(1, inputs);
    into.radius[index] =
        (spread + 2 * terms * terms * U_SQUARED * magnitude + underflow) * (1 + terms * 0x1p-50);
  }

  /** Divides an entry by a ball of probabilities. The radius is infinite if that may be about 0. */
  void divide(int index, Balls divisors, int by) {
    double divisor = divisors.high[by];
    if (!(divisor > 0x1p-400 && divisors.radius[by] < divisor / 2)) {
      radius[index] = Double.POSITIVE_INFINITY;
    } else if (high[index] != 0 || radius[index] != 0) {
      double quotient = high[index] / divisor;
      double remainder =
          Math.fma(-quotient, divisor, high[index]) + (low[index] - quotient * divisors.low[by]);
      normalise(index, quotient, remainder / divisor);
      double size = Math.abs(quotient);
      radius[index] =
          up(
              (radius[index] + size * divisors.radius[by] + TINY) / (divisor - divisors.radius[by])
                  + 32 * U_SQUARED * size);
    }
  }

  /** Rounds a non-negative result of a few operations up, past anything that they can have lost. */
  static double up(double value) {
    return value * (1 + 0x1p-48);
  }
}
