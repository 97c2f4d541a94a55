package dev.trueodds.source.java.states;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.states.StateStore;
import dev.trueodds.support.IntList;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct value a number. A value is known by its packed words, or failing that by a
 * hash and its own {@code equals}. Twins are values that are equal, but differ in their {@link
 * Imprint}.
 */
public final class ValueTable {
  /** In place of a value of which only the words are kept. */
  private static final Object FORGOTTEN = new Object();

  private final Packer packer;
  private final StateStore keys;

  /** For each key, its value's number. They rise. */
  private final IntList numbers;

  private final IntSupplier nextNumber;

  /** Other threads may read those that they have been told of. */
  private volatile Object[] values;

  private volatile long[] imprints = new long[0];

  private int size;
  private final boolean separatesTwins;
  private boolean mergedTwins;
  private boolean hasHashed;
  private Class<?> plainType = Integer.class;

  /**
   * A table of plain values. Those that it held at first are found here by their ids there, not by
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
    this(new Packer.Kinds(), expected, separatesTwins, nextNumber);
  }

  private ValueTable(
      Packer.Kinds kinds, int expected, boolean separatesTwins, IntSupplier nextNumber) {
    packer = new Packer(kinds);
    keys = new StateStore(1, expected);
    numbers = new IntList(expected + 1);
    values = new Object[expected + 1];
    this.separatesTwins = separatesTwins;
    this.nextNumber = nextNumber;
  }

  /** A table that expects most of its values to be in the atlas. */
  public static ValueTable over(
      ValueTable atlas, int expected, boolean separatesTwins, IntSupplier nextNumber) {
    ValueTable table =
        new ValueTable(
            atlas.packer.kinds, atlas.size == 0 ? expected : 8, separatesTwins, nextNumber);
    table.atlas = atlas;
    table.values = new Object[expected + 1];
    table.idOfNumber = new int[expected + 1];
    table.numberOfId = new int[atlas.size];
    Arrays.fill(table.numberOfId, -1);
    return table;
  }

