package dev.trueodds.solve.exact;

import dev.trueodds.support.IndexQueue;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Progress;
import java.math.BigInteger;

/** The LU factors of a component's integer matrix modulo a 31-bit prime, without pivoting. */
final class ModularFactors {
  private final long prime;

  /** Sums are kept below this multiple of the prime, so adding one product cannot overflow. */
  private final long ceiling;

  /**
   * Row i is {@code x = (b + sum of lower * y) * inverse + sum of upper * x}: column, value, ...
   */
  private final int[][] lower;

  private final int[][] upper;
  private final long[] inverse;

  private ModularFactors(int size, long prime) {
    this.prime = prime;
    ceiling = prime * prime;
    lower = new int[size][];
    upper = new int[size][];
    inverse = new long[size];
  }

  /** Takes the greatest prime below 2^31 for which no pivot vanishes. */
  static ModularFactors of(IntegerRow[] rows, Progress progress) {
    for (long candidate = Integer.MAX_VALUE; ; candidate -= 2) {
      if (isPrime(candidate)) {
        ModularFactors factors = new ModularFactors(rows.length, candidate);
        if (factors.factor(rows, progress)) {
          return factors;
        }
      }
    }
  }

  /** The first candidate is the Mersenne prime 2^31 - 1, and nearly always does. */
  private static boolean isPrime(long odd) {
    return odd == Integer.MAX_VALUE || BigInteger.valueOf(odd).isProbablePrime(64);
  }

  long prime() {
    return prime;
  }

  private boolean factor(IntegerRow[] rows, Progress progress) {
    BigInteger modulus = BigInteger.valueOf(prime);
    long[] work = new long[rows.length];
    IndexQueue present = new IndexQueue(rows.length);
    for (int i = 0; i < rows.length; i++) {
      rows[i]
          .terms
          .headMap(rows.length)
          .forEach(
              (column, term) -> {
                work[column] = term.mod(modulus).longValue();
                present.add(column);
              });
      IntList entries = new IntList();
      for (int k = present.takeBelow(i); k >= 0; k = present.takeBelow(i)) {
        long weight = work[k] % prime;
        work[k] = 0;
        entries.add(k);
        entries.add((int) weight);
        int[] solved = upper[k];
        for (int at = 0; at < solved.length; at += 2) {
          if (work[solved[at]] == 0) {
            present.add(solved[at]);
          }
          work[solved[at]] = accumulate(work[solved[at]], weight, solved[at + 1]);
        }
      }
      lower[i] = entries.toArray();
      BigInteger pivot = rows[i].divisor.subtract(BigInteger.valueOf(work[i])).mod(modulus);
      if (pivot.signum() == 0) {
        return false;
      }
      inverse[i] = pivot.modInverse(modulus).longValue();
      entries.truncate(0);
      for (int k = present.takeBelow(rows.length); k >= 0; k = present.takeBelow(rows.length)) {
        if (k > i) {
          entries.add(k);
          entries.add((int) (work[k] % prime * inverse[i] % prime));
        }
        work[k] = 0;
      }
      upper[i] = entries.toArray();

      progress.advance("factoring a large cycle", i, rows.length);
    }
    return true;
  }

  private long accumulate(long sum, long a, long b) {
    long next = sum + a * b - ceiling;
    return next + ((next >> 63) & ceiling);
  }

  /** Replaces the residues of a right-hand side by those of the solution. */
  void solve(int[] vector) {
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (int) (dot(vector[i], lower[i], vector) * inverse[i] % prime);
    }
    for (int i = vector.length - 1; i >= 0; i--) {
      vector[i] = (int) dot(vector[i], upper[i], vector);
    }
  }

  private long dot(long start, int[] entries, int[] vector) {
    long sum = start;
    for (int at = 0; at < entries.length; at += 2) {
      sum = accumulate(sum, entries[at + 1], vector[entries[at]]);
    }
    return sum % prime;
  }
}
