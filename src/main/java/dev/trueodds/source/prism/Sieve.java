package dev.trueodds.source.prism;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rules out most commands in a state, with one table look-up for each variable that guards test.
 */
final class Sieve {
  private static final int MAX_VALUES = 256;

  /** A bit for each command. */
  private final long[] all;

  /** For each tested variable: the bits that each of its values leaves, in a row. */
  private final long[][] possible;

  private final Variable[] tested;

  Sieve(List<Rule> rules, List<Variable> variables) {
    int count = rules.size();
    BitSet bits = new BitSet();
    bits.set(0, count);
    all = bits.toLongArray();

    Map<Variable, long[]> tables = new LinkedHashMap<>();
    for (int rule = 0; rule < count; rule++) {
      for (Term.Clause clause : rules.get(rule).guard.needs()) {
        Variable variable = variables.get(clause.variable());
        if ((long) variable.high() - variable.low() < MAX_VALUES) {
          long[] table = tables.computeIfAbsent(variable, this::allPossible);
          for (int at = 0; at <= variable.high() - variable.low(); at++) {
            if (!clause.allows().test(variable.low() + at)) {
              table[at * all.length + rule / Long.SIZE] &= ~(1L << rule);
            }
          }
        }
      }
    }
    tested = tables.keySet().toArray(new Variable[0]);
    possible = tables.values().toArray(new long[0][]);
  }

  private long[] allPossible(Variable variable) {
    long[] table = new long[(variable.high() - variable.low() + 1) * all.length];
    Arrays.setAll(table, at -> all[at % all.length]);
    return table;
  }

  /** A set of commands for {@link #sift} to write. */
  long[] newSet() {
    return new long[all.length];
  }

  /** Finds the commands whose guards may be true in a state. */
  void sift(long[] state, long[] left) {
    for (int word = 0; word < all.length; word++) {
      long bits = all[word];
      for (int i = 0; i < tested.length; i++) {
        bits &=
            possible[i][
                (tested[i].unpack(state[tested[i].word()]) - tested[i].low()) * all.length + word];
      }
      left[word] = bits;
    }
  }

  /** The first command of a set from this one on, or MAX_VALUE. */
  static int next(long[] left, int from) {
    long mask = -1L << from;
    for (int word = from / Long.SIZE; word < left.length; word++, mask = -1) {
      if ((left[word] & mask) != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(left[word] & mask);
      }
    }
    return Integer.MAX_VALUE;
  }
}
