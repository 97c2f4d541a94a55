package dev.trueodds.cli;

import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Binds a plain command line from picocli's annotations without starting picocli, which takes a
 * third of a short run. Plain is: known options, each given once and apart from its value, and as
 * many other words as the command takes. All else, and so every error, is left to picocli.
 */
final class PlainLine {
  private final Map<String, Slot> options = new HashMap<>();
  private final Set<Field> required = new HashSet<>();
  private final List<Slot> positions = new ArrayList<>();
  private final List<Runnable> assignments = new ArrayList<>();

  /** A field of a command or of one of its mixins. */
  private record Slot(Object owner, Field field) {
    void set(Object value) {
      try {
        field.set(owner, value);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private PlainLine() {}

  /** Returns false, with the command untouched, if the line is not plain. */
  static boolean bind(Subcommand command, List<String> words) {
    PlainLine line = new PlainLine();
    try {
      line.declare(command);
      if (!line.read(words)) {
        return false;
      }
    } catch (IllegalArgumentException | IllegalAccessException notPlain) {
      return false;
    }
    line.assignments.forEach(Runnable::run);
    return true;
  }

  /** Inherited options, such as {@code --help}, are not plain. */
  private void declare(Object owner) throws IllegalAccessException {
    for (Field field : owner.getClass().getDeclaredFields()) {
      Option option = field.getAnnotation(Option.class);
      Slot slot = new Slot(owner, field);
      if (option != null) {
        options.put(option.names()[0], slot);
        if (option.required()) {
          required.add(field);
        }
      } else if (field.isAnnotationPresent(Parameters.class)) {
        positions.add(field.getType() == List.class ? positions.size() : 0, slot);
      } else if (field.isAnnotationPresent(Mixin.class)) {
        declare(field.get(owner));
      }
    }
  }

  private boolean read(List<String> words) {
    List<String> others = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      Slot option = options.remove(word);
      if (option == null) {
        others.add(operand(word));
      } else if (option.field.getType() == boolean.class) {
        assign(option, true);
      } else if (rest.hasNext()) {
        assign(option, convert(option.field.getType(), operand(rest.next())));
      } else {
        return false;
      }
    }
    for (Slot position : positions) {
      if (position.field.getType() == List.class) {
        assign(position, new ArrayList<>(others));
        others.clear();
      } else if (others.isEmpty()) {
        return false;
      } else {
        assign(position, convert(position.field.getType(), others.remove(0)));
      }
    }
    return others.isEmpty() && required.isEmpty();
  }

  private void assign(Slot slot, Object value) {
    required.remove(slot.field);
    assignments.add(() -> slot.set(value));
  }

  /** Only a negative integer may start with a dash. */
  private static String operand(String word) {
    if (word.startsWith("-") && Integer.parseInt(word) == 0) {
      throw new IllegalArgumentException(word);
    }
    return word;
  }

  private static Object convert(Class<?> type, String text) {
    if (type == String.class || type == Path.class) {
      return type == String.class ? text : Path.of(text);
    }
    if (type == int.class || type == Integer.class) {
      return Integer.valueOf(text);
    }
    for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
      if (((Enum<?>) constant).name().equalsIgnoreCase(text)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(text);
  }
}
