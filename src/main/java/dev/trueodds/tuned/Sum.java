package dev.trueodds.tuned;

import dev.trueodds.arith.Products;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Adds up terms {@code weight * value}. The common denominator is a maximum of exponents, and each
 * term is one pass over its value for each limb of a short multiplier. Nothing is allocated but the
 * result.
 */
final class Sum {
  /** Past this many limbs in both factors, subquadratic products win. */
  private static final int SHORT_LIMBS = 128;

  /** A pass moves an entry by under 2^57, so this many cannot overflow it. */
  private static final int PASSES_PER_CARRY = 60;

  private final FactorBase base;
  private Factored[] weights = new Factored[16];
  private Factored[] values = new Factored[16];
  private int terms;

  /** By atom: the exponents of the common denominator, and of one weight. Zero between uses. */
  private int[] common = new int[0];

  private int[] own = new int[0];

  /** The atoms of the common denominator. */
  private int[] atoms = new int[0];

  private int atomCount;

  /** Pairs of an atom and an exponent. */
  private int[] lacking = new int[0];

  private int lackingLength;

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
    int count = terms;
    terms = 0;
    if (count == 0 || (count == 1 && (weights[0].isOne() || values[0].isOne()))) {
      return count == 0 ? Factored.ZERO : weights[0].isOne() ? values[0] : weights[0];
    }
    if (common.length < base.size()) {
      common = new int[2 * base.size()];
      own = new int[common.length];
      atoms = new int[common.length];
      lacking = new int[2 * common.length];
    }
    for (int i = 0; i < count; i++) {
      widen(weights[i].denominator, values[i].denominator);
    }
    sortAtoms();
    for (int i = 0; i < count; i++) {
      accumulate(weights[i], values[i]);
    }
    return result(denominator());
  }

  private void widen(Powers weight, Powers value) {
    weight.addTo(own);
    raise(value.pairs, value.length, 1);
    raise(weight.pairs, weight.length, 0);
    weight.clearIn(own);
  }

  /** Raises each listed atom's common exponent to its own one, plus the listed one if counted. */
  private void raise(int[] pairs, int pairsLength, int counted) {
    for (int i = 0; i < pairsLength; i += 2) {
      int atom = pairs[i];
      if (common[atom] == 0) {
        atoms[atomCount++] = atom;
      }
      common[atom] = Math.max(common[atom], Math.addExact(own[atom], counted * pairs[i + 1]));
    }
  }

  /** The atoms arrive nearly in order, so an insertion sort is quick. */
  private void sortAtoms() {
    for (int i = 1; i < atomCount; i++) {
      int atom = atoms[i];
      int at = i;
      for (; at > 0 && atoms[at - 1] > atom; at--) {
        atoms[at] = atoms[at - 1];
      }
      atoms[at] = atom;
    }
  }

  private void accumulate(Factored weight, Factored value) {
    weight.denominator.addTo(own);
    int twos = findLacking(value.denominator.pairs, value.denominator.length);
    weight.denominator.clearIn(own);
    int sign = weight.sign * value.sign;
    int size = shortMultiplier(weight.limbs, twos % Limbs.BITS);
    if (size > 0) {
      addProduct(value.limbs, value.limbs.length, multiplier, size, twos / Limbs.BITS, sign);
    } else {
      addLongProduct(weight, value, twos, sign);
    }
  }

  /** Lists the odd atoms that a term's denominator lacks, and returns how many twos it lacks. */
  private int findLacking(int[] pairs, int pairsLength) {
    int twos = 0;
    lackingLength = 0;
    for (int i = 0, at = 0; i < atomCount; i++) {
      int atom = atoms[i];
      int missing = common[atom] - own[atom];
      if (at < pairsLength && pairs[at] == atom) {
        missing -= pairs[at + 1];
        at += 2;
      }
      if (atom == 0) {
        twos = missing;
      } else if (missing > 0) {
        lacking[lackingLength++] = atom;
        lacking[lackingLength++] = missing;
      }
    }
    return twos;
  }

  /** Builds the weight times what is lacking. Returns its length, or 0 if it is long. */
  private int shortMultiplier(long[] weight, int twos) {
    int size = weight.length;
    if (size > SHORT_LIMBS) {
      return 0;
    }
    for (int i = 0; i < size; i++) {
      multiplier[i] = weight[i];
    }
    long pending = 1L << twos;
    for (int i = 0; i < lackingLength; i += 2) {
      long[] powers = base.wordPowers(lacking[i]);
      for (int missing = lacking[i + 1]; missing > 0; ) {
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

  private void addLongProduct(Factored weight, Factored value, int twos, int sign) {
    BigInteger factor = weight.numerator().abs();
    for (int i = 0; i < lackingLength; i += 2) {
      factor = Products.multiply(factor, base.power(lacking[i], lacking[i + 1]));
    }
    boolean subquadratic =
        value.limbs.length > SHORT_LIMBS && factor.bitLength() > SHORT_LIMBS * Limbs.BITS;
    long[] first =
        Limbs.of(
            (subquadratic ? Products.multiply(factor, value.numerator()) : factor)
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

  private Powers denominator() {
    int[] pairs = new int[2 * atomCount];
    for (int i = 0; i < atomCount; i++) {
      pairs[2 * i] = atoms[i];
      pairs[2 * i + 1] = common[atoms[i]];
      common[atoms[i]] = 0;
    }
    atomCount = 0;
    return new Powers(pairs, pairs.length);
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
