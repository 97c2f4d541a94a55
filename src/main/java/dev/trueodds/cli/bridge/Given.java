package dev.trueodds.cli.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Settings;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The keyword arguments of a request. One that names no input may be an option. */
record Given(Signature signature, JsonNode arguments) {
  Optional<String> option(String name) {
    return signature.names().contains(name) || !arguments.has(name)
        ? Optional.empty()
        : Optional.of(arguments.get(name).asText());
  }

  Optional<Rational> number(String name) {
    return option(name).map(text -> number(name, text));
  }

  static Rational number(String name, String text) {
    try {
      return NumberText.parse(text);
    } catch (NumberFormatException e) {
      throw new RefusedException(name + " " + UserText.quote(text) + " " + e.getMessage(), e);
    }
  }

  int count(String name, int usual, int most) {
    Rational count = number(name).orElse(Rational.of(usual));
    if (!count.isInteger() || count.signum() < 0 || count.compareTo(Rational.of(most)) > 0) {
      throw new RefusedException(name + " must be a whole number from 0 to " + most);
    }
    return count.intValue();
  }

  /** All but these options, as the command line has them. */
  List<String> settings(String... options) {
    return arguments.properties().stream()
        .filter(
            each -> !List.of(options).contains(each.getKey()) || option(each.getKey()).isEmpty())
        .map(
            each -> {
              int field = signature.names().indexOf(each.getKey());
              boolean alternatives =
                  field >= 0
                      && depth(each.getValue()) > depth(signature.fields().get(field).shape());
              String text = text(each.getValue());
              return each.getKey()
                  + "="
                  + (alternatives ? text.substring(1, text.length() - 1) : text);
            })
        .toList();
  }

  Input input(String... options) {
    return single(signature, settings(options));
  }

  static Input single(Signature signature, List<String> settings) {
    Domain domain = Settings.complete(signature, settings);
    domain.requireAtMost(1, "this question");
    Input input = domain.inputs().iterator().next();
    signature.check(input);
    return input;
  }

  private static int depth(JsonNode value) {
    return value.isArray() ? 1 + (value.isEmpty() ? 0 : depth(value.get(0))) : 0;
  }

  private static int depth(Shape shape) {
    return shape instanceof Shape.Repeat list
        ? 1 + depth(list.item())
        : shape instanceof Shape.Row ? 2 : 0;
  }

  private static String text(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(Given::text).collect(Collectors.joining(",", "[", "]"))
        : value.asText();
  }
}
