package dev.trueodds.source.prism;

import dev.trueodds.support.UserText;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Numbers the distinct states, each of which is a few words. One thread at a time may add states,
 * while others read or look up those that they have been told of.
 */
final class PackedStates {
  final int words;
  private final Variable[] variables;

  /** Open addressing by the top bits of a hash. An entry is those 32 bits, and a number + 1. */
  private volatile long[] table = new long[64];

  private volatile long[] packed = new long[64];
  private int size;

  PackedStates(List<Variable> variables, int words) {
    this.variables = variables.toArray(new Variable[0]);
    this.words = words;
  }

  int size() {
    return size;
  }

  /** Of the state that starts at an offset. */
  int hash(long[] states, int at) {
    long hash = 0;
    for (int word = 0; word < words; word++) {
      hash = (hash ^ states[at + word]) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    return (int) ((hash * 0xD6E8FEB86659FD93L) >>> 32);
  }

  private static int slot(long[] entries, int hash) {
    return hash >>> Integer.numberOfLeadingZeros(entries.length - 1);
  }

  /**
   * Reads the entry of each hash, and returns something of them all. These reads do not wait for
   * each other, so the memory serves many at once, and the look-ups that follow find them cached.
   */
  long prefetch(int[] hashes, int from, int to) {
    long[] entries = table;
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += entries[slot(entries, hashes[i])];
    }
    return sum;
  }

  /** A state's number if that is below {@code known}; otherwise the complement of a free slot. */
  int find(long[] states, int at, int hash, int known) {
    long[] entries = table;
    int slot = slot(entries, hash);
    for (long entry = entries[slot]; entry != 0; entry = entries[slot]) {
      int number = (int) entry - 1;
      if ((int) (entry >>> 32) == hash
          && Integer.compareUnsigned(number, known) < 0
          && is(number, states, at)) {
        return number;
      }
      slot = (slot + 1) & (entries.length - 1);
    }
    return ~slot;
  }

  private boolean is(int number, long[] states, int at) {
    long[] all = packed;
    long difference = 0;
    for (int word = 0; word < words; word++) {
      difference |= all[number * words + word] ^ states[at + word];
    }
    return difference == 0;
  }

  int numberOf(long[] states, int at, int hash) {
    int found = find(states, at, hash, size);
    if (found >= 0) {
      return found;
    }
    if ((size + 1L) * words > packed.length) {
      packed = Arrays.copyOf(packed, Math.multiplyExact(2 * words, size + 1));
    }
    long[] all = packed;
    for (int word = 0; word < words; word++) {
      all[size * words + word] = states[at + word];
    }
    table[~found] = ((long) hash << 32) | ++size;
    if (size > table.length / 8 * 5) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] larger = new long[2 * table.length];
    for (long entry : table) {
      if (entry != 0) {
        int slot = slot(larger, (int) (entry >>> 32));
        while (larger[slot] != 0) {
          slot = (slot + 1) & (larger.length - 1);
        }
        larger[slot] = entry;
      }
    }
    table = larger;
  }

  int numberOf(int[] values) {
    long[] state = new long[words];
    for (Variable variable : variables) {
      state[variable.word()] |= variable.pack(values[variable.index()]);
    }
    return numberOf(state, 0, hash(state, 0));
  }

  /** Frees the table. No state can be looked up or added afterwards. */
  void close() {
    table = new long[0];
  }

  void read(int number, long[] state) {
    long[] all = packed;
    for (int word = 0; word < words; word++) {
      state[word] = all[number * words + word];
    }
  }

  /** Unpacks only some of the variables. */
  void read(int number, Variable[] wanted, int[] values) {
    long[] all = packed;
    for (Variable variable : wanted) {
      values[variable.index()] = variable.unpack(all[number * words + variable.word()]);
    }
  }

  String name(int number) {
    int[] values = new int[variables.length];
    read(number, variables, values);
    return UserText.escape(
        Arrays.stream(variables)
            .map(variable -> variable.show(values[variable.index()]))
            .collect(Collectors.joining(", ", "(", ")")),
        400);
  }

  Map<String, Long> fields(int number) {
    Map<String, Long> fields = new LinkedHashMap<>();
    int[] values = new int[variables.length];
    read(number, variables, values);
    for (Variable variable : variables) {
      fields.put(variable.name(), (long) values[variable.index()]);
    }
    return fields;
  }
}
