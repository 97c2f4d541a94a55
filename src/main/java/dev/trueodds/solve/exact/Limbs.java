package dev.trueodds.solve.exact;

import java.math.BigInteger;

/**
 * Magnitudes as little-endian arrays of 56-bit limbs, with no leading zero. The spare bits let a
 * sum of products pile up in place, with its carries resolved once at the end.
 */
final class Limbs {
  static final int BITS = 56;
  static final long MASK = (1L << BITS) - 1;

  private Limbs() {}

  static long[] of(BigInteger value) {
    byte[] bytes = value.abs().toByteArray();
    long[] limbs = new long[(value.abs().bitLength() + BITS - 1) / BITS];
    for (int i = 0; i < limbs.length; i++) {
      int end = bytes.length - 7 * i;
      long limb = 0;
      for (int at = Math.max(0, end - 7); at < end; at++) {
        limb = (limb << 8) | (bytes[at] & 0xFF);
      }
      limbs[i] = limb;
    }
    return limbs;
  }

  static BigInteger toBigInteger(int sign, long[] limbs) {
    if (limbs.length == 1) {
      return BigInteger.valueOf(sign * limbs[0]);
    }
    byte[] bytes = new byte[7 * limbs.length];
    for (int i = 0; i < limbs.length; i++) {
      for (int k = 0; k < 7; k++) {
        bytes[bytes.length - 1 - 7 * i - k] = (byte) (limbs[i] >>> (8 * k));
      }
    }
    return new BigInteger(sign, bytes);
  }

  /** Adds {@code factor * limbs} from an offset. For |factor| < 2^56, no entry moves by 2^57. */
  static void addProduct(long[] sum, int offset, long[] limbs, int length, long factor) {
    long shifted = factor << 4;
    long carry = 0;
    for (int i = 0; i < length; i++) {
      sum[offset + i] += ((limbs[i] * factor) & MASK) + carry;
      carry = Math.multiplyHigh(limbs[i] << 4, shifted);
    }
    sum[offset + length] += carry;
  }

  /** Multiplies in place by a factor in (0, 2^56), and returns the new length. */
  static int multiply(long[] limbs, int length, long factor) {
    long carry = 0;
    for (int i = 0; i < length; i++) {
      long low = ((limbs[i] * factor) & MASK) + carry;
      carry = Math.multiplyHigh(limbs[i] << 4, factor << 4) + (low >>> BITS);
      limbs[i] = low & MASK;
    }
    limbs[length] = carry;
    return carry == 0 ? length : length + 1;
  }

  /** Multiplies by 1 or -1, and moves all carries up. Only the last entry keeps a sign. */
  static void carry(long[] sum, int length, int sign) {
    long carry = 0;
    for (int i = 0; i < length - 1; i++) {
      carry += sign * sum[i];
      sum[i] = carry & MASK;
      carry >>= BITS;
    }
    sum[length - 1] = sign * sum[length - 1] + carry;
  }
}
