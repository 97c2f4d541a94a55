package dev.trueodds.problem;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads settings: {@code hp1=4}, {@code hp1=1..10}, {@code p=0..1:0.1}, {@code evd1=-2,2}. */
public final class Settings {
  private static final Shape.Scalar ANY_NUMBER =
      new Shape.Scalar(Field.Type.RATIONAL, Field.Type.RATIONAL.limits(), false);

  private Settings() {}

  /** Whether a command-line word has the form of a setting. */
  public static boolean isSetting(String word) {
    int equals = word.indexOf('=');
    return equals > 0 && word.lastIndexOf('/', equals) < 0 && word.lastIndexOf('\\', equals) < 0;
  }

  /** The inputs that the settings allow. A field that is not set ranges over its limits. */
  public static Domain domain(Signature signature, List<String> settings) {
    return domain(signature, settings, false);
  }

  /** As {@link #domain}, but every field must be set, except the length of a list that is. */
  public static Domain complete(Signature signature, List<String> settings) {
    return domain(signature, settings, true);
  }

  private static Domain domain(Signature signature, List<String> settings, boolean complete) {
    Map<String, Values> given = byName(signature, settings);
    List<Values> values = new ArrayList<>();

    for (Field field : signature.fields()) {
      Values set = given.get(field.name());
      if (set == null
          && !complete
          && field.needed()
          && !isEmpty(field, given)
          && field.leaf().filter(leaf -> !leaf.declared()).isPresent()) {
        throw noLimits(field.name());
      }
      values.add(set != null ? set : unset(field, complete && !isEmpty(field, given)));
    }
    Domain domain = new Domain(signature, values);
    if (given.values().stream().anyMatch(set -> !set.lists().isEmpty())
        && values.stream().allMatch(Values::isFinite)
        && domain.size().signum() == 0) {
      throw new RefusedException(
          "the lists that are set do not have the lengths that the other inputs give them");
    }
    return domain;
  }

  /** Whether the settings leave a list no items, so that it need not be set. */
  private static boolean isEmpty(Field field, Map<String, Values> given) {
    return Values.of(Span.single(Rational.ZERO)).equals(given.get(String.valueOf(field.length())));
  }

  private static Values unset(Field field, boolean required) {
    Shape.Scalar leaf = field.leaf().orElse(null);
    boolean declared = leaf == null || leaf.declared();
    if (!field.needed() && (required || !declared)) {
      return Values.of(Span.single(Rational.ZERO));
    }
    String name = field.name();
    if (required) {
      throw new RefusedException(
          name
              + " is not set: it must be "
              + (field.shape() instanceof Shape.Repeat ? "a list [a,b,...] of " : "")
              + (declared ? field.shape().describe() : "given a value, as in " + name + "=1"));
    }
    return leaf == null ? Values.ANY : Values.of(leaf.limits());
  }

  private static RefusedException noLimits(String name) {
    return new RefusedException(
        name + " has no declared limits: set it, as in " + name + "=5 or " + name + "=1..10");
  }

  /** Sets an input from the lengths of the lists that it measures, or checks it against them. */
  private static void matchLength(
      Signature signature,
      Field list,
      @Nullable Formula length,
      List<Integer> sizes,
      Map<String, Values> given) {
    int index = signature.names().indexOf(String.valueOf(length));
    if (index < 0) {
      return;
    }
    Field field = signature.fields().get(index);
    Values lengths = given.get(field.name());
    Set<Span> spans = new LinkedHashSet<>();
    for (int count : sizes) {
      Rational size = field.leaf().orElseThrow().parse(field.name(), Integer.toString(count));
      if (lengths != null && !lengths.contains(List.of(size))) {
        throw new RefusedException(
            list.name()
                + " has "
                + UserText.count(count, list.leaf().isPresent() ? "number" : "item")
                + ", but its length "
                + field.name()
                + " is "
                + lengths);
      }
      spans.add(Span.single(size));
    }
    given.put(field.name(), new Values(List.copyOf(spans), List.of()));
  }

  private static Map<String, Values> byName(Signature signature, List<String> settings) {
    Map<String, Values> given = new HashMap<>();
    Map<Field, List<Integer>> sizes = new LinkedHashMap<>();
    for (String setting : settings) {
      if (!isSetting(setting)) {
        throw new RefusedException(
            UserText.quote(setting)
                + " is not a setting; "
                + (setting.matches(".*\\.(props|pctl|prctl)")
                    ? "give a file of properties with --properties"
                    : "write NAME=VALUE, with a name from: "
                        + String.join(" ", signature.names())));
      }
      String name = setting.substring(0, setting.indexOf('=')).strip();
      int index = signature.names().indexOf(name);
      if (index < 0) {
        throw new RefusedException(
            "unknown input "
                + UserText.quote(name)
                + ": "
                + (new Shape.Row(signature.fields())
                        .parts()
                        .anyMatch(
                            part ->
                                part instanceof Shape.Row row
                                    && row.fields().stream()
                                        .anyMatch(field -> field.name().equals(name)))
                    ? "it is a part of a row, which only its @Range can narrow"
                    : UserText.suggest(name, signature.names())));
      }
      Field field = signature.fields().get(index);
      String text = setting.substring(setting.indexOf('=') + 1).strip();
      if (given.put(
              name,
              field.isScalar() || (field.leaf().isPresent() && text.contains(".."))
                  ? spans(field, text)
                  : lists(field, text, sizes.computeIfAbsent(field, key -> new ArrayList<>())))
          != null) {
        throw new RefusedException(name + " is set twice; write alternatives as " + name + "=a,b");
      }
    }
    sizes.forEach((list, counts) -> matchLength(signature, list, list.length(), counts, given));
    return given;
  }

