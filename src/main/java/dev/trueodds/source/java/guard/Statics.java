package dev.trueodds.source.java.guard;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the static fields of a copy hold what those of a caller's own classes do. A caller
 * may have set them, and then no copy can stand in for its class.
 */
final class Statics {
  private static final int MOST_PARTS = 10_000_000;

  /** The loader of the classes that were copied; null for a model file, which has no caller. */
  private final @Nullable ClassLoader originals;

  /** Pairs of a field of the copy and its original. */
  private final List<Field[]> changeable = new CopyOnWriteArrayList<>();

  private volatile @Nullable String differing;

  Statics(@Nullable ClassLoader originals) {
    this.originals = originals;
  }

  /**
   * The readable static fields of a class, but for the tables that the compiler keeps to itself.
   */
  static List<Field> fields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())
          && !(field.isSynthetic() && isCompilers(field.getName()))) {
        field.setAccessible(true);
        fields.add(field);
      }
    }
    return fields;
  }

  static boolean isCompilers(String field) {
    return field.equals("$VALUES")
        || field.equals("$assertionsDisabled")
        || field.startsWith("$SwitchMap$");
  }

  /** To be called while the class is as its initialiser left it. */
  void initialised(Class<?> copy) {
    for (Field field : originals == null ? List.<Field>of() : fields(copy)) {
      try {
        Field original =
            Class.forName(copy.getName(), true, originals).getDeclaredField(field.getName());
        Field[] pair = {field, original};
        if (!original.trySetAccessible() || !agree(pair)) {
          differing = field.getName();
        } else if (!Modifier.isFinal(field.getModifiers())
            || !Anatomy.isImmutable(Anatomy.read(field, null))) {
          changeable.add(pair);
        }
      } catch (ReflectiveOperationException e) {
        differing = field.getName();
      }
    }
  }

  /** A field that differed when its class was initialised, or null. */
  @Nullable String differed() {
    return differing;
  }

  /** The same, or a field that differs now, in a copy that has not changed since. */
  @Nullable String differs() {
    for (int i = 0; i < changeable.size(); i++) {
      if (!agree(changeable.get(i))) {
        return changeable.get(i)[0].getName();
      }
    }
    return differing;
  }

  /**
   * Walks both fields in step. A lambda's class has a name of its own, so it agrees with nothing.
   */
  private static boolean agree(Field[] pair) {
    IdentityHashMap<Object, Object> paired = new IdentityHashMap<>();
    List<@Nullable Object> ours =
        new ArrayList<>(Collections.singleton(Anatomy.read(pair[0], null)));
    List<@Nullable Object> theirs =
        new ArrayList<>(Collections.singleton(Anatomy.read(pair[1], null)));
    for (int i = 0; i < ours.size(); i++) {
      Object one = ours.get(i);
      Object other = theirs.get(i);
      if (other instanceof RandomGenerator && one != null && Anatomy.isLibrary(one.getClass())) {
        continue;
      }
      if (one == null
          || other == null
          || Anatomy.isAtom(one)
          || (one.getClass().isArray() && !(one instanceof Object[]))) {
        if (!Objects.deepEquals(one, other)) {
          return false;
        }
      } else if (paired.put(one, other) != other) {
        List<@Nullable Object> parts = Anatomy.parts(one);
        List<@Nullable Object> otherParts = Anatomy.parts(other);
        if (parts == null
            || otherParts == null
            || parts.size() != otherParts.size()
            || !label(one).equals(label(other))
            || ours.size() > MOST_PARTS) {
          return false;
        }
        ours.addAll(parts);
        theirs.addAll(otherParts);
      }
    }
    return true;
  }

  /** What tells a value from others with the same parts. */
  private static String label(Object value) {
    boolean constant =
        value instanceof Class || value instanceof Pattern || value instanceof Locale;
    return value.getClass().getName()
        + (value instanceof Enum<?> named ? named.name() : constant ? value : "");
  }
}
