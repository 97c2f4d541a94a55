package dev.trueodds.source.java.replay;

import dev.trueodds.support.Watch;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * For each of some numbers, in how many ways it comes about. The counts lie side by side in one
 * array, as little-endian digits of 32 bits, and products are added to them in place.
 */
final class Ways {
  private static final long DIGIT = 0xFFFF_FFFFL;

  /** One more than the place of a key; at most half full. */
  private int[] table = new int[4];

  private int[] keys = new int[2];
  private int size;
  private int[] digits = {};

  /** The digits that each count has room for, and the most that any has. */
  private int width;

  private int longest;

  static Ways of(int key) {
    Ways one = new Ways();
    one.add(key, BigInteger.ONE);
    return one;
  }

  int size() {
    return size;
  }

  int key(int place) {
    return keys[place];
  }

  BigInteger ways(int place) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * longest);
    for (int i = longest - 1; i >= 0; i--) {
      bytes.putInt(digits[place * width + i]);
    }
    return new BigInteger(1, bytes.array());
  }

  void add(int key, BigInteger more) {
    int[] added = digitsOf(more);
    widen(added.length);
    addProduct(placeOf(key), 0, added, 0, added.length, 1);
  }

  /** Adds each of another's, under a new key and so many times. */
  void addAll(Ways other, IntUnaryOperator rekeyed, BigInteger times) {
    int[] factor = digitsOf(times);
    widen(other.longest + factor.length);
    for (int from = 0; from < other.size; from++) {
      int place = placeOf(rekeyed.applyAsInt(other.keys[from]));
      for (int i = 0; i < factor.length; i++) {
        addProduct(place, i, other.digits, from * other.width, other.longest, factor[i] & DIGIT);
      }
    }
  }

  /** Of the sum of two independent numbers. */
  Ways plus(Ways other) {
    Ways sums = new Ways();
    for (int place = 0; place < other.size(); place++) {
      int added = other.key(place);
      sums.addAll(this, key -> Math.addExact(key, added), other.ways(place));
      Watch.current().beat();
    }
    return sums;
  }

  private static int[] digitsOf(BigInteger number) {
    int[] own = new int[(number.bitLength() + 31) / 32];
    for (int i = 0; i < own.length; i++) {
      own[i] = number.shiftRight(32 * i).intValue();
    }
    return own;
  }

  /** A product of two digits, plus two more, is below 2^64. */
  private void addProduct(int place, int shift, int[] from, int start, int length, long factor) {
    int first = place * width;
    int at = first + shift;
    long carry = 0;
    for (int i = 0; i < length; i++, carry >>>= 32) {
      carry += (from[start + i] & DIGIT) * factor + (digits[at] & DIGIT);
      digits[at++] = (int) carry;
    }
    for (; carry != 0; carry >>>= 32) {
      carry += digits[at] & DIGIT;
      digits[at++] = (int) carry;
    }
    while (at - first > longest && digits[at - 1] == 0) {
      at--;
    }
    longest = Math.max(longest, at - first);
  }

  /** One digit more than any count or term has holds the sum of a count and under 2^31 terms. */
  private void widen(int term) {
    int needed = Math.max(longest, term) + 1;
    if (needed > width) {
      int[] wider = new int[room(needed)];
      for (int place = 0; place < size; place++) {
        System.arraycopy(digits, place * width, wider, place * needed, width);
      }
      digits = wider;
      width = needed;
    }
  }

  /** Java refuses an array that is too long as it does any for which the heap is too small. */
  private int room(int each) {
    return (int) Math.min(Integer.MAX_VALUE, (long) keys.length * each);
  }

  private int placeOf(int key) {
    int slot = slotOf(key);
    return table[slot] != 0 ? table[slot] - 1 : append(key);
  }

  private int append(int key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      digits = Arrays.copyOf(digits, room(width));
      table = new int[4 * size];
      for (int place = 0; place < size; place++) {
        table[slotOf(keys[place])] = place + 1;
      }
    }
    keys[size] = key;
    table[slotOf(key)] = ++size;
    return size - 1;
  }

  private int slotOf(int key) {
    int slot = (key * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
    while (table[slot] != 0 && keys[table[slot] - 1] != key) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }
}
