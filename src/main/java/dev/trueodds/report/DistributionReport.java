package dev.trueodds.report;

import dev.trueodds.ask.Distribution;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Page;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A distribution.
 *
 * @param mean that of the whole of it, if it is finite
 */
public record DistributionReport(
    Problem problem,
    Input input,
    Distribution distribution,
    Optional<Rational> mean,
    AnswerStyle style)
    implements Report {
  private static final int BAR = 40;

  /** One line. Its value is a total, or words for the chance of no listed total. */
  private record Line(String value, Value probability, Value cumulative) {}

  private List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    for (Distribution.Outcome each : distribution.outcomes()) {
      String value =
          style.fraction() && each.name() == null ? each.value().toString() : each.text();
      lines.add(new Line(value, each.probability(), each.cumulative()));
    }
    Value ending =
        Value.of(Rational.ONE.subtract(distribution.infinite()).subtract(distribution.endless()));
    distribution.beyond().ifPresent(chance -> lines.add(new Line("beyond", chance, ending)));
    lines.addAll(withoutEnd());
    return lines;
  }

  private List<Line> withoutEnd() {
    return Stream.of(
            new Line(
                "endless",
                Value.of(distribution.endless()),
                Value.of(Rational.ONE.subtract(distribution.infinite()))),
            new Line("Infinity", Value.of(distribution.infinite()), Value.of(Rational.ONE)))
        .filter(line -> line.probability.exact().signum() > 0)
        .toList();
  }

  /** Long fractions take a while to write, so that is done on every core. */
  private List<String> texts(List<Value> numbers) {
    if (!style.fraction()) {
      return numbers.stream().map(style::text).toList();
    }
    List<Exact> exact = numbers.stream().map(Value::exact).toList();
    return Parallel.map(exact.size(), i -> exact.get(i).toString());
  }

  private List<List<String>> cells(boolean cumulative) {
    List<Line> lines = lines();
    List<String> chances = texts(lines.stream().map(Line::probability).toList());
    List<String> sums =
        texts(cumulative ? lines.stream().map(Line::cumulative).toList() : List.of());
    List<List<String>> cells = new ArrayList<>();
    cells.add(List.of("value", "probability", "cumulative").subList(0, cumulative ? 3 : 2));
    for (int i = 0; i < lines.size(); i++) {
      cells.add(
          cumulative
              ? List.of(lines.get(i).value, chances.get(i), sums.get(i))
              : List.of(lines.get(i).value, chances.get(i)));
    }
    return cells;
  }

  @Override
  public String text(Style colours) {
    List<Line> lines = lines();
    List<List<String>> cells = cells(false);
    double tallest = lines.stream().mapToDouble(line -> line.probability.high()).max().orElse(1);
    TextTable table = new TextTable().row(cells.get(0));
    for (int i = 0; i < lines.size(); i++) {
      int bar =
          colours == Style.PLAIN
              ? 0
              : (int) Math.round(BAR * lines.get(i).probability.high() / tallest);
      table.row(
          UserText.escape(cells.get(i + 1).get(0), Integer.MAX_VALUE),
          cells.get(i + 1).get(1),
          "\u2588".repeat(bar));
    }
    return table.indented("");
  }

  @Override
  public Object json() {
    List<Fields> outcomes = new ArrayList<>();
    distribution
        .outcomes()
        .forEach(
            each ->
                outcomes.add(
                    new Fields()
                        .with("value", each.name() != null ? each.name() : each.value())
                        .with("probability", chance(each.probability()))));
    withoutEnd()
        .forEach(
            line ->
                outcomes.add(
                    new Fields()
                        .with("value", line.value)
                        .with("probability", chance(line.probability))));
    return new Fields()
        .with("problem", problem.name())
        .with("input", problem.signature().text(input))
        .with("outcomes", outcomes)
        .with("beyond", chance(distribution.beyond().orElse(Value.of(Rational.ZERO))));
  }

  private Object chance(Value number) {
    return style.exact() ? number.exact() : style.text(number);
  }

  @Override
  public List<List<String>> csv() {
    return cells(true);
  }

  public String html() {
    Map<String, Double> places = new LinkedHashMap<>();
    List<List<String>> facts =
        new ArrayList<>(List.of(List.of("input", problem.signature().named(input))));
    NamedRewards.optimized(problem).ifPresent(played -> facts.add(List.of("playing for", played)));
    mean.ifPresent(
        value -> {
          places.put("mean", value.doubleValue());
          facts.add(List.of("mean", Decimals.fixed(value, style.places())));
        });
    List<String> names = List.of("lower quartile", "median", "upper quartile");
    for (int i = 0; i < names.size() && !distribution.isNamed(); i++) {
      String name = names.get(i);
      distribution
          .quantile(Rational.of(i + 1, 4))
          .ifPresent(
              value -> {
                places.put(name, value.doubleValue());
                facts.add(List.of(name, Decimals.natural(value)));
              });
    }
    List<Charts.Point> chances =
        distribution.outcomes().stream()
            .map(
                each ->
                    new Charts.Point(
                        each.value().doubleValue(), each.text(), each.probability().high()))
            .toList();
    String quantity = problem.description().quantity();
    return new Page(
            "trueodds solve " + problem.name(),
            true,
            "The distribution of " + quantity + " in " + problem.name(),
            facts,
            chances.isEmpty() ? List.of() : List.of(Charts.distribution(quantity, chances, places)),
            List.of(new Page.Table("Every total", cells(true))),
            "")
        .html();
  }
}
