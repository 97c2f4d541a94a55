package dev.trueodds.report;

import dev.trueodds.ask.ClosedForm;
import dev.trueodds.ask.Question;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Polynomial;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Page;
import dev.trueodds.report.html.Plots;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An answer as a function of one input. */
public record FormulaReport(Problem problem, ClosedForm form) implements RecordReport {
  private static final int POINTS = 200;

  @Override
  public String text(Style style) {
    if (form.equations().isEmpty()) {
      return form.text() + "\n";
    }
    TextTable names = new TextTable();
    form.equations().forEach(each -> names.row(each.letter(), each.name()));
    return "States\n"
        + names.indented("  ")
        + "Equations\n"
        + form.equations().stream()
            .filter(each -> !each.equation().isEmpty())
            .map(each -> "  " + each.letter() + " = " + each.equation() + "\n")
            .collect(Collectors.joining())
        + (form.equations().stream().anyMatch(each -> each.equation().isEmpty()) ? "  ...\n" : "")
        + "Answer\n  "
        + form.text()
        + "\n";
  }

  private static List<String> texts(Polynomial polynomial) {
    return IntStream.rangeClosed(0, Math.max(0, polynomial.degree()))
        .mapToObj(power -> polynomial.get(power).toString())
        .toList();
  }

  @Override
  public Fields fields() {
    Fields fields =
        new Fields()
            .with("problem", problem.name())
            .with("unknown", form.unknown())
            .with("formula", form.text())
            .with("numerator", texts(form.function().numerator()))
            .with("denominator", texts(form.function().denominator()))
            .with("holds", form.holds())
            .with(
                "exceptions",
                form.differing().stream()
                    .map(
                        each -> new Fields().with("at", each.point()).with("answer", each.answer()))
                    .toList());
    return form.equations().isEmpty()
        ? fields
        : fields.with(
            "equations",
            form.equations().stream()
                .map(
                    each ->
                        new Fields()
                            .with("letter", each.letter())
                            .with("state", each.name())
                            .with("equation", each.equation()))
                .toList());
  }

  public String html() {
    List<Charts.Point> points = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>(List.of(List.of(form.unknown(), "formula")));
    for (int i = 0; i <= POINTS; i++) {
      Rational x = form.range().lower().add(form.range().width().multiply(Rational.of(i, POINTS)));
      Optional<Rational> value = form.function().at(x);
      value
          .filter(y -> Double.isFinite(y.doubleValue()))
          .ifPresent(y -> points.add(new Charts.Point(x.doubleValue(), "", y.doubleValue())));
      if (i % (POINTS / 20) == 0) {
        rows.add(
            List.of(
                Decimals.natural(x),
                value
                    .map(y -> Decimals.keepingDigits(y, Decimals.DEFAULT_PLACES))
                    .orElse("a pole")));
      }
    }
    String quantity = problem.description().quantity();
    return new Page(
            "trueodds solve " + problem.name(),
            true,
            problem.name()
                + ": "
                + Question.of(problem).describe()
                + " of "
                + quantity
                + " as a function of "
                + form.unknown(),
            List.of(List.of("formula", form.text()), List.of("range", form.holds())),
            points.isEmpty() ? List.of() : List.of(Plots.curve(form.unknown(), quantity, points)),
            List.of(new Page.Table("Some values", rows)),
            "")
        .html();
  }
}
