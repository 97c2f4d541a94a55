package dev.trueodds.source.java.guard;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Pool;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.apache.commons.numbers.fraction.Fraction;
import org.jspecify.annotations.Nullable;

/** Takes a model's values apart, by reflection. */
public final class Anatomy {
  private static final int DEEPEST = 16;

  /** What stands for a generator in a simulation. It holds nothing. */
  private static final String GENERATOR = Library.SIMULATING.replace('/', '.') + "Generator";

  /**
   * Library classes that nothing on the list of calls can change, and that hold nothing of the
   * user's.
   */
  private static final Set<Class<?>> CONSTANTS =
      Set.of(Object.class, Class.class, Pattern.class, Locale.class, PrintStream.class);

  /** The library classes that add nothing changeable to a class that extends them. */
  private static final Set<Class<?>> BASES =
      Set.of(Object.class, Record.class, Enum.class, Number.class);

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

  /** What a value refers to directly; null if it cannot be looked into. */
  static @Nullable List<@Nullable Object> parts(Object value) {
    List<@Nullable Object> parts = new ArrayList<>();
    Class<?> type = value.getClass();
    if (!isLibrary(type)) {
      fields(type).forEach(field -> parts.add(read(field, value)));
      return BASES.contains(libraryBase(type)) ? parts : null;
    }
    if (value instanceof Object[] array) {
      Collections.addAll(parts, array);
    } else if (value instanceof Collection<?> items) {
      parts.addAll(items);
      parts.add(
          items instanceof SortedSet<?> set
              ? set.comparator()
              : items instanceof PriorityQueue<?> queue ? queue.comparator() : null);
    } else if (value instanceof Map<?, ?> map) {
      parts.addAll(map.keySet());
      parts.addAll(map.values());
      parts.add(map instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      Collections.addAll(parts, entry.getKey(), entry.getValue());
    } else if (value instanceof Pool pool) {
      parts.add(pool.parts());
    } else if (value instanceof Pool.Part part) {
      Collections.addAll(parts, part.count(), part.sides(), part.die(), part.copies());
    } else if (value instanceof BitSet bits) {
      parts.add(bits.toString());
    } else if (value instanceof Optional<?> optional) {
      parts.add(optional.orElse(null));
    } else if (!type.isArray()
        && !isAtom(value)
        && !(value instanceof Enum)
        && !CONSTANTS.contains(type)
        && !type.getName().equals(GENERATOR)) {
      return null;
    }
    return parts;
  }

  private static Class<?> libraryBase(Class<?> type) {
    return isLibrary(type) ? type : libraryBase(type.getSuperclass());
  }

  /**
   * Whether the value itself can be changed, whatever its parts can. It must have {@link #parts}.
   */
  static boolean isChangeable(Object value) {
    if (!isLibrary(value.getClass())) {
      return fields(value.getClass()).stream()
          .anyMatch(field -> !Modifier.isFinal(field.getModifiers()));
    }
    return value.getClass().isArray()
        || value instanceof BitSet
        || ((value instanceof Collection || value instanceof Map || value instanceof Map.Entry)
            && !isImmutableCollection(value));
  }

  /**
   * Adds to a set, which compares by identity, the value and all that it is seen to reach. Returns
   * what was new.
   */
  public static List<Object> reach(@Nullable Object value, Set<Object> seen) {
    List<Object> found = new ArrayList<>();
    if (value != null && seen.add(value)) {
      found.add(value);
    }
    for (int i = 0; i < found.size(); i++) {
      List<@Nullable Object> parts = parts(found.get(i));
      for (Object part : parts == null ? List.of() : parts) {
        if (part != null && !(part instanceof Number && isAtom(part)) && seen.add(part)) {
          found.add(part);
        }
      }
    }
    return found;
  }

  public static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  public static boolean isImmutable(@Nullable Object value) {
    return isImmutable(value, DEEPEST);
  }

  private static boolean isImmutable(@Nullable Object value, int levels) {
    if (value == null || isAtom(value)) {
      return true;
    }
    List<@Nullable Object> parts = levels == 0 ? null : parts(value);
    return parts != null
        && !isChangeable(value)
        && parts.stream().allMatch(part -> isImmutable(part, levels - 1));
  }

  /**
   * Whether two values have the same parts in the same order, for good. It never calls the user's
   * {@code equals}.
   */
  public static boolean isSame(@Nullable Object value, @Nullable Object other) {
    return isSame(value, other, DEEPEST);
  }

  @SuppressWarnings("ReferenceEquality") // one object is the same as itself, whatever it is
  private static boolean isSame(@Nullable Object value, @Nullable Object other, int levels) {
    if (value == other || value == null || other == null || value.getClass() != other.getClass()) {
      return value == other;
    }
    if (isAtom(value)) {
      // 1/2 equals -1/-2, but their numerators tell them apart.
      return value.equals(other)
          && (!(value instanceof BigFraction || value instanceof Fraction)
              || value.toString().equals(other.toString()));
    }
    List<@Nullable Object> parts = levels == 0 ? null : parts(value);
    if (parts == null
        || value instanceof Enum
        || CONSTANTS.contains(value.getClass())
        || isChangeable(value)) {
      return false;
    }
    List<@Nullable Object> others = requireNonNull(parts(other));
    return parts.size() == others.size()
        && IntStream.range(0, parts.size())
            .allMatch(i -> isSame(parts.get(i), others.get(i), levels - 1));
  }

  /**
   * A hash that agrees with {@link #isSame}, and mostly tells a changeable value from all others.
   */
  public static int hash(@Nullable Object value) {
    return hash(value, DEEPEST);
  }

  private static int hash(@Nullable Object value, int levels) {
    if (value == null || isAtom(value)) {
      return Objects.hashCode(value);
    }
    List<@Nullable Object> parts = levels == 0 ? null : parts(value);
    if (parts == null || value instanceof Enum || isChangeable(value)) {
      return System.identityHashCode(value);
    }
    int hash = 1;
    for (Object part : parts) {
      hash = (hash + hash(part, levels - 1)) * 0x9E3779B1;
    }
    return hash;
  }
}
