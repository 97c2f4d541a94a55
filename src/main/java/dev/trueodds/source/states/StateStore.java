package dev.trueodds.source.states;

import java.util.Arrays;

/**
 * Numbers the distinct states, each of which is a few words. One thread at a time may add states,
 * while others read or look up those that they have been told of, unless a longer state is added. A
 * state that is shorter than the others must not have a word of 0 before its last.
 */
public final class StateStore {
  private int words;

  /** Open addressing by the top bits of a hash. An entry is those 32 bits, and a number + 1. */
  private volatile long[] table;

  private volatile long[] packed;
  private int size;

  /** With room for about so many states of so many words. */
  public StateStore(int words, int expected) {
    this.words = words;
    table = new long[4 * Integer.highestOneBit(Math.max(expected, 4))];
    packed = new long[Math.max(expected, 4) * words];
  }

  public int size() {
    return size;
  }

  /** The length of the longest state. */
  public int words() {
    return words;
  }

  /** Of the state that starts at an offset. Words of 0 at its end do not count. */
  public static int hash(long[] states, int at, int length) {
    long rest = 0;
    for (int word = length - 1; word > 0; word--) {
      rest = mix(rest ^ states[at + word]);
    }
    return (int) ((mix(rest ^ states[at]) * 0xD6E8FEB86659FD93L) >>> 32);
  }

  private static long mix(long word) {
    long mixed = word * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 32);
  }

  private static int slot(long[] entries, int hash) {
    return hash >>> Integer.numberOfLeadingZeros(entries.length - 1);
  }

  /**
   * Reads the entry of each hash, and returns something of them all. These reads do not wait for
   * each other, so the memory serves many at once, and the look-ups that follow find them cached.
   */
  public long prefetch(int[] hashes, int from, int to) {
    long[] entries = table;
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += entries[slot(entries, hashes[i])];
    }
    return sum;
  }

  /** A state's number if that is below {@code known}; otherwise the complement of a free slot. */
  public int find(long[] states, int at, int length, int hash, int known) {
    long[] entries = table;
    int slot = slot(entries, hash);
    for (long entry = entries[slot]; entry != 0; entry = entries[slot]) {
      int number = (int) entry - 1;
      if ((int) (entry >>> 32) == hash
          && number >= 0
          && number < known
          && ((words == length && length == 1)
              ? packed[number] == states[at]
              : is(number, states, at, length))) {
        return number;
      }
      slot = (slot + 1) & (entries.length - 1);
    }
    return ~slot;
  }

  private boolean is(int number, long[] states, int at, int length) {
    long[] all = packed;
    if (length > words) {
      return false;
    }
    long difference = length < words ? all[number * words + length] : 0;
    for (int word = 0; word < length; word++) {
      difference |= all[number * words + word] ^ states[at + word];
    }
    return difference == 0;
  }

  /** A new state gets the next number. */
  public int numberOf(long[] states, int at, int length, int hash) {
    int found = find(states, at, length, hash, size);
    return found >= 0 ? found : add(states, at, length, hash, ~found);
  }

  private int add(long[] states, int at, int length, int hash, int slot) {
    if (length > words) {
      widen(length);
    }
    if ((size + 1L) * words > packed.length) {
      packed = Arrays.copyOf(packed, Math.multiplyExact(2 * words, size + 1));
    }
    long[] all = packed;
    all[size * words] = states[at];
    for (int word = 1; word < words; word++) {
      all[size * words + word] = word < length ? states[at + word] : 0;
    }
    table[slot] = ((long) hash << 32) | ++size;
    if (size > table.length / 8 * 5) {
      grow();
    }
    return size - 1;
  }

  private void widen(int length) {
    long[] wider = new long[Math.multiplyExact(length, packed.length / words)];
    for (int number = 0; number < size; number++) {
      System.arraycopy(packed, number * words, wider, number * length, words);
    }
    packed = wider;
    words = length;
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

  /** Forgets every state, in time that follows their count. */
  public void clear() {
    if (table.length > 64 * (size + 4)) {
      table = new long[8 * Integer.highestOneBit(size + 4)];
    } else {
      Arrays.fill(table, 0);
    }
    size = 0;
  }

  /** Frees the table. No state can be looked up or added afterwards. */
  public void close() {
    table = new long[0];
  }

  public long word(int number, int index) {
    return packed[number * words + index];
  }

  public void read(int number, long[] state) {
    long[] all = packed;
    state[0] = all[number * words];
    for (int word = 1; word < words; word++) {
      state[word] = all[number * words + word];
    }
  }
}
