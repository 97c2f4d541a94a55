package dev.trueodds.report;

import dev.trueodds.ask.Distribution;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Page;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Parallel;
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
  private record Line(String value, Rational probability, boolean listed) {}

  private List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    distribution
        .outcomes()
        .forEach(
            each ->
                lines.add(
                    new Line(
                        style.fraction() ? each.value().toString() : Decimals.natural(each.value()),
                        each.probability(),
                        true)));
    Stream.of(
            new Line("beyond", distribution.beyond(), false),
            new Line("endless", distribution.endless(), false),
            new Line("Infinity", distribution.infinite(), false))
        .filter(line -> line.probability.signum() > 0)
        .forEach(lines::add);
    return lines;
  }

  private List<List<String>> cells(boolean cumulative) {
    List<Line> lines = lines();
    List<String> chances =
        Parallel.map(lines.size(), i -> style.text(Value.of(lines.get(i).probability)));
    List<List<String>> cells =
        new ArrayList<>(
            List.of(
                cumulative
                    ? List.of("value", "probability", "cumulative")
                    : List.of("value", "probability")));
    Rational sum = Rational.ZERO;
    for (int i = 0; i < lines.size(); i++) {
      sum = cumulative ? sum.add(lines.get(i).probability) : sum;
      cells.add(
          cumulative
              ? List.of(lines.get(i).value, chances.get(i), style.text(Value.of(sum)))
              : List.of(lines.get(i).value, chances.get(i)));
    }
    return cells;
  }

  @Override
  public String text(Style colours) {
    List<Line> lines = lines();
    List<List<String>> cells = cells(false);
    double tallest =
        lines.stream().mapToDouble(line -> line.probability.doubleValue()).max().orElse(1);
    TextTable table = new TextTable().row(cells.get(0));
    for (int i = 0; i < lines.size(); i++) {
      int bar =
          colours == Style.PLAIN
              ? 0
              : (int) Math.round(BAR * lines.get(i).probability.doubleValue() / tallest);
      table.row(cells.get(i + 1).get(0), cells.get(i + 1).get(1), "\u2588".repeat(bar));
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
                        .with("value", each.value())
                        .with("probability", each.probability())));
    lines().stream()
        .filter(line -> !line.listed && !line.value.equals("beyond"))
        .forEach(
            line ->
                outcomes.add(
                    new Fields().with("value", line.value).with("probability", line.probability)));
    return new Fields()
        .with("problem", problem.name())
        .with("input", problem.signature().text(input))
        .with("outcomes", outcomes)
        .with("beyond", distribution.beyond());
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
    for (int i = 0; i < names.size(); i++) {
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
                        each.value().doubleValue(),
                        Decimals.natural(each.value()),
                        each.probability().doubleValue()))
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
