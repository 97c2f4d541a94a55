package dev.trueodds.source.prism;

import dev.trueodds.equations.Coefficients;
import org.jspecify.annotations.Nullable;

/**
 * What one command does, remembered by the bits of the state that it reads. Most commands read few,
 * so their expressions are seldom worked out. A new entry drives out the one in its place.
 */
final class Firings {
  private static final int MOST_ENTRIES = 4096;

  private final Rule rule;
  private final Coefficients coefficients;
  private final int[] values;
  private final long[] read;
  private final boolean hasFixedWeights;
  private int @Nullable [] weights;

  private long[] keys;
  private Firing[] entries = new Firing[4];
  private int misses;

  /** The branches are left until the command is taken, since only then is an error in them one. */
  static final class Firing {
    private static final Firing DISABLED = new Firing();

    private Rule.@Nullable Branches branches;
  }

  /** The {@code values} are scratch, with room for every variable. */
  Firings(Rule rule, int words, Coefficients coefficients, int[] values) {
    this.rule = rule;
    this.coefficients = coefficients;
    this.values = values;
    hasFixedWeights = rule.hasFixedWeights();
    keys = new long[entries.length * words];
    read = new long[words];
    for (Variable variable : rule.reads) {
      read[variable.word()] |= variable.mask() << variable.shift();
    }
  }

  /** Null if the guard is false. */
  @Nullable Firing in(long[] state) {
    long hash = 0;
    for (int word = 0; word < read.length; word++) {
      hash = (hash ^ (hash >>> 32) ^ (state[word] & read[word])) * 0x9E3779B97F4A7C15L;
    }
    int slot = (int) (hash >>> Long.numberOfLeadingZeros(entries.length - 1));
    long difference = 0;
    for (int word = 0; word < read.length; word++) {
      difference |= keys[slot * read.length + word] ^ (state[word] & read[word]);
    }
    Firing firing = difference == 0 && entries[slot] != null ? entries[slot] : learn(state, slot);
    return firing == Firing.DISABLED ? null : firing;
  }

  private Firing learn(long[] state, int slot) {
    Firing firing = rule.guard.holds(unpacked(state)) ? new Firing() : Firing.DISABLED;
    if (entries.length < MOST_ENTRIES && ++misses > entries.length) {
      entries = new Firing[4 * entries.length];
      keys = new long[entries.length * read.length];
      misses = 0;
    } else {
      entries[slot] = firing;
      for (int word = 0; word < read.length; word++) {
        keys[slot * read.length + word] = state[word] & read[word];
      }
    }
    return firing;
  }

  Rule.Branches branches(Firing firing, long[] state) {
    Rule.Branches known = firing.branches;
    return known != null ? known : fire(firing, unpacked(state));
  }

  private Rule.Branches fire(Firing firing, int[] state) {
    weights = weights != null && hasFixedWeights ? weights : rule.weights(state, coefficients);
    firing.branches = rule.fire(state, weights);
    return firing.branches;
  }

  private int[] unpacked(long[] state) {
    for (Variable variable : rule.reads) {
      values[variable.index()] = variable.unpack(state[variable.word()]);
    }
    return values;
  }
}
