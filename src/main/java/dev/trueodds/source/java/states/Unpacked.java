package dev.trueodds.source.java.states;

import dev.trueodds.source.java.guard.Anatomy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A record as its words give it, for its name. None of the model's code runs. */
public record Unpacked(String name, Map<String, @Nullable Object> fields) {
  @Override
  public String toString() {
    String listed = fields.toString();
    return name + "[" + listed.substring(1, listed.length() - 1) + "]";
  }

  /** Reads what a {@link Packer} wrote. Arrays come back as lists, and enum constants as names. */
  static final class Reader {
    private final Packer.Kinds kinds;
    private final long[] words;
    private int index;
    private int used = 1;

    Reader(Packer.Kinds kinds, long[] words) {
      this.kinds = kinds;
      this.words = words;
    }

    private long code() {
      if (used == Long.SIZE || words[index] << used == 0) {
        index++;
        used = 0;
      }
      long rest = words[index] << used;
      int bits = 2 * Long.numberOfLeadingZeros(rest) + 1;
      used += bits;
      return rest >>> (Long.SIZE - bits);
    }

    private long number() {
      long code = code();
      if (code != Packer.ESCAPE) {
        return ((code - 1) >>> 1) ^ -((code - 1) & 1);
      }
      long number = 0;
      for (int quarter = 0; quarter < 4; quarter++) {
        number = (number << 16) | (code() - 1);
      }
      return number;
    }

    @Nullable Object read(Class<?> declared) {
      Class<?> type = declared.isPrimitive() ? declared : kinds.get((int) code() - 1);
      if (type.isRecord()) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        Anatomy.fields(type).forEach(field -> fields.put(field.getName(), read(field.getType())));
        return new Unpacked(type.getSimpleName(), fields);
      }
      if (type == List.class || type == String.class || type.isArray()) {
        Class<?> item =
            type.isArray()
                ? type.getComponentType()
                : type == List.class ? Object.class : char.class;
        List<@Nullable Object> items = new ArrayList<>();
        for (long left = number(); left > 0; left--) {
          items.add(read(item));
        }
        return type == String.class
            ? items.stream().map(String::valueOf).collect(Collectors.joining())
            : items;
      }
      if (type == Void.class) {
        return null;
      }
      long number = number();
      if (type.isEnum()) {
        return ((Enum<?>) type.getEnumConstants()[(int) number]).name();
      }
      if (type == char.class || type == Character.class) {
        return (char) number;
      }
      return type == boolean.class || type == Boolean.class
          ? (Object) (number != 0)
          : (Object) number;
    }
  }
}
