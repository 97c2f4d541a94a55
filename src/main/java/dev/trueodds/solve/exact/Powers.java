package dev.trueodds.solve.exact;

import java.util.Arrays;

/**
 * A positive integer as a product of powers of the atoms of a {@link FactorBase}. The atoms are in
 * rising order and the exponents positive. Neighbouring values mostly share one array of atoms.
 */
final class Powers {
  static final Powers ONE = new Powers(new int[0], new int[0]);

  // Read by the inner loops of CommonDenominator, and never written.
  final int[] atoms;
  final int[] exponents;

  Powers(int[] atoms, int[] exponents) {
    this.atoms = atoms;
    this.exponents = exponents;
  }

  static Powers of(int atom, int exponent) {
    return exponent == 0 ? ONE : new Powers(new int[] {atom}, new int[] {exponent});
  }

  int count() {
    return atoms.length;
  }

  int atom(int index) {
    return atoms[index];
  }

  int exponent(int index) {
    return exponents[index];
  }

  Powers times(Powers other) {
    return count() == 0 ? other : other.count() == 0 ? this : merge(other, false);
  }

  /** The least multiple of both that shows in the exponents: their maximum. */
  Powers lcm(Powers other) {
    return count() == 0 ? other : other.count() == 0 || other == this ? this : merge(other, true);
  }

  private Powers merge(Powers other, boolean maximum) {
    int[] mergedAtoms = new int[count() + other.count()];
    int[] merged = new int[mergedAtoms.length];
    int n = 0;
    for (int i = 0, j = 0; i < count() || j < other.count(); n++) {
      int mine = i < count() ? atoms[i] : Integer.MAX_VALUE;
      int theirs = j < other.count() ? other.atoms[j] : Integer.MAX_VALUE;
      int a = mine <= theirs ? exponents[i++] : 0;
      int b = theirs <= mine ? other.exponents[j++] : 0;
      mergedAtoms[n] = Math.min(mine, theirs);
      merged[n] = maximum ? Math.max(a, b) : Math.addExact(a, b);
    }
    return first(n, mergedAtoms, merged);
  }

  /** What is left after cancelling as much of the other as there is here. */
  Powers without(Powers other) {
    int[] restAtoms = new int[count()];
    int[] rest = new int[count()];
    int n = 0;
    for (int i = 0, j = 0; i < count(); i++) {
      while (j < other.count() && other.atoms[j] < atoms[i]) {
        j++;
      }
      int exponent =
          exponents[i] - (j < other.count() && other.atoms[j] == atoms[i] ? other.exponents[j] : 0);
      if (exponent > 0) {
        restAtoms[n] = atoms[i];
        rest[n++] = exponent;
      }
    }
    return first(n, restAtoms, rest);
  }

  /** The atoms are a subset or a superset of these, so an equal count means the same ones. */
  private Powers first(int count, int[] newAtoms, int[] newExponents) {
    return new Powers(
        count == count() ? atoms : Arrays.copyOf(newAtoms, count),
        Arrays.copyOf(newExponents, count));
  }
}
