package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an input may be. Its value is a {@link Tree}. */
public sealed interface Shape {
  /**
   * One number.
   *
   * @param declared whether the model set the limits; if not they are only those of the type
   * @param decimals how many places it is written with; -1 for as few as it needs
   */
  record Scalar(
      Field.Type type,
      Span limits,
      boolean declared,
      @Nullable Formula atLeast,
      @Nullable Formula atMost,
      int decimals)
      implements Shape {
    public Scalar(Field.Type type, Span limits, boolean declared) {
      this(type, limits, declared, null, null, -1);
    }

    /** Reads the number, and checks it against the fixed limits. */
    public Rational parse(String name, String text) {
      if (type == Field.Type.BOOLEAN
          && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
        return text.equalsIgnoreCase("true") ? Rational.ONE : Rational.ZERO;
      }
      try {
        return checked(name, NumberText.parse(text), text);
      } catch (NumberFormatException e) {
        throw refusal(name, text, String.valueOf(e.getMessage()));
      }
    }

    Rational checked(String name, Rational value, Object shown) {
      if (type != Field.Type.RATIONAL && !value.isInteger()) {
        throw refusal(name, shown, "is not a whole number");
      }
      if (!limits.contains(value)) {
        boolean between = limits.low().compareTo(value) < 0 && value.compareTo(limits.high()) < 0;
        throw refusal(name, shown, between ? "is between two legal values" : "is out of range");
      }
      return value;
    }

    public Rational least(Bindings known) {
      return atLeast == null ? limits.low() : limits.low().max(atLeast.value(known));
    }

    public Rational greatest(Bindings known) {
      return atMost == null ? limits.high() : limits.high().min(atMost.value(known));
    }

    public String text(Rational value) {
      return decimals < 0 || !limits.contains(value)
          ? Decimals.natural(value)
          : Decimals.fixed(value, decimals);
    }

    public boolean hasFurtherLimits() {
      return atLeast != null || atMost != null;
    }

    /** The limits that depend on other inputs, to follow a description of the fixed ones. */
    public String furtherLimits() {
      return (atLeast == null ? "" : ", at least " + atLeast)
          + (atMost == null ? "" : ", at most " + atMost);
    }

    @Override
    public String describe() {
      String range = Decimals.natural(limits.low()) + ".." + Decimals.natural(limits.high());
      return switch (type) {
            case BOOLEAN -> "true or false";
            case INT, LONG -> "an integer in " + range;
            case RATIONAL ->
                "a decimal or fraction in "
                    + range
                    + (limits.isFinite() ? ", in steps of " + Decimals.natural(limits.step()) : "");
          }
          + furtherLimits();
    }
  }

  /**
   * One word.
   *
   * @param letters each character that is allowed
   * @param length null for any length from 1 to {@code max}
   */
  record Text(String letters, String declaredLetters, @Nullable Formula length, int max)
      implements Shape {
    @Override
    public String describe() {
      return "a string of "
          + (length != null ? length : "1 to " + max)
          + " characters from "
          + declaredLetters;
    }
  }

  /** A list. */
  record Repeat(Formula length, Shape item, List<Condition> conditions) implements Shape {
    public Repeat(Formula length, Shape item) {
      this(length, item, List.of());
    }

    @Override
    public String describe() {
      return length
          + " "
          + noun()
          + "s, each "
          + item.describe()
          + conditions.stream()
              .map(each -> "; " + each.describe("the list"))
              .collect(Collectors.joining());
    }

    /** The graph that its rows form, if one is declared. */
    public Condition.@Nullable Graph graph() {
      return !conditions.isEmpty() && conditions.get(0) instanceof Condition.Graph own ? own : null;
    }

    public String noun() {
      return item instanceof Scalar ? "number" : "row";
    }
  }

  /** A record's fields. */
  record Row(List<Field> fields) implements Shape {
    @Override
    public String describe() {
      return fields.stream()
          .map(field -> field.name() + " (" + field.shape().describe() + ")")
          .collect(Collectors.joining(", "));
    }
  }

  /** What it may be, in words. */
  String describe();

  default RefusedException refusal(String name, Object text, String reason) {
    return new RefusedException(
        "%s = %s %s: it must be %s"
            .formatted(name, UserText.quote(text.toString()), reason, describe()));
  }

  /** This shape and all within it. */
  default Stream<Shape> parts() {
    Stream<Shape> inner =
        this instanceof Repeat repeat
            ? Stream.of(repeat.item)
            : this instanceof Row row ? row.fields.stream().map(Field::shape) : Stream.empty();
    return Stream.concat(Stream.of(this), inner.flatMap(Shape::parts));
  }

  default Stream<Scalar> scalars() {
    return parts().filter(Scalar.class::isInstance).map(Scalar.class::cast);
  }

  /** The inputs on which some length within it depends. */
  default Set<String> lengthNames() {
    return parts()
        .flatMap(
            part ->
                Stream.ofNullable(
                    part instanceof Repeat repeat
                        ? repeat.length
                        : part instanceof Text text ? text.length : null))
        .flatMap(length -> length.names().stream())
        .collect(Collectors.toSet());
  }

  /** The same shape, limited only by its types. */
  default Shape unlimited() {
    if (this instanceof Scalar scalar) {
      return new Scalar(scalar.type, scalar.type.limits(), false);
    }
    if (this instanceof Text text) {
      return new Text(text.letters, text.declaredLetters, text.length, Signature.MAX_LIST);
    }
    return this instanceof Repeat repeat
        ? new Repeat(repeat.length, repeat.item.unlimited(), repeat.conditions)
        : new Row(((Row) this).fields.stream().map(Field::unlimited).toList());
  }
}
