package dev.trueodds.solve.modular;

import java.math.BigInteger;

/** Arithmetic modulo a prime below 2^62, in Montgomery form: x is held as x * 2^64. */
final class PrimeField {
  private static final int BLOCK = 1024;

  private final BigInteger modulus;
  private final long prime;

  /** 1 / prime modulo 2^64. */
  private final long primeInverse;

  private final long radixSquared;

  PrimeField(long prime) {
    this.prime = prime;
    modulus = BigInteger.valueOf(prime);
    long inverse = prime;
    // Newton's step doubles the 3 right bits that an odd number has as its own inverse.
    for (int i = 0; i < 5; i++) {
      inverse *= 2 - prime * inverse;
    }
    primeInverse = inverse;
    radixSquared = BigInteger.ONE.shiftLeft(128).mod(modulus).longValue();
  }

  long of(BigInteger value) {
    return multiply(
        value.bitLength() < 63
            ? Math.floorMod(value.longValue(), prime)
            : value.mod(modulus).longValue(),
        radixSquared);
  }

  long of(int value) {
    return multiply(
        value >= 0 && value < prime ? value : Math.floorMod(value, prime), radixSquared);
  }

  long ofResidue(long residue) {
    return multiply(residue, radixSquared);
  }

  long one() {
    return multiply(1, radixSquared);
  }

  long add(long a, long b) {
    return lift(a + b - prime);
  }

  long subtract(long a, long b) {
    return lift(a - b);
  }

  /** The low words of a * b and m * prime are equal, so the high words' difference is exact. */
  long multiply(long a, long b) {
    return lift(Math.multiplyHigh(a, b) - Math.multiplyHigh(a * b * primeInverse, prime));
  }

  /**
   * Inverts each value that is not 0, by three products and one inverse for a block (Montgomery's
   * trick).
   */
  void invertAll(long[] values) {
    long[] before = new long[Math.min(BLOCK, values.length)];
    for (int from = 0; from < values.length; from += BLOCK) {
      int to = Math.min(values.length, from + BLOCK);
      long product = one();
      for (int i = from; i < to; i++) {
        before[i - from] = product;
        product = values[i] == 0 ? product : multiply(product, values[i]);
      }
      long rest = inverse(product);
      for (int i = to - 1; i >= from; i--) {
        long value = values[i];
        if (value != 0) {
          values[i] = multiply(rest, before[i - from]);
          rest = multiply(rest, value);
        }
      }
    }
  }

  /** Maps (-prime, prime) to [0, prime). */
  private long lift(long value) {
    return value + ((value >> 63) & prime);
  }

  /**
   * Inverts by the extended Euclidean algorithm.
   *
   * @throws ArithmeticException if the value is 0 modulo this prime
   */
  long inverse(long value) {
    if (value == 0) {
      throw new ArithmeticException("zero has no inverse");
    }
    long remainder = prime;
    long nextRemainder = multiply(value, 1);
    long cofactor = 0;
    long nextCofactor = 1;
    while (nextRemainder != 0) {
      long quotient = remainder / nextRemainder;
      long smaller = remainder - quotient * nextRemainder;
      long newer = cofactor - quotient * nextCofactor;
      remainder = nextRemainder;
      nextRemainder = smaller;
      cofactor = nextCofactor;
      nextCofactor = newer;
    }
    return multiply(lift(cofactor), radixSquared);
  }
}
