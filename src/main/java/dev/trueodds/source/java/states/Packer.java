package dev.trueodds.source.java.states;

import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.Packable;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a value as a few words, so that two values have the same words only if they have the same
 * parts. A part is the index of its kind and then its numbers, each in Elias's gamma code, which
 * takes 1 bit for 0 and 19 for 300. No code crosses a word, so no word is 0, and the first bit is
 * 0.
 */
final class Packer implements Packable.Sink {
  static final int MOST_WORDS = 32;

  /** A number that has no shorter code is this one, and then its four quarters. */
  static final long ESCAPE = (1L << 32) - 1;

  private static final Class<?> SHORT_LIST = List.of(1).getClass();
  private static final Class<?> LONG_LIST = List.of(1, 2, 3).getClass();

  /**
   * The kinds of parts, in the order in which they were met. Packers whose words are compared share
   * them.
   */
  static final class Kinds {
    private volatile Class<?>[] known = {};

    int indexOf(Class<?> kind) {
      Class<?>[] all = known;
      for (int i = 0; i < all.length; i++) {
        if (all[i] == kind) {
          return i;
        }
      }
      return learn(kind);
    }

    private synchronized int learn(Class<?> kind) {
      if (!Arrays.asList(known).contains(kind)) {
        Class<?>[] more = Arrays.copyOf(known, known.length + 1);
        more[known.length] = kind;
        known = more;
      }
      return indexOf(kind);
    }

    Class<?> get(int index) {
      return known[index];
    }
  }

  final Kinds kinds;
  final long[] words = new long[MOST_WORDS + 1];

  /** How many words the last value has, and whether none of its parts can change. */
  int length;

  boolean frozen;

  private long word;
  private int free;

  /** The last record that was packed whole, and its first word before its fields. */
  private Class<?> usual = Void.class;

  private long usualWord;
  private int usualFree;

  /** The code of the commonest kind of item, once it has been met. */
  private int integerCode;

  Packer(Kinds kinds) {
    this.kinds = kinds;
  }

  /** Returns false if the value is too long, or has a part that cannot be packed. */
  boolean pack(Object value) {
    length = 0;
    frozen = true;
    if (value.getClass() == usual) {
      word = usualWord;
      free = usualFree;
      ((Packable) value).trueodds$pack(this);
    } else {
      packUnusual(value);
    }
    words[length] = word;
    return ++length <= MOST_WORDS;
  }

  private void packUnusual(Object value) {
    word = 0;
    free = Long.SIZE - 1;
    if (value instanceof Packable packable) {
      kind(value.getClass());
      usual = value.getClass();
      usualWord = word;
      usualFree = free;
      packable.trueodds$pack(this);
    } else {
      add(value);
    }
  }

  private void code(long positive) {
    int bits = 127 - 2 * Long.numberOfLeadingZeros(positive);
    if (bits > free) {
      words[length] = word;
      length = Math.min(MOST_WORDS, length + 1);
      word = 0;
      free = Long.SIZE;
    }
    free -= bits;
    word |= positive << free;
  }

  private void kind(Class<?> kind) {
    code(kinds.indexOf(kind) + 1L);
  }

  /** Small numbers of either sign come first: 0, -1, 1, -2, ... */
  @Override
  public void add(long number) {
    long folded = (number << 1) ^ (number >> 63);
    if (folded >= 0 && folded < ESCAPE - 1) {
      code(folded + 1);
    } else {
      addWide(number);
    }
  }

  private void addWide(long number) {
    code(ESCAPE);
    for (int shift = 48; shift >= 0; shift -= 16) {
      code(((number >>> shift) & 0xFFFF) + 1);
    }
  }

  @Override
  public void add(@Nullable Object value) {
    if (value instanceof Integer number) {
      integerCode = integerCode > 0 ? integerCode : kinds.indexOf(Integer.class) + 1;
      code(integerCode);
      add((long) number.intValue());
    } else if (length < MOST_WORDS) {
      addOther(value);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The code never leaves this run.
  private void addOther(@Nullable Object value) {
    Class<?> type =
        value == null
            ? Void.class
            : value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    if (type.getClassLoader() == null && value instanceof List<?> list) {
      frozen &= type == SHORT_LIST || type == LONG_LIST;
      kind(List.class);
      add(list.size());
      for (Iterator<?> items = list.iterator(); items.hasNext() && length < MOST_WORDS; ) {
        add(items.next());
      }
      return;
    }
    kind(type);
    if (value instanceof Enum<?> constant) {
      add(constant.ordinal());
    } else if (value instanceof Packable packable) {
      InputReads.readWhole(value);
      packable.trueodds$pack(this);
    } else if (value instanceof Long || value instanceof Short || value instanceof Byte) {
      add(((Number) value).longValue());
    } else if (value instanceof Boolean flag) {
      add(flag ? 1 : 0);
    } else if (value instanceof Character letter) {
      add((long) letter.charValue());
    } else if (value instanceof String text) {
      add(text.length());
      for (int i = 0; i < text.length() && length < MOST_WORDS; i++) {
        add((long) text.charAt(i));
      }
    } else if (value != null && type.isArray() && type != double[].class && type != float[].class) {
      addArray(value);
    } else if (value != null) {
      length = MOST_WORDS;
    }
  }

  private void addArray(Object array) {
    frozen = false;
    int count = Array.getLength(array);
    add(count);
    for (int i = 0; i < count && length < MOST_WORDS; i++) {
      if (array instanceof Object[] objects) {
        add(objects[i]);
      } else if (array instanceof boolean[] flags) {
        add(flags[i] ? 1 : 0);
      } else {
        add(
            array instanceof int[] numbers
                ? numbers[i]
                : array instanceof long[] masks ? masks[i] : Array.getLong(array, i));
      }
    }
  }
}
