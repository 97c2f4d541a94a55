package dev.trueodds.golden.export;

import dev.trueodds.ask.Question;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.support.Templates;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the statement: the model's rules, then input and output as they are declared. */
final class StatementText {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private StatementText() {}

  /** Without the samples, which the ICPC tools append. */
  static String tex(Contents contents) {
    return Templates.render(Contents.class, "statement.tex", values(contents, Markup.TEX));
  }

  static String markdown(Contents contents) {
    return Templates.render(Contents.class, "statement.md", values(contents, Markup.MARKDOWN));
  }

  static String plain(Contents contents) {
    return Templates.render(Contents.class, "statement.md", values(contents, Markup.PLAIN));
  }

  private static Map<String, ?> values(Contents contents, Markup markup) {
    Signature signature = contents.judging().signature();
    return Map.of(
        "title", markup.escape(contents.title()),
        "rules",
            Arrays.stream(contents.rules().text().split("\\R\\s*\\R", -1))
                .map(markup::escape)
                .filter(paragraph -> !paragraph.isEmpty())
                .toList(),
        "layout", markup.escape(layout(signature)),
        "hasInput", !signature.fields().isEmpty(),
        "limits",
            Stream.of(
                    signature.fields().stream()
                        .flatMap(field -> limits(field.name(), field.shape(), field.name())),
                    signature
                        .total()
                        .map(total -> "In each file, " + total.describe() + ".")
                        .stream(),
                    contents.problem().requirements().stream()
                        .map(
                            text ->
                                "The input also meets this condition: "
                                    + text.replaceFirst("\\.$", "")
                                    + "."))
                .flatMap(sentences -> sentences)
                .map(markup::escape)
                .toList(),
        "output", markup.escape(output(contents)),
        "samples",
            contents.samples().stream()
                .map(test -> Map.of("input", fenced(test.input()), "answer", fenced(test.answer())))
                .toList());
  }

  /** A block of code. Its fence is longer than any run of backticks within it. */
  private static String fenced(String text) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.end() - run.start()).max().orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return fence + "\n" + text.strip() + "\n" + fence;
  }

  private static String layout(Signature signature) {
    if (signature.fields().isEmpty()) {
      return "There is no input.";
    }
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < signature.fields().size(); i++) {
      Field field = signature.fields().get(i);
      if (i == 0 || signature.breaksBefore(i)) {
        lines.add(line(field));
      } else {
        lines.add(lines.remove(lines.size() - 1) + " " + field.name());
      }
    }
    Signature.CaseList cases = signature.cases();
    return (cases == null
            ? "The input is "
            : "The input holds " + cases.describe() + ". A case is ")
        + String.join(", then ", lines)
        + ".";
  }

  private static String line(Field field) {
    return field.shape() instanceof Shape.Repeat rows && !(rows.item() instanceof Shape.Scalar)
        ? rows.length() + " lines, each with " + item(field.name(), rows.item())
        : "one line with " + content(field.name(), field.shape());
  }

  private static String content(String name, Shape shape) {
    if (shape instanceof Shape.Row row) {
      return row.fields().stream()
          .map(field -> content(field.name(), field.shape()))
          .collect(Collectors.joining(", "));
    }
    if (shape instanceof Shape.Repeat list) {
      return list.item() instanceof Shape.Scalar
          ? "the " + list.length() + " numbers of " + name
          : list.length() + " times (" + item(name, list.item()) + ")";
    }
    return shape instanceof Shape.Text ? "the string " + name : name;
  }

  private static String item(String list, Shape shape) {
    return shape instanceof Shape.Text ? "a string of " + list : content(list, shape);
  }

  /** A sentence for each kind of number or string. */
  private static Stream<String> limits(String name, Shape shape, String subject) {
    if (shape instanceof Shape.Row row) {
      return row.fields().stream()
          .flatMap(field -> limits(field.name(), field.shape(), field.name()));
    }
    if (shape instanceof Shape.Repeat list) {
      return Stream.concat(
          limits(name, list.item(), "Each " + list.noun() + " of " + name),
          list.conditions().stream()
              .map(condition -> "It is guaranteed that " + condition.describe(name) + "."));
    }
    return Stream.of(
        subject
            + " is "
            + (shape instanceof Shape.Scalar scalar
                ? values(scalar) + scalar.furtherLimits()
                : shape.describe())
            + ".");
  }

  private static String values(Shape.Scalar scalar) {
    Span span = scalar.limits();
    String range = "from " + Decimals.natural(span.low()) + " to " + Decimals.natural(span.high());
    return switch (scalar.type()) {
      case BOOLEAN -> "0 for false or 1 for true";
      case INT, LONG -> "an integer " + range;
      case RATIONAL ->
          // Tests are written as decimals wherever they can be.
          (span.isFinite() && !Decimals.natural(span.step()).contains("/")
                  ? "a decimal "
                  : "a decimal, or a fraction written as a/b, ")
              + range
              + (span.isFinite() ? ", in steps of " + Decimals.natural(span.step()) : "")
              + (scalar.decimals() >= 0
                  ? ", with exactly " + UserText.count(scalar.decimals(), "decimal")
                  : "");
    };
  }

  private static String output(Contents contents) {
    Problem problem = contents.problem();
    OutputFormat format = contents.judging().format();
    Question question = Question.of(problem);
    String quantity = problem.description().quantity();
    String which =
        !question.isMean()
            ? ": " + question.describe() + " of " + quantity
            : problem.description().quantities().size() > 1 ? ": " + quantity : "";
    String prefix = format.prefix().strip().replace("{}", "x");
    return (contents.judging().signature().cases() != null ? "For each case, print " : "Print ")
        + (prefix.isEmpty()
            ? ""
            : "\""
                + prefix
                + "\""
                + (format.prefix().contains("{}")
                    ? ", where x is the number of the case from 1,"
                    : "")
                + " and then ")
        + (problem.has(SeveralAnswers.class)
            ? "the numbers of the answer, separated by " + separator(format)
            : "one number")
        + which
        + (format.suffix().isEmpty()
            ? ""
            : ", with \""
                + format.suffix()
                + "\" after "
                + (problem.has(SeveralAnswers.class) ? "each" : "it"))
        + (contents.rules().fit() == Rules.Fit.UNKNOWN
            ? ", in place of anything that is asked above. "
            : ". ")
        + (problem.has(SeveralAnswers.class) ? "Each " : "It ")
        + accuracy(format, contents.tolerance())
        + (format.infinity().equals(OutputFormat.PLAIN.infinity())
            ? ""
            : " In place of an infinite answer, print " + format.infinity() + ".");
  }

  private static String separator(OutputFormat format) {
    return format.separator().contains("\n")
        ? "line breaks"
        : format.separator().isBlank() ? "spaces" : "\"" + format.separator() + "\"";
  }

  private static String accuracy(OutputFormat format, Tolerance tolerance) {
    BigInteger modulus = format.modulus();
    if (modulus != null) {
      return "is a fraction P/Q in lowest terms; print P times the inverse of Q modulo "
          + modulus
          + ", from 0 to "
          + modulus.subtract(BigInteger.ONE)
          + ".";
    }
    if (format.fraction()) {
      return "is a fraction; print it as P/Q in lowest terms with Q positive, or as P alone if Q is 1.";
    }
    return format.exact()
        ? "must be rounded to exactly " + UserText.count(format.digits(), "decimal") + "."
        : "is accepted if its "
            + (tolerance.measure() == ErrorMeasure.EITHER
                ? "absolute or relative"
                : tolerance.measure().label())
            + " error is at most "
            + tolerance.limitText()
            + ".";
  }
}
