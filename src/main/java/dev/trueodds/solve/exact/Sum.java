package dev.trueodds.solve.exact;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Adds up terms {@code weight * value}. The common denominator is a maximum of exponents, and each
 * term is one pass over its value for each limb of a short multiplier. A short sum allocates
 * nothing but the result.
 */
final class Sum {
  /** Past this many limbs in both factors, subquadratic products win. */
  private static final int SHORT_LIMBS = 128;

  /** A pass moves an entry by under 2^57, so this many cannot overflow it. */
  private static final int PASSES_PER_CARRY = 60;

  /** Many terms are added so many at a time, once a value has so many limbs. */
  private static final int RUN = 16;

  private static final int RUN_LIMBS = 32;

  private final FactorBase base;
  private Factored[] weights = new Factored[16];
  private Factored[] values = new Factored[16];
  private int terms;

  private final CommonDenominator common = new CommonDenominator();

  private final long[] multiplier = new long[SHORT_LIMBS + 2];

  /** Zero between uses. */
  private long[] total = new long[64];

  private int length;
  private int passes;

  Sum(FactorBase base) {
    this.base = base;
  }

  /** Adds a term. The weight should be the shorter factor. */
  void add(Factored weight, Factored value) {
    if (weight.sign == 0 || value.sign == 0) {
      return;
    }
    if (terms == weights.length) {
      weights = Arrays.copyOf(weights, 2 * terms);
      values = Arrays.copyOf(values, 2 * terms);
    }
    weights[terms] = weight;
    values[terms++] = value;
  }

  /** The limbs of the longest value added so far. */
  int longestValue() {
    int longest = 0;
    for (int i = 0; i < terms; i++) {
      longest = Math.max(longest, values[i].limbs.length);
    }
    return longest;
  }

  /** Returns the sum, and starts a new one. */
  Factored finish() {
    return terms > 2 * RUN && longestValue() >= RUN_LIMBS ? inRuns() : atOnce();
  }

  /**
   * Horner's rule, from the shortest values up: a term lacks little of its own run's denominator.
   */
  private Factored inRuns() {
    Factored[] allWeights = Arrays.copyOf(weights, terms);
    Factored[] allValues = Arrays.copyOf(values, terms);
    long[] order = new long[terms];
    Arrays.setAll(order, i -> ((long) allValues[i].limbs.length << 32) | i);
    Arrays.sort(order);
    terms = 0;
    for (long key : order) {
      add(allWeights[(int) key], allValues[(int) key]);
      if (terms == RUN) {
        add(Factored.ONE, atOnce());
      }
    }
    return atOnce();
  }

  private Factored atOnce() {
    int count = terms;
    terms = 0;
    if (count == 0 || (count == 1 && (weights[0].isOne() || values[0].isOne()))) {
      return count == 0 ? Factored.ZERO : weights[0].isOne() ? values[0] : weights[0];
    }
    Powers denominator = common.of(weights, values, count, base.size());
    for (int i = 0; i < count; i++) {
      accumulate(weights[i], values[i], denominator.atoms);
    }
    return result(denominator);
  }

  private void accumulate(Factored weight, Factored value, int[] atoms) {
    int[] lacking = common.lackedBy(weight.denominator, value.denominator);
    // The twos are a shift, and so are kept out of the multiplier.
    int twos = 0;
    if (atoms.length > 0 && atoms[0] == 0) {
      twos = lacking[0];
      lacking[0] = 0;
    }
    int sign = weight.sign * value.sign;
    int size = shortMultiplier(weight.limbs, atoms, lacking, twos % Limbs.BITS);
    if (size > 0) {
      addProduct(value.limbs, value.limbs.length, multiplier, size, twos / Limbs.BITS, sign);
    } else {
      addLongProduct(longMultiplier(weight, atoms, lacking), value, twos, sign);
    }
  }

  /** Builds the weight times what is lacking. Returns its length, or 0 if it is long. */
  private int shortMultiplier(long[] weight, int[] atoms, int[] lacking, int twos) {
    int size = weight.length;
    if (size > SHORT_LIMBS) {
      return 0;
    }
    for (int i = 0; i < size; i++) {
      multiplier[i] = weight[i];
    }
    long pending = 1L << twos;
    for (int place = 0; place < atoms.length; place++) {
      for (int missing = lacking[place]; missing > 0; ) {
        long[] powers = base.wordPowers(atoms[place]);
        int taken = Math.min(missing, powers.length - 1);
        if (size >= SHORT_LIMBS || missing > SHORT_LIMBS * taken) {
          return 0;
        }
        if (Long.numberOfLeadingZeros(pending) + Long.numberOfLeadingZeros(powers[taken])
            < 128 - Limbs.BITS) {
          size = Limbs.multiply(multiplier, size, pending);
          pending = 1;
        }
        pending *= powers[taken];
        missing -= taken;
      }
    }
    return Limbs.multiply(multiplier, size, pending);
  }

  private BigInteger longMultiplier(Factored weight, int[] atoms, int[] lacking) {
    BigInteger factor = weight.numerator().abs();
    for (int place = 0; place < atoms.length; place++) {
      if (lacking[place] > 0) {
        factor = factor.multiply(base.power(atoms[place], lacking[place]));
      }
    }
    return factor;
  }

  private void addLongProduct(BigInteger factor, Factored value, int twos, int sign) {
    boolean subquadratic =
        value.limbs.length > SHORT_LIMBS && factor.bitLength() > SHORT_LIMBS * Limbs.BITS;
    long[] first =
        Limbs.of(
            (subquadratic ? factor.multiply(value.numerator()) : factor)
                .shiftLeft(twos % Limbs.BITS));
    long[] second = subquadratic ? Factored.ONE.limbs : value.limbs;
    addProduct(first, first.length, second, second.length, twos / Limbs.BITS, sign);
  }

  private void addProduct(
      long[] limbs, int limbCount, long[] factor, int factorLength, int offset, int sign) {
    if (factorLength > limbCount) {
      addProduct(factor, factorLength, limbs, limbCount, offset, sign);
      return;
    }
    // The extra limb takes the carries of up to 2^31 terms.
    length = Math.max(length, offset + factorLength + limbCount + 1);
    if (length > total.length) {
      total = Arrays.copyOf(total, 2 * length);
    }
    for (int i = 0; i < factorLength; i++) {
      if (++passes > PASSES_PER_CARRY) {
        Limbs.carry(total, length, 1);
        passes = 1;
      }
      Limbs.addProduct(total, offset + i, limbs, limbCount, sign * factor[i]);
    }
  }

  private Factored result(Powers denominator) {
    Limbs.carry(total, length, 1);
    int sign = total[length - 1] < 0 ? -1 : 1;
    if (sign < 0) {
      Limbs.carry(total, length, -1);
    }
    while (length > 0 && total[length - 1] == 0) {
      length--;
    }
    long[] limbs = Arrays.copyOf(total, length);
    Arrays.fill(total, 0, length, 0);
    length = 0;
    passes = 0;
    return limbs.length == 0 ? Factored.ZERO : new Factored(sign, limbs, denominator);
  }
}
