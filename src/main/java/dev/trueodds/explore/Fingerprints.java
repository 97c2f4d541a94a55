package dev.trueodds.explore;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * 64-bit keys for states. A record's own hash, 31 * a + b, collides dozens of times a key on a grid
 * of counters, so states are keyed by their fields instead. A non-negative key is the whole state,
 * packed; a negative one is only a hash.
 */
final class Fingerprints {
  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return new Layout(type);
        }
      };

  private Fingerprints() {}

  static Layout layout(Class<?> type) {
    return LAYOUTS.get(type);
  }

  /** A hash that agrees with {@code equals}. Refuses a value that has no value equality. */
  static long hash(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    if (value instanceof Integer || value instanceof String) {
      return value.hashCode();
    }
    if (value instanceof List<?> list) {
      long hash = 1;
      for (Object item : list) {
        hash = mix(hash, hash(item));
      }
      return hash;
    }
    return layout(value.getClass()).hash(value);
  }

  static long mix(long hash, long next) {
    long mixed = (hash + next + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /** How to read the instances of one class. */
  static final class Layout {
    final Class<?> type;

    /** A record's fields, if its equality is the one the compiler wrote. */
    private final java.lang.reflect.Field[] fields;

    private final boolean[] isFlag;
    private final boolean byFields;
    private final boolean hasValueEquality;

    /** The bits for each number if all fields are small numbers or flags; otherwise 0. */
    private final int bits;

    private Layout(Class<?> type) {
      this.type = type;
      try {
        java.lang.reflect.Method equals = type.getMethod("equals", Object.class);
        hasValueEquality =
            equals.getDeclaringClass() != Object.class
                && type.getMethod("hashCode").getDeclaringClass() != Object.class;
        List<java.lang.reflect.Field> found = new ArrayList<>();
        boolean readable = type.isRecord() && Modifier.isFinal(equals.getModifiers());
        for (java.lang.reflect.Field field :
            readable ? type.getDeclaredFields() : new java.lang.reflect.Field[0]) {
          if (!Modifier.isStatic(field.getModifiers())) {
            readable &= field.trySetAccessible();
            found.add(field);
          }
        }
        byFields = readable;
        fields = found.toArray(new java.lang.reflect.Field[0]);
      } catch (NoSuchMethodException e) {
        throw new IllegalStateException(e);
      }
      isFlag = new boolean[fields.length];
      int flags = 0;
      int numbers = 0;
      for (int i = 0; i < fields.length; i++) {
        isFlag[i] = fields[i].getType() == boolean.class;
        flags += isFlag[i] ? 1 : 0;
        numbers += fields[i].getType() == int.class ? 1 : 0;
      }
      bits =
          byFields && flags + numbers == fields.length
              ? Math.max(0, Math.min(32, (63 - flags) / Math.max(1, numbers)))
              : 0;
    }

    /** Whether every instance is immutable, and is known by {@link #pack} if it fits. */
    boolean packs() {
      return bits > 0 || type == Integer.class;
    }

    /** Returns the whole value in 63 bits, or -1 if it does not fit. */
    long pack(Object value) {
      if (bits == 0) {
        return value instanceof Integer number ? Integer.toUnsignedLong(number) : -1;
      }
      try {
        long key = 0;
        long overflow = 0;
        for (int i = 0; i < fields.length; i++) {
          if (isFlag[i]) {
            key = (key << 1) | (fields[i].getBoolean(value) ? 1 : 0);
          } else {
            long biased = fields[i].getInt(value) + (1L << (bits - 1));
            overflow |= biased >>> bits;
            key = (key << bits) | biased;
          }
        }
        return overflow == 0 ? key : -1;
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }

    private long hash(Object value) {
      if (!hasValueEquality) {
        throw new ModelMistake(
            "the type "
                + type.getSimpleName()
                + " has no value equality (equals and hashCode), so equal states would never be recognised; use a record, and List.of(...) in place of an array");
      }
      long packed = bits > 0 ? pack(value) : -1;
      if (packed >= 0 || !byFields) {
        return packed >= 0 ? packed : value.hashCode();
      }
      try {
        long hash = 0;
        for (java.lang.reflect.Field field : fields) {
          hash = mix(hash, Fingerprints.hash(field.get(value)));
        }
        return hash;
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