  /** Reads a string, or lists in brackets, and notes how many items each has. */
  private static Values lists(Field field, String text, List<Integer> sizes) {
    if (field.shape() instanceof Shape.Text) {
      sizes.add(text.length());
      return new Values(List.of(), List.of(Input.of(text).words()));
    }
    if (!text.startsWith("[") || !text.endsWith("]")) {
      throw new RefusedException(
          field.name()
              + " = "
              + UserText.quote(text)
              + " is not a list; write "
              + field.name()
              + "=[a,b,...]");
    }
    Set<List<Object>> lists = new LinkedHashSet<>();
    int rows = 0;
    for (int at = 0, depth = 0, start = 0; at < text.length(); at++) {
      depth += text.charAt(at) == '[' ? 1 : text.charAt(at) == ']' ? -1 : 0;
      rows += text.charAt(at) == '[' && depth == 2 ? 1 : 0;
      start = text.charAt(at) == '[' && depth == 1 ? at : start;
      if (text.charAt(at) == ']' && depth == 0) {
        InputText.refuseEmptyCell(text.substring(start + 1, at));
        List<String> words =
            InputText.words(text.substring(start, at).replace('[', ' ').replace(']', ' '));
        lists.add(words.stream().map(word -> word(field, word)).toList());
        sizes.add(rows > 0 ? rows : words.size());
        rows = 0;
      }
    }
    if (lists.isEmpty()) {
      throw new RefusedException(
          field.name() + " = " + UserText.quote(text) + " has a bracket too many");
    }
    return new Values(List.of(), List.copyOf(lists));
  }

  private static Object word(Field field, String word) {
    if (field.leaf().isPresent()) {
      return number(field, word);
    }
    boolean strings = field.shape().parts().anyMatch(Shape.Text.class::isInstance);
    boolean numbers = field.shape().parts().anyMatch(Shape.Scalar.class::isInstance);
    return !strings || (numbers && word.matches("-?\\d+([./]\\d+)?"))
        ? ANY_NUMBER.parse(field.name(), word)
        : word;
  }

  private static Rational number(Field field, String word) {
    return field.leaf().orElseThrow().parse(field.name(), word);
  }

  /** A comma separates alternatives, but it may have been meant as part of a number. */
  private static Values spans(Field field, String text) {
    InputText.refuseEmptyCell(text);
    List<String> words = InputText.words(text);
    for (String word : words.size() > 1 ? words : List.<String>of()) {
      if (word.matches("0\\d\\d(\\D.*)?")) {
        throw new RefusedException(
            field.name()
                + " = "
                + UserText.quote(text)
                + " looks like it has a thousands separator, but a comma separates alternatives; write 10000 for ten thousand, and no leading zeros");
      }
    }
    try {
      return alternatives(field, text);
    } catch (RefusedException e) {
      throw InputText.withCommaHint(e, text, "alternatives");
    }
  }

  private static Values alternatives(Field field, String text) {
    List<Span> spans = new ArrayList<>();
    List<String> words = InputText.words(text);
    for (String word : words.isEmpty() ? List.of(text) : words) {
      Span span = span(field, word);
      for (Span earlier : spans) {
        if (span.low().compareTo(earlier.high()) <= 0
            && earlier.low().compareTo(span.high()) <= 0) {
          throw new RefusedException(
              field.name()
                  + " = "
                  + UserText.quote(text)
                  + " has alternatives that overlap: "
                  + earlier
                  + " and "
                  + span);
        }
      }
      spans.add(span);
    }
    return new Values(spans, List.of());
  }

  private static Span span(Field field, String text) {
    int dots = text.indexOf("..");
    if (dots < 0) {
      return Span.single(number(field, text));
    }
    int colon = text.indexOf(':', dots);
    Rational low = number(field, text.substring(0, dots));
    Rational high = number(field, text.substring(dots + 2, colon < 0 ? text.length() : colon));
    Rational step =
        colon < 0
            ? field.leaf().orElseThrow().limits().step()
            : number(field.unlimited(), text.substring(colon + 1));
    if (low.compareTo(high) >= 0) {
      if (low.equals(high)) {
        return Span.single(low);
      }
      throw new RefusedException(
          field.name()
              + " = "
              + UserText.quote(text)
              + " is an empty range: put the lesser end first");
    }
    if (colon < 0) {
      return new Span(low, high, step);
    }
    if (step.signum() <= 0
        || (field.leaf().orElseThrow().limits().isFinite()
            && !step.divide(field.leaf().orElseThrow().limits().step()).isInteger())) {
      throw new RefusedException(
          field.name()
              + " = "
              + UserText.quote(text)
              + " needs a positive step that keeps it "
              + field.leaf().orElseThrow().describe());
    }
    Span open = new Span(low, high, step);
    return new Span(low, open.get(open.indexOf(high)), step);
  }
}
