package dev.trueodds.source.java.states;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Packs a record of {@code int} and {@code boolean} fields into 63 bits. */
final class Packer {

  private final Field[] fields;
  private final boolean[] isFlag;

  /** The bits for each number. */
  private final int bits;

  private Packer(Field[] fields, boolean[] isFlag, int bits) {
    this.fields = fields;
    this.isFlag = isFlag;
    this.bits = bits;
  }

  /** Null unless there is room for every field. The fields must be accessible. */
  static @Nullable Packer of(Field[] fields) {
    boolean[] isFlag = new boolean[fields.length];
    int flags = 0;
    for (int i = 0; i < fields.length; i++) {
      isFlag[i] = fields[i].getType() == boolean.class;
      flags += isFlag[i] ? 1 : 0;
      if (!isFlag[i] && fields[i].getType() != int.class) {
        return null;
      }
    }
    int bits = Math.min(32, (63 - flags) / Math.max(1, fields.length - flags));
    return bits > 0 ? new Packer(fields, isFlag, bits) : null;
  }

  /** Returns the packed value, or a negative number if a field does not fit. */
  long pack(Object record) {
    long key = 0;
    try {
      for (int i = 0; i < fields.length; i++) {
        key =
            isFlag[i]
                ? withFlag(key, fields[i].getBoolean(record))
                : withNumber(bits, key, fields[i].getInt(record));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return key;
  }

  // In both of these, a key that has turned negative stays so.
  private static long withFlag(long key, boolean flag) {
    return (key << 1) | (flag ? 1 : 0) | (key >> 63);
  }

  /** Small numbers of either sign take the low bits: 0, -1, 1, -2, ... */
  static long withNumber(int bits, long key, int number) {
    long folded = ((long) number << 1) ^ (number >> 31);
    return (key << bits) | folded | ((key | -(folded >>> bits)) >> 63);
  }
}
