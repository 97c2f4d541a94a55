package dev.trueodds.golden.export;

import dev.trueodds.inputs.Condition;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.number.NumberText;
import dev.trueodds.support.Templates;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a Python program that accepts exactly the well-formed inputs within declared limits. */
final class InputValidator {
  private static final String NONE = "None";

  private InputValidator() {}

  static String source(Signature signature, List<String> unchecked) {
    Signature.CaseList cases = signature.cases();
    return Templates.render(
        Contents.class,
        "validate.py",
        Map.of(
            "maxCharacters",
            NumberText.MAX_DIGITS,
            "maxList",
            Signature.MAX_LIST,
            "fields",
            fields(signature.fields(), ""),
            "total",
            signature
                .total()
                .map(total -> formula(total.of()) + ", " + total.atMost())
                .orElse(NONE + ", " + NONE),
            "unchecked",
            unchecked.stream().map(InputValidator::quoted).toList(),
            "maxCases",
            cases == null ? NONE : cases.max(),
            "until",
            cases == null || cases.isCounted()
                ? NONE
                : quoted(cases.runsToTheEnd() ? "" : cases.until())));
  }

  private static String fields(List<Field> fields, String indent) {
    String inner = indent + "    ";
    return fields.stream()
        .map(
            field ->
                inner
                    + "Field("
                    + quoted(field.name())
                    + ", "
                    + (field.newLine() ? "True" : "False")
                    + ",\n"
                    + inner
                    + "      "
                    + shape(field.shape(), inner)
                    + "),\n")
        .collect(Collectors.joining("", "[\n", indent + "]"));
  }

  private static String shape(Shape shape, String indent) {
    if (shape instanceof Shape.Scalar scalar) {
      Span limits = scalar.limits();
      return call(
          "Number",
          scalar.type() == Field.Type.RATIONAL ? "RATIONAL" : "INTEGER",
          quoted(limits.low()),
          quoted(limits.high()),
          quoted(limits.step()),
          scalar.decimals() < 0 ? NONE : scalar.decimals(),
          formula(scalar.atLeast()),
          formula(scalar.atMost()));
    }
    if (shape instanceof Shape.Text text) {
      return call("Text", quoted(text.letters()), formula(text.length()), text.max());
    }
    return shape instanceof Shape.Repeat list
        ? call(
            "Repeat",
            formula(list.length()),
            shape(list.item(), indent),
            list.conditions().stream()
                .map(InputValidator::condition)
                .collect(Collectors.joining(", ", "[", "]")))
        : call("Row", fields(((Shape.Row) shape).fields(), indent));
  }

  /** A function of the script, and its arguments. */
  private static String condition(Condition condition) {
    if (condition instanceof Condition.Graph graph) {
      return call("", "graph", formula(graph.nodes()), quoted(graph.kind()), graph.first());
    }
    if (condition instanceof Condition.Sum sum) {
      return call("", sum.exact() ? "sum_equals" : "sum_at_most", formula(sum.total()));
    }
    return condition instanceof Condition.Sorted ? "(rising,)" : "(distinct,)";
  }

  private static String call(String name, Object... arguments) {
    return Stream.of(arguments)
        .map(String::valueOf)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }

  /** In postfix, with // for a division that drops its remainder. */
  private static String formula(@Nullable Formula formula) {
    return formula == null
        ? NONE
        : quoted(
            formula.postfix().stream()
                .map(step -> step.equals('/') && formula.isWhole() ? "//" : step.toString())
                .collect(Collectors.joining(" ")));
  }

  private static String quoted(Object text) {
    return Markup.QUOTED.escape(text.toString());
  }
}
