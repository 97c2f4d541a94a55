package dev.trueodds.source.java.simulation;

import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.guard.Packable;
import dev.trueodds.support.UserText;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts of named outcomes. Equal values get the same one, whichever object holds them. */
final class Outcomes {
  private static final int LONGEST = 10_000;

  /** As Object's own toString ends. */
  private static final Pattern IDENTITY = Pattern.compile("[\\w;]@\\p{XDigit}{4,8}\\b");

  private Outcomes() {}

  static String text(@Nullable Object value) {
    String text = written(value);
    if (text.length() > LONGEST) {
      throw new ModelMistake(
          "an outcome prints longer than the limit of " + LONGEST + " characters", true);
    }
    return text;
  }

  private static String written(@Nullable Object value) {
    if (value == null || Anatomy.isAtom(value)) {
      return String.valueOf(value);
    }
    if (value.getClass().isArray()) {
      return joined(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> written(Array.get(value, i))),
          "[",
          "]");
    }
    if (value instanceof Collection<?> items && Anatomy.isLibrary(value.getClass())) {
      Stream<String> texts = items.stream().map(Outcomes::written);
      return joined(value instanceof Set ? texts.sorted(UserText.NATURAL_ORDER) : texts, "[", "]");
    }
    if (value instanceof Map<?, ?> map && Anatomy.isLibrary(value.getClass())) {
      return joined(
          map.entrySet().stream()
              .map(entry -> written(entry.getKey()) + "=" + written(entry.getValue()))
              .sorted(UserText.NATURAL_ORDER),
          "{",
          "}");
    }
    if (value instanceof Packable
        && Stream.of(value.getClass().getMethods())
            .anyMatch(
                method ->
                    method.getName().equals("toString")
                        && Modifier.isFinal(method.getModifiers()))) {
      return joined(
          Anatomy.fields(value.getClass()).stream()
              .map(field -> field.getName() + "=" + written(Anatomy.read(field, value))),
          value.getClass().getSimpleName() + "[",
          "]");
    }
    String text = value.toString();
    if (IDENTITY.matcher(text).find()) {
      throw new ModelMistake(
          "the outcome "
              + UserText.quote(text)
              + " has no text of its own; return a record, a list or a string, or give it a toString");
    }
    return text;
  }

  private static String joined(Stream<String> texts, String open, String close) {
    return texts.collect(Collectors.joining(", ", open, close));
  }
}
