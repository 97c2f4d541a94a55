package dev.trueodds.source.code;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;
import org.apache.commons.numbers.fraction.Fraction;
import org.jspecify.annotations.Nullable;

/** Takes a model's values apart, by reflection. */
public final class Anatomy {
  /** The {@link #mutableDepth} of a value that cannot be looked into. */
  static final int OPAQUE = 1000;

  private static final int DEEPEST = 12;
  private static final Set<Class<?>> ATOMS =
      Set.of(
          Integer.class,
          Long.class,
          Short.class,
          Byte.class,
          Character.class,
          Boolean.class,
          Double.class,
          Float.class,
          String.class,
          BigInteger.class,
          BigDecimal.class,
          BigFraction.class,
          Fraction.class,
          MathContext.class,
          RoundingMode.class);

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> at = type; !isLibrary(at); at = at.getSuperclass()) {
            for (Field field : at.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())
                  && !field.getName().equals(InputReads.FIELD)
                  && field.trySetAccessible()) {
                fields.add(field);
              }
            }
          }
          return List.copyOf(fields);
        }
      };

  private Anatomy() {}

  /** Whether the value is immutable, has no parts, and is told from others by {@code equals}. */
  public static boolean isAtom(@Nullable Object value) {
    return value == null || ATOMS.contains(value.getClass());
  }

  public static boolean isLibrary(Class<?> type) {
    return type.isArray() || Library.owns(type.getName().replace('.', '/'));
  }

  /** Whether the value came from {@code List.of}, {@code Set.of}, {@code Map.of} or their kin. */
  public static boolean isImmutableCollection(Object value) {
    return value.getClass().getName().startsWith("java.util.ImmutableCollections$");
  }

  /** The instance fields that the user's classes declare, all readable. */
  public static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  public static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public static boolean isImmutable(@Nullable Object value) {
    return mutableDepth(value) == 0;
  }

  /** How many levels down a value can still be changed: 0 for an immutable one, 2 for int[][]. */
  static int mutableDepth(@Nullable Object value) {
    return mutableDepth(value, 0);
  }

  private static int mutableDepth(@Nullable Object value, int level) {
    if (value == null || isAtom(value)) {
      return 0;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    boolean mutable = !isImmutableCollection(value);
    if (value instanceof Object[] array) {
      Collections.addAll(parts, array);
    } else if (value instanceof Collection<?> items) {
      parts.addAll(items);
    } else if (value instanceof Map<?, ?> map) {
      parts.addAll(map.keySet());
      parts.addAll(map.values());
    } else if (!isLibrary(value.getClass())) {
      mutable = false;
    } else if (!value.getClass().isArray()) {
      return OPAQUE;
    }
    for (Field field : fields(value.getClass())) {
      mutable |= !Modifier.isFinal(field.getModifiers());
      parts.add(read(field, value));
    }
    int deepest = 0;
    for (Object part : parts) {
      deepest = Math.max(deepest, level == DEEPEST ? OPAQUE : mutableDepth(part, level + 1));
      if (deepest == OPAQUE) {
        return OPAQUE;
      }
    }
    return mutable || deepest > 0 ? deepest + 1 : 0;
  }
}
