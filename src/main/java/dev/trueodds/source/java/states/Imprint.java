package dev.trueodds.source.java.states;

import dev.trueodds.model.Play;
import dev.trueodds.model.Pool;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.guard.Packable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit hash of all that a step could see in a value: every field, and every element in its
 * order, whatever {@code equals} looks at. It shows a change in place, and tells equal values
 * apart. Fields marked {@code transient} are taken for caches, and left out.
 */
public final class Imprint implements Packable.Sink {
  /** Stands for a value that cannot change, and that nothing equal to it differs from. */
  public static final long FROZEN = 0;

  private static final int DEEPEST = 64;
  private static final int MOST_PARTS = 100_000;

  private final List<Object> enclosing = new ArrayList<>();
  private long hash;
  private int parts;
  private boolean frozen = true;

  /** Whether the order within sets and maps counts. */
  private final boolean ordered;

  private Imprint(boolean ordered) {
    this.ordered = ordered;
  }

  /** A hash that is the same in every copy of the model's classes. */
  public static long digest(Object value) {

    Imprint imprint = new Imprint(false);
    imprint.add(value);
    return imprint.hash;
  }

  public static long of(Object value) {
    Imprint imprint = new Imprint(true);
    imprint.add(value);
    return imprint.frozen ? FROZEN : imprint.hash | 1;
  }

  private void mix(long next) {
    hash = Fingerprints.mix(hash, next);
  }

  @Override
  public void add(long number) {
    mix(number);
  }

  @Override
  public void add(@Nullable Object value) {
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      mix(((Number) value).longValue());
    } else if (value instanceof Boolean flag) {
      mix(flag ? 1 : 0);
    } else if (value instanceof Character letter) {
      mix(letter);
    } else if (value instanceof Enum<?> constant) {
      addText(constant.name());
    } else if (value == null || Anatomy.isAtom(value)) {
      addText(String.valueOf(value));
    } else if (value instanceof Play) {
      throw new ModelMistake(
          "a state or an experiment may not hold the Play; use the one that it is given");
    } else if (enclosing.size() == DEEPEST || ++parts > MOST_PARTS || isEnclosing(value)) {
      frozen = false;
    } else {
      enclosing.add(value);
      addParts(value);
      enclosing.remove(enclosing.size() - 1);
      mix(-1);
    }
  }

  @SuppressWarnings("ReferenceEquality") // a cycle is a matter of identity
  private boolean isEnclosing(Object value) {
    for (Object outer : enclosing) {
      if (outer == value) {
        return true;
      }
    }
    return false;
  }

  private void addParts(Object value) {
    Class<?> type = value.getClass();
    if (value instanceof Packable packable) {
      if (ordered || enclosing.size() > 1) {
        InputReads.readWhole(value);
      }
      mix(type.getName().hashCode());
      packable.trueodds$pack(this);
      return;
    }
    boolean own = !Anatomy.isLibrary(type);
    frozen &=
        own
            ? Fingerprints.layout(type).byFields
            : value instanceof List && Anatomy.isImmutableCollection(value);
    if (own) {
      InputReads.readWhole(value);
      mix(type.getName().hashCode());
      for (Field field : Anatomy.fields(type)) {
        if (!Modifier.isTransient(field.getModifiers())) {
          add(Anatomy.read(field, value));
        }
      }
    }
    if (!ordered && (value instanceof Set || value instanceof Map)) {
      long before = hash;
      long sum = 0;
      for (Object item : value instanceof Map<?, ?> map ? map.entrySet() : (Set<?>) value) {
        hash = 0;
        add(item);
        sum += hash;
      }
      hash = Fingerprints.mix(before, sum);
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        add(item);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        add(entry.getKey());
        add(entry.getValue());
      }
    } else if (value instanceof Map.Entry<?, ?> entry) {
      add(entry.getKey());
      add(entry.getValue());
    } else if (value instanceof Pool pool) {
      pool.parts()
          .forEach(
              part -> add(Arrays.asList(part.count(), part.sides(), part.die(), part.copies())));
    } else if (value instanceof Optional<?> optional) {
      add(optional.orElse(null));
    } else if (type.isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        add(Array.get(value, i));
      }
    } else if (!own) {
      addText(value.toString());
    }
  }

  private void addText(String text) {
    mix(text.length());
    for (int i = 0; i < text.length(); i++) {
      mix(text.charAt(i));
    }
  }
}
