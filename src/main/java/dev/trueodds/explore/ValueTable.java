package dev.trueodds.explore;

import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Gives each distinct value a number. Values of the first class seen are packed if they can be. */
final class ValueTable {
  private final KeyIndex numbers;
  private final IntSupplier nextNumber;
  private Object[] values;
  private Fingerprints.@Nullable Layout layout;
  private int size;

  /** The supplier hands out the numbers of new values. */
  ValueTable(IntSupplier nextNumber) {
    this(8, 0, nextNumber);
  }

  /** Reserves room for so many values, and for keys that differ as {@link #varyingBits} told. */
  ValueTable(int expected, long varyingBits, IntSupplier nextNumber) {
    this.numbers = new KeyIndex(varyingBits);

    this.values = new Object[expected + 1];
    this.nextNumber = nextNumber;
  }

  int size() {
    return size;
  }

  long varyingBits() {
    return numbers.varying();
  }

  /** The value with this number, or null if the number is not one of this table's. */
  @Nullable Object find(int number) {
    return number < values.length ? values[number] : null;
  }

  int numberOf(Object value) {
    long key = key(value);
    int number = key >= 0 ? numbers.get(key) : -1;
    return number >= 0 ? number : findOrAdd(key, value);
  }

  private int findOrAdd(long first, Object value) {
    long key = first;
    // A hashed key that is taken by another value moves on to the next negative key.
    for (; key < 0; key = (key + 1) | Long.MIN_VALUE) {
      int number = numbers.get(key);
      if (number < 0) {
        break;
      }
      if (value.equals(values[number])) {
        return number;
      }
    }
    return add(key, value);
  }

  /** Non-negative if the value is packed, and so immutable. */
  long key(Object value) {
    long packed = layout != null && value.getClass() == layout.type ? layout.pack(value) : -1;
    return packed >= 0 ? packed : unpackedKey(value);
  }

  private long unpackedKey(Object value) {
    if (layout == null) {
      layout = Fingerprints.layout(value.getClass());
      return key(value);
    }
    return Fingerprints.mix(0, Fingerprints.hash(value)) | Long.MIN_VALUE;
  }

  /** Whether the value is known to be small and immutable. */
  boolean isPlain(Object value) {
    return layout != null && value.getClass() == layout.type && layout.packs();
  }

  private int add(long key, Object value) {
    int number = nextNumber.getAsInt();
    if (number >= values.length) {
      values = Arrays.copyOf(values, 2 * number);
    }
    values[number] = value;
    numbers.put(key, number);
    size++;
    return number;
  }
}
