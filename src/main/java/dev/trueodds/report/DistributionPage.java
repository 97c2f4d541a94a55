package dev.trueodds.report;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Distribution;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.report.html.Chart;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Page;
import dev.trueodds.report.html.Plots;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The page of one distribution, or of a few.
 *
 * @param facts pairs of a name and a value
 */
public record DistributionPage(
    String problem, String quantity, List<List<String>> facts, List<Curve> inputs) {
  /** The distribution of one input. */
  public record Curve(String name, DistributionTable table, Optional<Moments> moments) {
    Distribution distribution() {
      return table.distribution();
    }
  }

  /** To a few more places than are shown. */
  public record Moments(Rational mean, Rational variance) {
    /** Nothing unless every total is listed. */
    public static Optional<Moments> of(Distribution totals) {
      if (totals.isNamed()
          || totals.beyond().isPresent()
          || totals.below().isPresent()
          || totals.endless().add(totals.infinite()).signum() != 0) {
        return Optional.empty();
      }
      Rational mean = sum(totals, value -> value);
      return Optional.of(new Moments(mean, sum(totals, value -> value.subtract(mean).pow(2))));
    }

    private static Rational sum(Distribution totals, UnaryOperator<Rational> term) {
      return totals.outcomes().stream()
          .map(
              each -> {
                Rational factor = term.apply(each.value());
                return Rational.from(
                    Decimals.round(
                        factor.multiply(
                            (Rational)
                                each.probability()
                                    .ends(70 + factor.abs().ceiling().bitLength())
                                    .get(0)),
                        20,
                        RoundingMode.HALF_EVEN));
              })
          .reduce(Rational.ZERO, Rational::add);
    }
  }

  private static final List<String> QUARTILES =
      List.of("lower quartile", "median", "upper quartile");
  private static final int PERCENT_PLACES = 4;

  private Curve first() {
    return inputs.get(0);
  }

  private boolean isNamed() {
    return first().distribution().isNamed();
  }

  private List<Charts.Point> points(Curve one, Map<String, Integer> places) {
    return one.distribution().outcomes().stream()
        .map(
            each ->
                new Charts.Point(
                    each.name() == null
                        ? each.value().doubleValue()
                        : requireNonNull(places.get(each.name())),
                    each.text(),
                    each.probability().high()))
        .toList();
  }

  /** A quartile is left out if it is not listed, or if bounds do not settle it. */
  private Map<String, Rational> figures(Curve one) {
    Map<String, Rational> figures = new LinkedHashMap<>();
    Moments known = one.moments.orElse(null);
    if (known != null) {
      figures.put("mean", Rational.from(Decimals.round(known.mean, 6, RoundingMode.HALF_EVEN)));
      figures.put(
          "standard deviation",
          Rational.from(
              Decimals.round(known.variance.max(Rational.ZERO), 20, RoundingMode.HALF_EVEN)
                  .sqrt(MathContext.DECIMAL128)
                  .setScale(6, RoundingMode.HALF_EVEN)));
    }
    for (int i = 0; i < QUARTILES.size() && !isNamed(); i++) {
      String name = QUARTILES.get(i);
      one.distribution()
          .quantile(Rational.of(i + 1, 4))
          .ifPresent(value -> figures.put(name, value));
    }
    return figures;
  }

  private Page.Table table(Curve one) {
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                List.of("value", "probability", "chance", "at least", "at most")
                    .subList(0, isNamed() ? 3 : 5)));
    List<List<String>> cells = one.table.cells(false);
    Value before = Value.of(Rational.ZERO);
    for (DistributionTable.Line line : one.table.lines()) {
      rows.add(
          List.of(
                  line.value(),
                  cells.get(rows.size()).get(1),
                  percent(one, line.probability()),
                  percent(one, before.subtractedFrom(Rational.ONE)),
                  percent(one, line.cumulative()))
              .subList(0, rows.get(0).size()));
      before = line.cumulative();
    }
    return new Page.Table(
        (isNamed() ? "Every outcome" : "Every total")
            + (inputs.size() > 1 ? " of " + one.name : ""),
        rows);
  }

  private static String percent(Curve one, Value chance) {
    String decimal = one.table.decimal(chance, PERCENT_PLACES + 2);
    return new BigDecimal(
                decimal.startsWith("[")
                    ? Decimals.fixed(chance.interval().lower(), PERCENT_PLACES + 2)
                    : decimal)
            .movePointRight(2)
            .toPlainString()
        + "%";
  }

  public String html() {

    Map<String, Integer> places = new HashMap<>();
    inputs.stream()
        .flatMap(one -> one.distribution().outcomes().stream())
        .flatMap(each -> Stream.ofNullable(each.name()))
        .distinct()
        .sorted(UserText.NATURAL_ORDER)
        .forEach(name -> places.put(name, places.size() + 1));
    Map<String, List<Charts.Point>> curves = new LinkedHashMap<>();
    inputs.forEach(one -> curves.put(one.name, points(one, places)));
    List<List<String>> shown = new ArrayList<>(facts);
    List<Page.Table> tables = new ArrayList<>();
    Map<String, Double> marks = new HashMap<>();
    if (inputs.size() == 1) {

      Map<String, Rational> figures = figures(first());
      figures.forEach((name, value) -> shown.add(List.of(name, Decimals.natural(value))));
      Stream.of("mean", "median")
          .filter(figures::containsKey)
          .forEach(name -> marks.put(name, requireNonNull(figures.get(name)).doubleValue()));
    } else if (!isNamed()) {
      tables.add(
          new Page.Table(
              "Each input",
              Fields.table(
                  inputs.stream()
                      .map(
                          one -> {
                            Fields row = new Fields().with("input", one.name);
                            figures(one)
                                .forEach((name, value) -> row.with(name, Decimals.natural(value)));
                            return row;
                          })
                      .toList())));
    }

    inputs.forEach(one -> tables.add(table(one)));
    List<Chart> charts =
        curves.values().stream().allMatch(List::isEmpty)
            ? List.of()
            : List.of(
                inputs.size() > 1
                    ? Plots.distributions(quantity, curves, isNamed())
                    : Plots.distribution(
                        quantity,
                        points(first(), places),
                        isNamed(),
                        first().distribution().below().map(Value::high).orElse(0.0),
                        marks));
    return new Page(
            "trueodds solve " + problem,
            true,
            "The distribution of " + quantity + " in " + problem,
            shown,
            charts,
            tables,
            "")
        .html();
  }
}