  /** An empty table, whose values this one can {@link #take}. */
  public ValueTable annex(IntSupplier itsNumbers) {
    return new ValueTable(packer.kinds, 4096, separatesTwins, itsNumbers);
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
      int number = store(requireNonNull(atlas).values[id], Imprint.FROZEN);
      idOfNumber =
          number < idOfNumber.length ? idOfNumber : Arrays.copyOf(idOfNumber, values.length);
      idOfNumber[number] = id + 1;
      numberOfId[id] = number;
    }
    return numberOfId[id];
  }

  public boolean mergedTwins() {
    return mergedTwins;
  }

  /** The imprint that the value had when it was added. */
  public long imprint(int number) {
    long[] all = imprints;
    return number < all.length ? all[number] : Imprint.FROZEN;
  }

  /** The imprint that a value has now. */
  public long imprintOf(Object value) {
    return packer.pack(value) ? packedImprint() : Imprint.of(value);
  }

  private long packedImprint() {
    long hash = 0;
    for (int word = 0; word < packer.length && !packer.frozen; word++) {
      hash = Fingerprints.mix(hash, packer.words[word]);
    }
    return packer.frozen ? Imprint.FROZEN : hash | 1;
  }

  public int size() {
    return size;
  }

  public boolean has(int number) {
    Object[] all = values;
    return number < all.length && all[number] != null;
  }

  /** The value with this number; null if there is none, or if it was forgotten. */
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object find(int number) {
    Object[] all = values;
    return number < all.length && all[number] != FORGOTTEN ? all[number] : null;
  }

  /**
   * The values from one number up to another, or up to the first that is not frozen. Any thread may
   * ask.
   */
  public @Nullable Object[] frozenRun(int from, int to) {
    long[] marks = imprints;
    int end = from;
    while (end < to && (end >= marks.length || marks[end] == Imprint.FROZEN)) {
      end++;
    }
    Object[] all = values;
    return from < all.length ? Arrays.copyOfRange(all, from, end) : new Object[end - from];
  }

  /**
   * The value, or if it was forgotten or holds an array, a likeness that prints as a record would.
   */
  public @Nullable Object shown(int number) {
    Object value = find(number);
    if (!has(number)
        || (value != null
            && (imprint(number) == Imprint.FROZEN
                || !value.toString().matches("(?s).*\\[+[A-Z][^@]*@\\p{XDigit}.*")))) {
      return value;
    }
    long[] words = new long[keys.words()];
    keys.read(numbers.indexOfRising(number), words);
    return words[0] < 0 ? value : new Unpacked.Reader(packer.kinds, words).read(Object.class);
  }

  /** Lets go of a value that is packed and frozen. It can still be looked up and shown. */
  public void forget(int number) {
    if (imprint(number) == Imprint.FROZEN
        && (!hasHashed || keys.word(numbers.indexOfRising(number), 0) >= 0)) {
      values[number] = FORGOTTEN;
    }
  }

  /** Frees the index. No value can be looked up or added afterwards. */
  public void close() {
    keys.close();
  }

  public void clear() {
    for (int key = 0; key < numbers.size(); key++) {
      values[numbers.get(key)] = null;
    }
    imprints = imprints.length == 0 ? imprints : new long[0];
    numbers.truncate(0);
    keys.clear();
    size = 0;
  }

  public int numberOf(Object value) {
    return packer.pack(value) ? packedNumber(value, true) : search(value, true);
  }

  /** The value's number, or -1 if it has none. */
  public int lookUp(Object value) {
    return packer.pack(value) ? packedNumber(value, false) : search(value, false);
  }

  private int packedNumber(Object value, boolean adding) {
    int hash = StateStore.hash(packer.words, 0, packer.length);
    int id =
        atlas == null
            ? -1
            : atlas.keys.find(packer.words, 0, packer.length, hash, numberOfId.length);
    if (id >= 0) {
      return adding ? numberOfId(id) : numberOfId[id];
    }
    int key =
        adding
            ? keys.numberOf(packer.words, 0, packer.length, hash)
            : keys.find(packer.words, 0, packer.length, hash, keys.size());
    return key < 0 ? -1 : key < numbers.size() ? numbers.get(key) : add(value, packedImprint());
  }

  /** A hashed key is negative. One that is taken by another value moves on to the next. */
  private int search(Object value, boolean adding) {
    long hash = Fingerprints.hash(value);
    long[] word = {Fingerprints.mix(separatesTwins ? Imprint.of(value) : 0, hash) | Long.MIN_VALUE};
    for (; ; word[0] = (word[0] + 1) | Long.MIN_VALUE) {
      int key = keys.find(word, 0, 1, StateStore.hash(word, 0, 1), keys.size());
      if (key < 0) {
        break;
      }
      int number = numbers.get(key);
      if (value.equals(values[number])) {
        boolean twin = imprint(number) != Imprint.FROZEN && imprint(number) != Imprint.of(value);
        if (!twin || !separatesTwins) {
          mergedTwins |= twin;
          return number;
        }
      }
    }
    if (!adding) {
      return -1;
    }
    long imprint = Imprint.of(value);
    hasHashed = true;
    keys.numberOf(word, 0, 1, StateStore.hash(word, 0, 1));
    return add(value, imprint);
  }

  /** Writes the hash of each of its keys, in the order in which they were added. */
  public int[] hashes(int[] room) {
    int[] hashes = room.length < size ? new int[2 * size] : room;
    for (int key = 0; key < size; key++) {
      keys.read(key, packer.words);
      hashes[key] = StateStore.hash(packer.words, 0, keys.words());
    }
    return hashes;
  }

  /** See {@link StateStore#prefetch}. */
  public long prefetch(int[] hashes, int from, int to) {
    return keys.prefetch(hashes, from, to);
  }

  /** The number here of an {@link #annex}'s value, given by its place there and its hash. */
  public int take(ValueTable annex, int key, int hash) {
    int number = annex.numbers.get(key);
    long[] words = packer.words;
    annex.keys.read(key, words);
    if (words[0] < 0) {
      mergedTwins |= annex.mergedTwins;
      return search(annex.values[number], true);
    }
    int length = annex.keys.words();
    while (words[length - 1] == 0) {
      length--;
    }
    int own = keys.numberOf(words, 0, length, hash);
    return own < numbers.size()
        ? numbers.get(own)
        : add(annex.values[number], annex.imprint(number));
  }

  /** Whether the value is known to be a few numbers, which refer to nothing. */
  public boolean isPlain(Object value) {
    if (value.getClass() != plainType && Fingerprints.layout(value.getClass()).isPlain) {
      plainType = value.getClass();
    }
    return value.getClass() == plainType;
  }

  /** Whether the value is plain, and is known by its words. */
  public boolean packs(Object value) {
    return isPlain(value) && packer.pack(value);
  }

  /** For the key that was added last. */
  private int add(Object value, long imprint) {
    int number = store(value, imprint);
    numbers.add(number);
    return number;
  }

  private int store(Object value, long imprint) {
    int number = nextNumber.getAsInt();
    if (number >= values.length) {
      values = Arrays.copyOf(values, 2 * number);
    }
    values[number] = value;
    if (imprint != Imprint.FROZEN) {
      if (number >= imprints.length) {
        imprints = Arrays.copyOf(imprints, values.length);
      }
      imprints[number] = imprint;
    }
    size++;
    return number;
  }
}
