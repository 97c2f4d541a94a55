package dev.trueodds.support;

import java.util.Arrays;

/** A growable list of {@code int}. */
public final class IntList {
  private int[] items;
  private int size;

  public IntList() {
    this(8);
  }

  /** The capacity must be positive. */
  public IntList(int capacity) {
    items = new int[capacity];
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return items[index];
  }

  public void set(int index, int value) {
    items[index] = value;
  }

  public void add(int value) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size * 2);
    }
    items[size++] = value;
  }

  public int removeLast() {
    return items[--size];
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** The place of a value in a rising list. */
  public int indexOfRising(int value) {
    return Arrays.binarySearch(items, 0, size, value);
  }

  public int[] toArray() {
    return Arrays.copyOf(items, size);
  }
}
