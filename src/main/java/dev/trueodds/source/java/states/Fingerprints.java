package dev.trueodds.source.java.states;

import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.guard.Packable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of the states that cannot be packed. A record's own hash, 31 * a + b, collides dozens of
 * times a key on a grid of counters, so it is made from the fields instead.
 */
public final class Fingerprints {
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

  public static long mix(long hash, long next) {
    long mixed = (hash + next + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /** How to read the instances of one class. */
  static final class Layout {
    final Class<?> type;

    /** A record's fields, if its equality is the one the compiler wrote. */
    private final Field[] fields;

    final boolean byFields;
    private final boolean hasValueEquality;

    /** Whether every instance is a few numbers, which refer to nothing. */
    final boolean isPlain;

    private Layout(Class<?> type) {
      this.type = type;
      try {
        Method equals = type.getMethod("equals", Object.class);
        hasValueEquality =
            equals.getDeclaringClass() != Object.class
                && type.getMethod("hashCode").getDeclaringClass() != Object.class;
        fields = Anatomy.fields(type).toArray(new Field[0]);
        byFields =
            type.isRecord()
                && Modifier.isFinal(equals.getModifiers())
                && fields.length == type.getRecordComponents().length;
      } catch (NoSuchMethodException e) {
        throw new IllegalStateException(e);
      }
      isPlain =
          type == Integer.class
              || type == Long.class
              || (Packable.class.isAssignableFrom(type)
                  && Stream.of(fields).allMatch(field -> field.getType().isPrimitive()));
    }

    private long hash(Object value) {
      if (!hasValueEquality) {
        throw new ModelMistake(
            (type.isHidden()
                    ? "a lambda"
                    : type.isAnonymousClass()
                        ? "an anonymous class"
                        : "the type " + type.getSimpleName())
                + " has no value equality (equals and hashCode), so equal states or experiments would never be recognised; use a record or an enum, and List.of(...) in place of an array that is long or stands beside other objects");
      }
      if (!byFields) {
        return value instanceof Long number ? number : value.hashCode();
      }
      try {
        long hash = 0;
        for (Field field : fields) {
          hash = mix(hash, Fingerprints.hash(field.get(value)));
        }
        return hash;
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
