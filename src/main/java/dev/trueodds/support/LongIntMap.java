package dev.trueodds.support;

/** An open-addressing map from {@code long} to non-negative {@code int}, at most half full. */
public final class LongIntMap {
  /** Key, then value + 1, side by side so that a look-up touches one cache line. */
  private long[] slots;

  private int shift;
  private int size;

  public LongIntMap() {
    this(8);
  }

  public LongIntMap(int expected) {
    int capacity = Integer.highestOneBit(Math.max(expected, 8)) * 4;
    slots = new long[2 * capacity];
    shift = Long.numberOfLeadingZeros(capacity - 1);
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** Returns the value, or -1. */
  public int get(long key) {
    return (int) slots[slotOf(key) + 1] - 1;
  }

  /** Adds a key that is absent. */
  public void put(long key, int value) {
    if (4L * ++size > slots.length) {
      grow();
    }
    int slot = slotOf(key);
    slots[slot] = key;
    slots[slot + 1] = value + 1L;
  }

  private int slotOf(long key) {
    long[] table = slots;
    long mixed = key * 0x9E3779B97F4A7C15L;
    int slot = (int) (((mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L) >>> shift) << 1;
    while (table[slot] != key && table[slot + 1] != 0) {
      slot = (slot + 2) & (table.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    shift--;
    for (int i = 0; i < old.length; i += 2) {
      if (old[i + 1] != 0) {
        int slot = slotOf(old[i]);
        slots[slot] = old[i];
        slots[slot + 1] = old[i + 1];
      }
    }
  }
}
