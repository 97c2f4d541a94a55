package dev.trueodds.report;

import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The list of problems, or with {@code detailed} one problem's rules, inputs and limits. */
public record ProblemsReport(List<Problem> problems, boolean detailed) implements Report {
  private static final int LINE = 88;

  @Override
  public String text(Style style) {
    if (detailed) {
      return details(problems.get(0));
    }
    TextTable table = new TextTable();
    problems.forEach(
        problem ->
            table.row(
                problem.name(),
                problem.description().title(),
                String.join(" ", problem.signature().names())));
    return table.indented("");
  }

  private static String details(Problem problem) {
    Description description = problem.description();
    List<Field> fields = problem.signature().fields();
    TextTable inputs = new TextTable();
    Signature.CaseList cases = problem.signature().cases();
    for (int i = 0; i < fields.size(); i++) {
      boolean rows =
          fields.get(i).shape() instanceof Shape.Repeat list
              && !(list.item() instanceof Shape.Scalar);
      inputs.row(
          rows ? "lines" : i == 0 || problem.signature().breaksBefore(i) ? "line" : "",
          fields.get(i).name(),
          fields.get(i).shape().describe());
    }
    TextTable samples = new TextTable();
    description
        .samples()
        .forEach(
            sample ->
                samples.row(
                    UserText.escape(sample.input().replace("\n", " / "), 60),
                    UserText.escape(sample.answer().replace("\n", " / "), 60)));
    String rules =
        description
            .rules()
            .replaceAll("(.{1," + LINE + "})(?: +|$|(?=\n))", "$1\n")
            .replace("\n\n\n", "\n\n");
    return problem.name()
        + ": "
        + UserText.escape(description.title(), 200)
        + "\n\n"
        + (rules.isBlank() ? "" : rules + "\n")
        + (fields.isEmpty()
            ? "No input.\n"
            : "Input"
                + (cases == null ? "" : ": " + cases.describe())
                + problem.signature().total().map(total -> "; " + total.describe()).orElse("")
                + "\n"
                + inputs.indented("  "))
        + (description.quantities().size() > 1
            ? "Quantities\n  " + String.join(", ", description.quantities()) + "\n"
            : "")
        + (description.output().equals(OutputFormat.PLAIN)
            ? ""
            : "Output\n  "
                + UserText.escape(
                    description.output().line(1, List.of(form(description.output()))).strip(), 200)
                + "\n")
        + "Tolerance\n  "
        + (description.output().isExact()
            ? "none: outputs are compared exactly"
            : description.tolerance())
        + "\n"
        + (description.samples().isEmpty() ? "" : "Samples\n" + samples.indented("  "));
  }

  private static String form(OutputFormat format) {
    return format.modulus() != null
        ? "ANSWER modulo " + format.modulus()
        : format.fraction()
            ? "FRACTION"
            : "ANSWER to " + UserText.count(format.places(), "decimal");
  }

  private static Fields fields(Problem problem) {
    Description description = problem.description();
    return new Fields()
        .with("problem", problem.name())
        .with("title", description.title())
        .with("rules", description.rules())
        .with("tolerance", description.tolerance().limitText())
        .with("quantities", description.quantities())
        .with("inputs", inputs(problem))
        .with(
            "samples",
            description.samples().stream()
                .map(
                    sample ->
                        new Fields().with("input", sample.input()).with("answer", sample.answer()))
                .toList());
  }

  private static List<Fields> inputs(Problem problem) {
    List<Field> fields = problem.signature().fields();
    return fields.stream()
        .map(
            field ->
                new Fields()
                    .with("name", field.name())
                    .with(
                        "type",
                        field
                            .leaf()
                            .map(leaf -> leaf.type().name().toLowerCase(Locale.ROOT))
                            .orElse(
                                field.shape().parts().anyMatch(Shape.Row.class::isInstance)
                                    ? "record"
                                    : "string"))
                    .with("min", field.leaf().map(leaf -> leaf.limits().low()).orElse(null))
                    .with("max", field.leaf().map(leaf -> leaf.limits().high()).orElse(null))
                    .with("length", Objects.toString(field.length(), null))
                    .with("shape", field.shape().describe()))
        .toList();
  }

  @Override
  public Object json() {
    return detailed
        ? fields(problems.get(0))
        : new Fields().with("problems", problems.stream().map(ProblemsReport::fields).toList());
  }

  @Override
  public List<List<String>> csv() {
    return Fields.table(
        detailed
            ? inputs(problems.get(0))
            : problems.stream().map(ProblemsReport::fields).toList());
  }
}
