package dev.trueodds.source.java.states;

import static java.util.Objects.requireNonNull;

import dev.trueodds.support.LongIntMap;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct value a number. Values of the first class seen are packed if they can be.
 * Twins are values that are equal, but differ in their {@link Imprint}.
 */
public final class ValueTable {
  private final LongIntMap numbers;
  private final IntSupplier nextNumber;
  private Object[] values;
  private Fingerprints.@Nullable Layout layout;
  private int size;

  private long[] imprints = new long[0];
  private final boolean separatesTwins;
  private boolean mergedTwins;

  /**
   * A table of packed values. Those that it held at first are found here by their ids there, not by
   * key.
   */
  private @Nullable ValueTable atlas;

  private int[] numberOfId = new int[0];
  private int[] idOfNumber = new int[0];

  /** A table that separates twins. The supplier hands out the numbers of new values. */
  public ValueTable(IntSupplier nextNumber) {
    this(8, true, nextNumber);
  }

  /** Reserves room for so many values. */
  public ValueTable(int expected, boolean separatesTwins, IntSupplier nextNumber) {
    this.numbers = new LongIntMap(expected);
    this.values = new Object[expected + 1];
    this.separatesTwins = separatesTwins;
    this.nextNumber = nextNumber;
  }

  /** A table that expects most of its values to be in the atlas. */
  public static ValueTable over(
      ValueTable atlas, int expected, boolean separatesTwins, IntSupplier nextNumber) {
    ValueTable table = new ValueTable(atlas.size == 0 ? expected : 8, separatesTwins, nextNumber);
    table.atlas = atlas;
    table.layout = atlas.layout;
    table.values = new Object[expected + 1];
    table.idOfNumber = new int[expected + 1];
    table.numberOfId = new int[atlas.size];
    Arrays.fill(table.numberOfId, -1);
    return table;
  }

  /** By id in the atlas, the number here or -1. The array is live. */
  public int[] numbersById() {
    return numberOfId;
  }

  /** The value's id in the atlas, or -1. */
  public int id(int number) {
    return number < idOfNumber.length ? idOfNumber[number] - 1 : -1;
  }

  public int numberOfId(int id) {
    if (numberOfId[id] < 0) {
      int number = store(requireNonNull(atlas).values[id]);
      idOfNumber =
          number < idOfNumber.length ? idOfNumber : Arrays.copyOf(idOfNumber, values.length);
      idOfNumber[number] = id + 1;
      numberOfId[id] = number;
    }
    return numberOfId[id];
  }

  private int idOfKey(long key) {
    int id = atlas == null || key < 0 ? -1 : atlas.numbers.get(key);
    return id < numberOfId.length ? id : -1;
  }

  public boolean packs(Object value) {
    return key(value) >= 0;
  }

  public boolean mergedTwins() {
    return mergedTwins;
  }

  /** The imprint that the value had when it was added. */
  public long imprint(int number) {
    return number < imprints.length ? imprints[number] : Imprint.FROZEN;
  }

  public int size() {
    return size;
  }

  /** The value with this number, or null if the number is not one of this table's. */
  public @Nullable Object find(int number) {
    return number < values.length ? values[number] : null;
  }

  public int numberOf(Object value) {
    long key = key(value);
    int id = idOfKey(key);
    int number = id >= 0 ? numberOfId(id) : key >= 0 ? numbers.get(key) : -1;
    return number >= 0 ? number : search(key, value, true);
  }

  /** The value's number, or -1 if it has none. */
  public int lookUp(Object value) {
    long key = key(value);
    int id = idOfKey(key);
    return id >= 0 ? numberOfId[id] : key >= 0 ? numbers.get(key) : search(key, value, false);
  }

  private int search(long first, Object value, boolean adding) {
    long key = first;
    // A hashed key that is taken by another value moves on to the next negative key.
    for (; key < 0; key = (key + 1) | Long.MIN_VALUE) {
      int number = numbers.get(key);
      if (number < 0) {
        break;
      }
      if (value.equals(values[number])) {
        boolean twin = imprint(number) != Imprint.FROZEN && imprint(number) != Imprint.of(value);
        if (!twin || !separatesTwins) {
          mergedTwins |= twin;
          return number;
        }
      }
    }
    return adding ? add(key, value) : -1;
  }

  /** Non-negative if the value is packed, and so immutable. */
  private long key(Object value) {
    long packed = layout != null && value.getClass() == layout.type ? layout.pack(value) : -1;
    return packed >= 0 ? packed : unpackedKey(value);
  }

  private long unpackedKey(Object value) {
    if (layout == null) {
      layout = Fingerprints.layout(value.getClass());
      return key(value);
    }
    long hash = Fingerprints.hash(value);
    return Fingerprints.mix(separatesTwins ? Imprint.of(value) : 0, hash) | Long.MIN_VALUE;
  }

  /** Whether the value is known to be small and immutable. */
  public boolean isPlain(Object value) {
    return layout != null && value.getClass() == layout.type && layout.packs();
  }

  private int store(Object value) {
    int number = nextNumber.getAsInt();
    if (number >= values.length) {
      values = Arrays.copyOf(values, 2 * number);
    }
    values[number] = value;
    size++;
    return number;
  }

  private int add(long key, Object value) {
    int number = store(value);
    long imprint = isPlain(value) ? Imprint.FROZEN : Imprint.of(value);
    if (imprint != Imprint.FROZEN) {
      imprints = number < imprints.length ? imprints : Arrays.copyOf(imprints, values.length);
      imprints[number] = imprint;
    }
    numbers.put(key, number);
    return number;
  }
}
