package dev.trueodds.explore;

import dev.trueodds.graph.LongIntMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A map from keys to numbers that is a plain array for as long as the keys differ in few bits, as
 * those of a grid of counters do. Neighbouring states then sit in neighbouring slots, which a hash
 * table cannot offer. Once the array would be too sparse, it becomes a hash table for good.
 */
final class KeyIndex {
  private static final int FREE_BITS = 12;
  private static final int SPARE_BITS = 6;
  private static final int MAX_BITS = 24;

  /** Every key so far equals {@code base} outside {@code varying}. */
  private long base;

  private long varying;

  /** Each run of varying bits moves right by its shift, to where its mask is. */
  private int[] shifts = {};

  private int[] masks = {};

  /** The number plus 1, or 0. */
  private int[] slots = new int[1];

  private long[] keys = new long[16];
  private int size;
  private @Nullable LongIntMap hashed;

  /** Returns the number, or -1. */
  int get(long key) {
    if (hashed != null) {
      return hashed.get(key);
    }
    return ((key ^ base) & ~varying) == 0 ? slots[slot(key)] - 1 : -1;
  }

  private int slot(long key) {
    int slot = 0;
    for (int run = 0; run < shifts.length; run++) {
      slot |= (int) (key >>> shifts[run]) & masks[run];
    }
    return slot;
  }

  /** Adds a key that is absent. */
  void put(long key, int number) {
    base = size == 0 ? key : base;
    if (hashed == null && ((key ^ base) & ~varying) != 0) {
      widen(varying | (key ^ base));
    }
    if (hashed != null) {
      hashed.put(key, number);
      return;
    }
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
    }
    keys[size++] = key;
    slots[slot(key)] = number + 1;
  }

  private void widen(long wider) {
    int[] numbers = new int[size];
    for (int i = 0; i < size; i++) {
      numbers[i] = get(keys[i]);
    }
    int bits = Long.bitCount(wider);
    if (bits
        > Math.min(
            MAX_BITS, Math.max(FREE_BITS, 32 - Integer.numberOfLeadingZeros(size) + SPARE_BITS))) {
      LongIntMap table = new LongIntMap(size);
      for (int i = 0; i < size; i++) {
        table.put(keys[i], numbers[i]);
      }
      hashed = table;
      slots = new int[0];
      keys = new long[0];
      return;
    }
    varying = wider;
    shifts = new int[Long.bitCount(wider & ~(wider << 1))];
    masks = new int[shifts.length];
    for (int run = 0, from = 0, to = 0; run < shifts.length; run++) {
      from += Long.numberOfTrailingZeros(wider >>> from);
      int length = Long.numberOfTrailingZeros(~(wider >>> from));
      shifts[run] = from - to;
      masks[run] = ((1 << length) - 1) << to;
      from += length;
      to += length;
    }
    slots = new int[1 << bits];
    for (int i = 0; i < size; i++) {
      slots[slot(keys[i])] = numbers[i] + 1;
    }
  }
}
