package dev.trueodds.number;

import java.math.BigInteger;

/**
 * Euclid's algorithm by Lehmer's method: the leading 62 bits predict a run of quotients, and one
 * pass over the limbs applies them all. It is quadratic like the JDK's binary gcd, but gains some
 * 30 bits a pass where that gains one or two.
 */
public final class Euclid {
  /** Cofactors stay below this, so two limb products and a carry fit in 64 bits. */
  private static final long COFACTOR_LIMIT = 1L << 30;

  private static final long LIMB = 0xFFFFFFFFL;

  private BigInteger larger;
  private BigInteger smaller;
  // When tracked: |multiplier of the first `smaller`| in each remainder. Their signs alternate.
  private BigInteger largerCofactor = BigInteger.ZERO;
  private BigInteger smallerCofactor;

  private Euclid(BigInteger larger, BigInteger smaller, boolean tracked) {
    this.larger = larger;
    this.smaller = smaller;
    this.smallerCofactor = tracked ? BigInteger.ONE : BigInteger.ZERO;
  }

  /** The non-negative greatest common divisor. */
  public static BigInteger gcd(BigInteger a, BigInteger b) {
    if (a.bitLength() < 63 && b.bitLength() < 63) {
      return BigInteger.valueOf(gcd(Math.abs(a.longValue()), Math.abs(b.longValue())));
    }
    if (a.equals(BigInteger.ONE) || b.equals(BigInteger.ONE)) {
      return BigInteger.ONE;
    }
    if (a.signum() == 0 || b.signum() == 0) {
      return a.add(b).abs();
    }
    BigInteger oddA = a.abs().shiftRight(a.getLowestSetBit());
    BigInteger oddB = b.abs().shiftRight(b.getLowestSetBit());
    Euclid run = new Euclid(oddA.max(oddB), oddA.min(oddB), false);
    run.reduceTo(62);
    BigInteger odd =
        run.smaller.signum() == 0
            ? run.larger
            : BigInteger.valueOf(
                gcd(run.smaller.longValue(), run.larger.remainder(run.smaller).longValue()));
    return odd.shiftLeft(Math.min(a.getLowestSetBit(), b.getLowestSetBit()));
  }

  /** Neither may be negative. */
  public static long gcd(long a, long b) {
    while (b != 0) {
      long remainder = a % b;
      a = b;
      b = remainder;
    }
    return a;
  }

  /** The least common multiple of two positive numbers. */
  public static BigInteger lcm(BigInteger a, BigInteger b) {
    return a.equals(b) ? a : a.multiply(b.divide(gcd(a, b)));
  }

  /**
   * Rational reconstruction. If {@code residue} is {@code n/d} modulo {@code modulus}, with {@code
   * n} of at most {@code numeratorBits} bits and {@code d * 2^(numeratorBits+1) < modulus}, returns
   * {@code d}. Otherwise it returns some positive number, so the caller must check.
   */
  public static BigInteger denominatorOf(
      BigInteger residue, BigInteger modulus, int numeratorBits) {
    Euclid run = new Euclid(modulus, residue, true);
    run.reduceTo(numeratorBits);
    return run.smallerCofactor;
  }

  /** Stops at the first remainder of at most {@code bits} bits. */
  private void reduceTo(int bits) {
    while (smaller.bitLength() > bits) {
      if (smaller.bitLength() > bits + 64 && larger.bitLength() - smaller.bitLength() < 30) {
        lehmerSteps(bits);
      }
      if (smaller.bitLength() > bits) {
        divisionStep();
      }
    }
  }

  private void divisionStep() {
    BigInteger[] parts = larger.divideAndRemainder(smaller);
    BigInteger cofactor = largerCofactor.add(parts[0].multiply(smallerCofactor));
    larger = smaller;
    smaller = parts[1];
    largerCofactor = smallerCofactor;
    smallerCofactor = cofactor;
  }

  /** Works in place until the leading bits predict nothing, or {@code bits} is within a pass. */
  private void lehmerSteps(int bits) {
    int length = (larger.bitLength() + 31) / 32;
    int[] x = limbs(larger, length);
    int[] y = limbs(smaller, length);
    boolean tracked = smallerCofactor.signum() != 0;
    int used = (smallerCofactor.bitLength() + 31) / 32;
    int[] u = limbs(largerCofactor, tracked ? used + length + 1 : 0);
    int[] v = limbs(smallerCofactor, u.length);
    while (length > 2 && (length - 1) * 32 > bits + 32) {
      int shift = Integer.numberOfLeadingZeros(x[length - 1]);
      long[] matrix = predict(leading(x, length, shift), leading(y, length, shift));
      if (matrix[1] == 0) {
        break;
      }
      apply(matrix, x, y, length);
      while (x[length - 1] == 0) {
        length--;
      }
      if (tracked) {
        for (int i = 0; i < 4; i++) {
          matrix[i] = Math.abs(matrix[i]);
        }
        apply(matrix, u, v, used + 1);
        used += v[used] == 0 ? 0 : 1;
      }
    }
    larger = number(x);
    smaller = number(y);
    largerCofactor = number(u);
    smallerCofactor = number(v);
  }

  /** The matrix of the quotients on which both ends of the truncation interval agree. */
  private static long[] predict(long x, long y) {
    long a = 1;
    long b = 0;
    long c = 0;
    long d = 1;
    while (y + c > 0 && y + d > 0) {
      long quotient = (x + a) / (y + c);
      if (quotient >= COFACTOR_LIMIT || quotient != (x + b) / (y + d)) {
        break;
      }
      long nextC = a - quotient * c;
      long nextD = b - quotient * d;
      if (Math.abs(nextC) >= COFACTOR_LIMIT || Math.abs(nextD) >= COFACTOR_LIMIT) {
        break;
      }
      long remainder = x - quotient * y;
      a = c;
      b = d;
      c = nextC;
      d = nextD;
      x = y;
      y = remainder;
    }
    return new long[] {a, b, c, d};
  }

  private static void apply(long[] matrix, int[] x, int[] y, int length) {
    long first = 0;
    long second = 0;
    for (int i = 0; i < length; i++) {
      first += matrix[0] * (x[i] & LIMB) + matrix[1] * (y[i] & LIMB);
      second += matrix[2] * (x[i] & LIMB) + matrix[3] * (y[i] & LIMB);
      x[i] = (int) first;
      y[i] = (int) second;
      first >>= 32;
      second >>= 32;
    }
  }

  private static long leading(int[] limbs, int length, int shift) {
    long top = ((long) limbs[length - 1] << 32) | (limbs[length - 2] & LIMB);
    return ((top << shift) | ((limbs[length - 3] & LIMB) >>> (32 - shift))) >>> 2;
  }

  /** Little-endian 32-bit limbs. */
  private static int[] limbs(BigInteger value, int length) {
    byte[] bytes = value.toByteArray();
    int[] limbs = new int[length];
    for (int i = 0; i < Math.min(bytes.length, 4 * length); i++) {
      limbs[i >> 2] |= (bytes[bytes.length - 1 - i] & 0xFF) << (8 * (i & 3));
    }
    return limbs;
  }

  private static BigInteger number(int[] limbs) {
    byte[] bytes = new byte[4 * limbs.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[bytes.length - 1 - i] = (byte) (limbs[i >> 2] >>> (8 * (i & 3)));
    }
    return new BigInteger(1, bytes);
  }
}
