package dev.trueodds.support;

/**
 * A set of indices that gives them up least first, as the columns of a row in an elimination. Two
 * levels of bits let it cross 4,096 absent indices in a step.
 */
public final class IndexQueue {
  private final long[] words;

  /** A bit for each word that is not 0. */
  private final long[] blocks;

  /** No block before this one holds an index. */
  private int firstBlock = Integer.MAX_VALUE;

  private int size;

  public IndexQueue(int bound) {
    words = new long[(bound >> 6) + 1];
    blocks = new long[(bound >> 12) + 1];
  }

  public int size() {
    return size;
  }

  public void add(int index) {
    if ((words[index >> 6] & (1L << index)) == 0) {
      words[index >> 6] |= 1L << index;
      blocks[index >> 12] |= 1L << (index >> 6);
      firstBlock = Math.min(firstBlock, index >> 12);
      size++;
    }
  }

  /** Removes the least index and returns it, if it is below the limit; else returns -1. */
  public int takeBelow(int limit) {
    if (size == 0) {
      return -1;
    }
    while (blocks[firstBlock] == 0) {
      firstBlock++;
    }
    int word = (firstBlock << 6) + Long.numberOfTrailingZeros(blocks[firstBlock]);
    int index = (word << 6) + Long.numberOfTrailingZeros(words[word]);
    if (index >= limit) {
      return -1;
    }
    words[word] &= words[word] - 1;
    if (words[word] == 0) {
      blocks[firstBlock] &= blocks[firstBlock] - 1;
    }
    firstBlock = --size == 0 ? Integer.MAX_VALUE : firstBlock;
    return index;
  }
}
