package dev.trueodds.tuned;

/**
 * A positive integer as a product of powers of the atoms of a {@link FactorBase}. Stored as (atom,
 * exponent) pairs in rising order of atom, with positive exponents.
 */
final class Powers {
  static final Powers ONE = new Powers(new int[0], 0);

  // Read by the inner loops of Sum, and never written.
  final int[] pairs;
  final int length;

  Powers(int[] pairs, int length) {
    this.pairs = pairs;
    this.length = length;
  }

  static Powers of(int atom, int exponent) {
    return exponent == 0 ? ONE : new Powers(new int[] {atom, exponent}, 2);
  }

  int count() {
    return length / 2;
  }

  int atom(int index) {
    return pairs[2 * index];
  }

  int exponent(int index) {
    return pairs[2 * index + 1];
  }

  /** Adds the exponents to an array that is indexed by atom. */
  void addTo(int[] exponents) {
    for (int i = 0; i < length; i += 2) {
      exponents[pairs[i]] += pairs[i + 1];
    }
  }

  void clearIn(int[] exponents) {
    for (int i = 0; i < length; i += 2) {
      exponents[pairs[i]] = 0;
    }
  }

  Powers times(Powers other) {
    return length == 0 ? other : other.length == 0 ? this : merge(other, false);
  }

  /** The least multiple of both that shows in the exponents: their maximum. */
  Powers lcm(Powers other) {
    return length == 0 ? other : other.length == 0 || other == this ? this : merge(other, true);
  }

  private Powers merge(Powers other, boolean maximum) {
    int[] theirs = other.pairs;
    int[] merged = new int[length + other.length];
    int i = 0;
    int j = 0;
    int n = 0;
    while (i < length && j < other.length) {
      int atom = Math.min(pairs[i], theirs[j]);
      int a = 0;
      int b = 0;
      if (pairs[i] == atom) {
        a = pairs[i + 1];
        i += 2;
      }
      if (theirs[j] == atom) {
        b = theirs[j + 1];
        j += 2;
      }
      merged[n++] = atom;
      merged[n++] = maximum ? Math.max(a, b) : Math.addExact(a, b);
    }
    System.arraycopy(pairs, i, merged, n, length - i);
    n += length - i;
    System.arraycopy(theirs, j, merged, n, other.length - j);
    return new Powers(merged, n + other.length - j);
  }

  /** What is left after cancelling as much of the other as there is here. */
  Powers without(Powers other) {
    int[] rest = new int[length];
    int n = 0;
    for (int i = 0, j = 0; i < length; i += 2) {
      while (j < other.length && other.pairs[j] < pairs[i]) {
        j += 2;
      }
      int exponent =
          pairs[i + 1] - (j < other.length && other.pairs[j] == pairs[i] ? other.pairs[j + 1] : 0);
      if (exponent > 0) {
        rest[n++] = pairs[i];
        rest[n++] = exponent;
      }
    }
    return new Powers(rest, n);
  }
}
