package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.Packable;
import dev.trueodds.source.java.states.Fingerprints;
import dev.trueodds.source.java.states.HasVariables;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A paused play, as a state. It is named by its lines and its variables; no {@code toString} of the
 * user's is run.
 */
public final class Point implements Packable, HasVariables {
  private static final int DEEPEST = 3;
  private static final int LONGEST = 40;

  private final byte[] snapshot;
  private final Snapshots shared;
  private final byte[] uses;

  public Point(byte[] snapshot, Snapshots shared, byte[] uses) {
    this.snapshot = snapshot;
    this.shared = shared;
    this.uses = uses;
  }

  public byte[] snapshot() {
    return snapshot;
  }

  @Override
  @SuppressWarnings("IdentifierName")
  public void trueodds$pack(Sink sink) {
    sink.add(snapshot.length);
    for (byte part : snapshot) {
      sink.add(part);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Point that && Arrays.equals(snapshot, that.snapshot);
  }

  @Override
  public int hashCode() {
    long hash = 0;
    for (byte part : snapshot) {
      hash = Fingerprints.mix(hash, part);
    }
    return Long.hashCode(hash);
  }

  @Override
  public Map<String, @Nullable Object> variables() {
    return variables(new ArrayList<>());
  }

  private Map<String, @Nullable Object> variables(List<Integer> lines) {
    List<Slot> slots = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    new Restorer(shared, uses, false)
        .show(
            snapshot,
            site -> {
              if (site.kind() != Site.Kind.SUM) {
                lines.add(site.line());
              }
            },
            (slot, value) -> {
              slots.add(slot);
              values.add(value);
            });
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    if (lines.size() > 1 + Set.copyOf(lines).size()) {
      variables.put("depth of calls", lines.size());
    }
    Set<Object> listed = Anatomy.identitySet();
    for (int i = 0; i < slots.size(); i++) {
      if (uses[slots.get(i).id()] == Slot.STATE) {
        list(slots.get(i).name(), values.get(i), variables, listed);
      }
    }
    return variables;
  }

  /** An object's fields are listed one by one, where it is first met. */
  private void list(
      String name,
      @Nullable Object value,
      Map<String, @Nullable Object> variables,
      Set<Object> listed) {
    boolean single = Anatomy.isAtom(value) || value instanceof Enum;
    if (!single && (shared.constants.find(requireNonNull(value)) >= 0 || !listed.add(value))) {
      return;
    }
    if (value instanceof Copyable && name.length() < 40) {
      fields(value)
          .forEach(
              field ->
                  list(
                      (name.equals("this") ? "" : name + ".") + field.getName(),
                      Anatomy.read(field, value),
                      variables,
                      listed));
      return;
    }
    String free = name;
    while (variables.containsKey(free) && free.length() < 60) {
      free += "'";
    }
    variables.put(free, single && !(value instanceof Enum) ? value : text(value, DEEPEST));
  }

  private Stream<Field> fields(Object object) {
    return Anatomy.fields(object.getClass()).stream()
        .filter(
            field -> {
              Slot slot = shared.machine.layout.of(field);
              return slot != null && uses[slot.id()] == Slot.STATE && !field.isSynthetic();
            });
  }

  private String text(@Nullable Object value, int levels) {
    if (value == null || Anatomy.isAtom(value)) {
      return String.valueOf(value);
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (value instanceof Views.Cursor cursor) {
      return "item " + cursor.passed;
    }
    Stream<String> parts;
    if (levels == 0) {
      return "...";
    } else if (value.getClass().isArray()) {
      parts =
          IntStream.range(0, Array.getLength(value))
              .mapToObj(i -> text(Array.get(value, i), levels - 1));
    } else if (!Anatomy.isLibrary(value.getClass())) {
      parts =
          fields(value)
              .map(field -> field.getName() + "=" + text(Anatomy.read(field, value), levels - 1));
    } else if (value instanceof Collection<?> items) {
      parts = items.stream().map(item -> text(item, levels - 1));
    } else if (value instanceof Map<?, ?> map) {
      parts =
          map.entrySet().stream()
              .map(
                  entry ->
                      text(entry.getKey(), levels - 1) + "=" + text(entry.getValue(), levels - 1));
    } else {
      return value instanceof CharSequence || value instanceof Number || value instanceof BitSet
          ? value.toString()
          : "...";
    }
    List<String> all = parts.toList();
    return all.size() <= LONGEST
        ? all.toString()
        : all.subList(0, LONGEST) + " and " + (all.size() - LONGEST) + " more";
  }

  @Override
  public String toString() {
    List<Integer> lines = new ArrayList<>();
    String variables = variables(lines).toString();
    return "line "
        + lines.stream()
            .skip(Math.max(0, lines.size() - 6))
            .map(String::valueOf)
            .collect(Collectors.joining(">"))
        + (variables.equals("{}") ? "" : " " + variables);
  }
}
