package dev.trueodds.solve.exact;

import dev.trueodds.equations.Part;
import dev.trueodds.number.Euclid;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Dixon's p-adic lifting, for a component whose rows would fill up. One factorisation modulo p
 * gives a digit of the solution for each back substitution, and the fractions are rebuilt from the
 * digits. It stops as soon as they satisfy the equations, so the cost follows the answer's length.
 */
final class Lifting {
  private final IntegerRow[] rows;
  private final int size;
  private final ModularFactors factors;
  private final BigInteger prime;
  private final BigInteger[] rightSide;
  private final BigInteger[] residual;

  /** Each row's inner columns and terms, in turn; null if they are too long for 64-bit sums. */
  private final int[] @Nullable [] shortRows;

  private final List<int[]> digits = new ArrayList<>();
  private final Map<Integer, BigInteger> powers = new HashMap<>();

  private Lifting(IntegerRow[] rows, BigInteger[] rightSide, Progress progress) {
    this.rows = rows;
    this.rightSide = rightSide;
    size = rows.length;
    factors = ModularFactors.of(rows, progress);
    prime = BigInteger.valueOf(factors.prime());
    residual = rightSide.clone();
    shortRows = new int[size][];
    for (int i = 0; i < size; i++) {
      // The inner terms are positive and add to at most the divisor.
      if (rows[i].divisor.bitLength() < 32) {
        IntList entries = new IntList();
        rows[i]
            .terms
            .headMap(size)
            .forEach(
                (column, term) -> {
                  entries.add(column);
                  entries.add(term.intValue());
                });
        shortRows[i] = entries.toArray();
      }
    }
  }

  /** Fills in the values of all members. */
  static void solve(
      Part part, Factored[] values, FactoredArithmetic arithmetic, Progress progress) {
    IntegerRow[] rows = new IntegerRow[part.inner()];
    Factored[] known = new Factored[rows.length];
    Powers common = Powers.ONE;
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new IntegerRow(part, i);
      rows[i].isolate(i);
      known[i] = rows[i].sumFrom(rows.length, values, arithmetic);
      common = common.lcm(known[i].denominator);
    }
    BigInteger[] rightSide = new BigInteger[rows.length];
    for (int i = 0; i < rows.length; i++) {
      rightSide[i] =
          arithmetic.base().scale(known[i].numerator(), common.without(known[i].denominator));
    }
    BigInteger[] solution = new Lifting(rows, rightSide, progress).run(progress);
    Powers denominator = common.times(arithmetic.base().factor(solution[rows.length]));
    for (int i = 0; i < rows.length; i++) {
      values[i] = new Factored(solution[i], denominator);
    }
  }

  /** Returns the numerators, followed by their common denominator. */
  private BigInteger[] run(Progress progress) {
    int rightBits = Arrays.stream(rightSide).mapToInt(BigInteger::bitLength).max().orElse(0);
    for (int goal = rightBits / 30 + 6; ; goal += goal / 4 + 2) {
      while (digits.size() < goal) {
        lift();
        progress.advance("lifting digits", digits.size() * 9L, -1);
      }
      BigInteger[] solution = rebuild(rightBits);
      if (solution != null && satisfies(solution)) {
        return solution;
      }
    }
  }

  /** Invariant: {@code A * (digits so far) + p^count * residual = rightSide}. */
  private void lift() {
    int[] digit = new int[size];
    for (int i = 0; i < size; i++) {
      digit[i] =
          residual[i].bitLength() < 63
              ? (int) Math.floorMod(residual[i].longValue(), factors.prime())
              : residual[i].mod(prime).intValue();
    }
    factors.solve(digit);
    digits.add(digit);
    for (int i = 0; i < size; i++) {
      int[] entries = shortRows[i];
      if (entries == null) {
        residual[i] =
            residual[i]
                .subtract(leftSide(i, column -> BigInteger.valueOf(digit[column])))
                .divide(prime);
        continue;
      }
      long left = rows[i].divisor.longValue() * digit[i];
      for (int at = 0; at < entries.length; at += 2) {
        left -= (long) entries[at + 1] * digit[entries[at]];
      }
      residual[i] =
          residual[i].bitLength() < 62
              ? BigInteger.valueOf((residual[i].longValue() - left) / factors.prime())
              : residual[i].subtract(BigInteger.valueOf(left)).divide(prime);
    }
  }

  private BigInteger leftSide(int row, IntFunction<BigInteger> vector) {
    BigInteger sum = rows[row].divisor.multiply(vector.apply(row));
    for (Map.Entry<Integer, BigInteger> term : rows[row].terms.headMap(size).entrySet()) {
      sum = sum.subtract(term.getValue().multiply(vector.apply(term.getKey())));
    }
    return sum;
  }

  /** Guesses the solution from the digits so far, or returns null if they are plainly too few. */
  private BigInteger @Nullable [] rebuild(int rightBits) {
    BigInteger modulus = power(digits.size());
    // A numerator is about as long as the denominator and the right-hand side together. The 32
    // spare bits make it rare that too few digits look like a fraction.
    int denominatorBits = (modulus.bitLength() - rightBits) / 2 - 24;
    int numeratorBits = denominatorBits + rightBits + 16;
    BigInteger denominator = BigInteger.ONE;
    BigInteger[] numerators = new BigInteger[size + 1];
    for (int i = size - 1, clean = 0; clean < size; i = (i + size - 1) % size) {
      BigInteger scaled = number(i, 0, digits.size()).multiply(denominator).mod(modulus);
      if (scaled.min(modulus.subtract(scaled)).bitLength() <= numeratorBits) {
        numerators[i] = scaled.bitLength() <= numeratorBits ? scaled : scaled.subtract(modulus);
        clean++;
        continue;
      }
      denominator = denominator.multiply(Euclid.denominatorOf(scaled, modulus, numeratorBits));
      if (denominator.bitLength() > denominatorBits) {
        return null;
      }
      clean = 0;
    }
    numerators[size] = denominator;
    return numerators;
  }

  /** The number that some digits of one unknown spell, by halves. */
  private BigInteger number(int unknown, int from, int count) {
    if (count <= 2) {
      return BigInteger.valueOf(
          digits.get(from)[unknown]
              + (count == 2 ? digits.get(from + 1)[unknown] * factors.prime() : 0));
    }
    int low = Integer.highestOneBit(count - 1);
    return number(unknown, from + low, count - low)
        .multiply(power(low))
        .add(number(unknown, from, low));
  }

  private BigInteger power(int exponent) {
    return powers.computeIfAbsent(exponent, prime::pow);
  }

  private boolean satisfies(BigInteger[] solution) {
    return IntStream.range(0, size)
        .allMatch(
            i ->
                leftSide(i, column -> solution[column])
                    .equals(rightSide[i].multiply(solution[size])));
  }
}
