package dev.trueodds.solve.exact;

import java.util.Arrays;

/**
 * The least common denominator of some terms {@code weight * value}, and what each lacks of it.
 * Exponents are held by their place in one list of atoms, which is mostly that of every value.
 */
final class CommonDenominator {
  private int[] atoms = Powers.ONE.atoms;

  /** By atom, its place in the list. Stale entries are told by looking there. */
  private int[] places = new int[0];

  private int[] common = Powers.ONE.exponents;

  /** By place, the exponents of one term. */
  private int[] own = new int[0];

  /** Finds the denominator of the first {@code count} terms, whose atoms are below the limit. */
  Powers of(Factored[] weights, Factored[] values, int count, int atomLimit) {
    if (places.length < atomLimit) {
      places = new int[2 * atomLimit];
      own = new int[places.length];
    }
    Powers widest = values[0].denominator;
    for (int i = 1; i < count; i++) {
      widest = values[i].denominator.count() > widest.count() ? values[i].denominator : widest;
    }
    list(widest.atoms);
    for (int i = 0; i < count; i++) {
      include(weights[i].denominator);
      include(values[i].denominator);
    }
    common = new int[atoms.length];
    for (int i = 0; i < count; i++) {
      load(weights[i].denominator, values[i].denominator);
      for (int place = 0; place < common.length; place++) {
        common[place] = Math.max(common[place], own[place]);
      }
    }
    return new Powers(atoms, common);
  }

  /** By place, the exponents that one of those terms lacks. The array is reused. */
  int[] lackedBy(Powers weight, Powers value) {
    load(weight, value);
    for (int place = 0; place < common.length; place++) {
      own[place] = common[place] - own[place];
    }
    return own;
  }

  private void list(int[] listed) {
    atoms = listed;
    for (int place = 0; place < listed.length; place++) {
      places[listed[place]] = place;
    }
  }

  private void include(Powers powers) {
    if (Arrays.equals(powers.atoms, atoms)) {
      return;
    }
    for (int atom : powers.atoms) {
      if (places[atom] >= atoms.length || atoms[places[atom]] != atom) {
        list(new Powers(atoms, new int[atoms.length]).lcm(powers).atoms);
        return;
      }
    }
  }

  private void load(Powers weight, Powers value) {
    if (value.count() == atoms.length) {
      System.arraycopy(value.exponents, 0, own, 0, atoms.length);
    } else {
      Arrays.fill(own, 0, atoms.length, 0);
      add(value);
    }
    add(weight);
  }

  private void add(Powers powers) {
    for (int i = 0; i < powers.atoms.length; i++) {
      int place = places[powers.atoms[i]];
      own[place] = Math.addExact(own[place], powers.exponents[i]);
    }
  }
}
