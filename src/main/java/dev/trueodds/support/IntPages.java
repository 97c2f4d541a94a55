package dev.trueodds.support;

import java.util.Arrays;

/** A very long list of {@code int}. It grows by pages, so it never holds two copies of itself. */
public final class IntPages {
  private static final int SHIFT = 14;
  private static final int MASK = (1 << SHIFT) - 1;

  private int[][] pages = new int[4][];
  private int size;

  public int size() {
    return size;
  }

  public int get(int index) {
    return pages[index >>> SHIFT][index & MASK];
  }

  public void add(int value) {
    if ((size & MASK) == 0) {
      addPage();
    }
    pages[size >>> SHIFT][size++ & MASK] = value;
  }

  public void clear() {
    pages = new int[4][];
    size = 0;
  }

  private void addPage() {
    int page = size >>> SHIFT;
    pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
    pages[page] = new int[MASK + 1];
  }
}
