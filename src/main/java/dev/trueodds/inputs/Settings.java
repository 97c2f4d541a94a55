package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.support.Control;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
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

  /** A list that was set with brackets around its rows, and the words within each pair. */
  private record Grouped(Field field, String text, List<Input> rows) {}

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
      if (lengths != null && !lengths.contains(size)) {
        throw new RefusedException(
            "%s has %s, but its length %s is %s"
                .formatted(
                    list.name(),
                    UserText.count(count, list.leaf().isPresent() ? "number" : "item"),
                    field.name(),
                    lengths));
      }
      spans.add(Span.single(size));
    }
    given.put(field.name(), new Values(List.copyOf(spans), List.of()));
  }

  private static Map<String, Values> byName(Signature signature, List<String> settings) {
    Map<String, Values> given = new HashMap<>();
    Map<Field, List<Integer>> sizes = new LinkedHashMap<>();
    List<Grouped> grouped = new ArrayList<>();
    for (String setting : settings) {
      if (!isSetting(setting)) {
        throw new Refusal(
            UserText.quote(setting) + " is not a setting; ",
            (setting.matches(".*\\.(props|pctl|prctl)")
                ? List.of("give a file of properties with ", Control.PROPERTIES)
                : "write NAME=VALUE, with a name from: " + String.join(" ", signature.names())));
      }
      String name = setting.substring(0, setting.indexOf('=')).strip();
      int index = signature.names().indexOf(name);
      if (index < 0) {
        throw new RefusedException(
            "unknown input "
                + UserText.quote(name)
                + ": "
                + (signature.shape().parts().anyMatch(part -> hasField(part, name))
                    ? "it is a part of a row, which only its @Range can narrow"
                    : UserText.suggest(name, signature.names())));
      }
      Field field = signature.fields().get(index);
      String text = setting.substring(setting.indexOf('=') + 1).strip();
      if (given.put(
              name,
              field.isScalar() || (field.leaf().isPresent() && text.contains(".."))
                  ? spans(field, text)
                  : lists(
                      field, text, sizes.computeIfAbsent(field, key -> new ArrayList<>()), grouped))
          != null) {
        throw new RefusedException(name + " is set twice; write alternatives as " + name + "=a,b");
      }
    }
    sizes.forEach((list, counts) -> matchLength(signature, list, list.length(), counts, given));
    grouped.forEach(list -> requireRows(signature, list, given));
    return given;
  }

  /** Only a list's words are kept, so a row that is short or long would shift those after it. */
  private static void requireRows(Signature signature, Grouped list, Map<String, Values> given) {
    if (!(list.field.shape() instanceof Shape.Repeat repeat)) {
      return;
    }
    Field row = list.field.with(repeat.item());
    Bindings known = Bindings.EMPTY;
    boolean settled = true;
    for (Field field : signature.fields()) {
      Values set = given.get(field.name());
      if (row.shape().lengthNames().contains(field.name())) {
        if (set != null && set.count().equals(BigInteger.ONE)) {
          known = known.with(field, set.get(BigInteger.ZERO));
        } else {
          settled = false;
        }
      }
    }
    boolean ofOneWidth = row.shape().parts().noneMatch(Settings::givesItsOwnLength);
    for (Input words : list.rows) {
      if (ofOneWidth && words.size() != list.rows.get(0).size()) {
        throw refusal(list.field, list.text, "has a bracket astray: its rows differ in length");
      }
      try {
        if (settled) {
          Domain.given(row, words, known);
        }
      } catch (RefusedException e) {
        throw new RefusedException(
            "%s has the row %s, but a row is %s"
                .formatted(
                    list.field.name(), UserText.quote(words.toString()), row.shape().describe()),
            e);
      }
    }
  }

  private static boolean hasField(Shape shape, String name) {
    return shape instanceof Shape.Row row && new Signature(row.fields()).names().contains(name);
  }

  private static boolean givesItsOwnLength(Shape shape) {
    return shape.lengthNames().stream().anyMatch(name -> hasField(shape, name));
  }

  private static RefusedException refusal(Field field, String text, String fault) {
    return new RefusedException(field.name() + " = " + UserText.quote(text) + " " + fault);
  }

  /** Reads a string, or lists in brackets, and notes how many items each has. */
  private static Values lists(
      Field field, String text, List<Integer> sizes, List<Grouped> grouped) {
    if (field.shape() instanceof Shape.Text) {
      sizes.add(text.length());
      return new Values(List.of(), List.of(Input.of(new Tree.Text(text).words())));
    }
    if (!text.startsWith("[") || !text.endsWith("]")) {
      throw new RefusedException(
          "%s = %s is not a list; write %s=[a,b,...]"
              .formatted(field.name(), UserText.quote(text), field.name()));
    }
    Set<Input> lists = new LinkedHashSet<>();
    for (String list : bracketed(field, text)) {
      InputText.refuseEmptyCell(list);
      Input words = words(field, list);
      List<Input> rows =
          list.contains("[")
              ? bracketed(field, list).stream().map(row -> words(field, row)).toList()
              : List.of();
      lists.add(words);
      sizes.add(rows.isEmpty() ? words.size() : rows.size());
      grouped.add(new Grouped(field, text, rows));
    }
    return new Values(List.of(), List.copyOf(lists));
  }

  /** What is within each outermost pair of brackets. Only separators may stand outside them. */
  private static List<String> bracketed(Field field, String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    for (int at = 0, start = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '[' && depth++ == 0) {
        start = at + 1;
      } else if (depth == 0 && !InputText.words(String.valueOf(c)).isEmpty()) {
        throw refusal(
            field,
            text,
            "has a bracket astray: " + UserText.quote(text.substring(at)) + " is outside a pair");
      } else if (c == ']' && --depth == 0) {
        parts.add(text.substring(start, at));
      }
    }
    if (depth > 0) {
      throw refusal(field, text, "has a bracket astray: one is never closed");
    }
    return parts;
  }

  private static Input words(Field field, String list) {
    return Input.of(
        InputText.words(list.replace('[', ' ').replace(']', ' ')).stream()
            .map(word -> word(field, word))
            .toList());
  }

  private static Tree.Leaf word(Field field, String word) {
    if (field.leaf().isPresent()) {
      return new Tree.Scalar(number(field, word));
    }
    boolean strings = field.shape().parts().anyMatch(Shape.Text.class::isInstance);
    boolean numbers = field.shape().scalars().findAny().isPresent();
    return !strings || (numbers && word.matches("-?\\d+([./]\\d+)?"))
        ? new Tree.Scalar(ANY_NUMBER.parse(field.name(), word))
        : new Tree.Text(word);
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
        throw refusal(
            field,
            text,
            "looks like it has a thousands separator, but a comma separates alternatives; write 10000 for ten thousand, and no leading zeros");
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
              "%s = %s has alternatives that overlap: %s and %s"
                  .formatted(field.name(), UserText.quote(text), earlier, span));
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
    Shape.Scalar leaf = field.leaf().orElseThrow();
    Rational low = number(field, text.substring(0, dots));
    Rational high = number(field, text.substring(dots + 2, colon < 0 ? text.length() : colon));
    Rational step =
        colon < 0 ? leaf.limits().step() : number(field.unlimited(), text.substring(colon + 1));
    if (low.compareTo(high) >= 0) {
      if (low.equals(high)) {
        return Span.single(low);
      }
      throw refusal(field, text, "is an empty range: put the lesser end first");
    }
    if (colon < 0) {
      return new Span(low, high, step);
    }
    if (step.signum() <= 0
        || (leaf.limits().isFinite() && !step.divide(leaf.limits().step()).isInteger())) {
      throw refusal(field, text, "needs a positive step that keeps it " + leaf.describe());
    }
    Span open = new Span(low, high, step);
    return new Span(low, open.get(open.indexOf(high)), step);
  }
}
