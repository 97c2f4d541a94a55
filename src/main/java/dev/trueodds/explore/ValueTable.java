package dev.trueodds.explore;

import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Gives each distinct value a number. Values of the first class seen are packed if they can be. */
final class ValueTable {
  private final KeyIndex numbers = new KeyIndex();
  private final IntSupplier nextNumber;
  private Object[] values;
  private Fingerprints.@Nullable Layout layout;
  private int size;

  /** The supplier hands out the numbers of new values. */
  ValueTable(int expected, IntSupplier nextNumber) {

    this.values = new Object[expected + 1];
    this.nextNumber = nextNumber;
  }

  int size() {
    return size;
  }

  /** The value with this number, or null if the number is not one of this table's. */
  @Nullable Object find(int number) {
    return number < values.length ? values[number] : null;
  }

  int numberOf(Object value) {
    long key = key(value);
    int number = numbers.get(key);
    // A hashed key that is taken by another value moves on to the next negative key.
    while (key < 0 && number >= 0 && !value.equals(values[number])) {
      key = (key + 1) | Long.MIN_VALUE;
      number = numbers.get(key);
    }
    return number >= 0 ? number : add(key, value);
  }

  /** Non-negative if the value is packed, and so immutable. */
  long key(Object value) {
    if (layout == null) {
      layout = Fingerprints.layout(value.getClass());
    }
    long packed = value.getClass() == layout.type ? layout.pack(value) : -1;
    return packed >= 0 ? packed : Fingerprints.mix(0, Fingerprints.hash(value)) | Long.MIN_VALUE;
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
