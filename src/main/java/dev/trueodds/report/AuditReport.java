package dev.trueodds.report;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.ErrorMeasure;
import dev.trueodds.arith.Infinity;
import dev.trueodds.arith.Rational;
import dev.trueodds.audit.Audit;
import dev.trueodds.audit.Drift;
import dev.trueodds.audit.ErrorMap;
import dev.trueodds.audit.Simulation;
import dev.trueodds.problem.UserText;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One input's drift, and the simulation that shows where such drift comes from. */
public record AuditReport(Audit audit) implements RecordReport {
  private static final int SHOWN = 8;
  private static final Set<Integer> USUAL_BITS = Set.of(11, 24, 32, 53, 64, 113);

  private String verdict() {
    return (audit.ok() ? "Within" : "Outside")
        + " tolerance: "
        + (audit.problem().hasFastPath()
            ? "the fast path"
            : "the engine's double solver, standing in for a fast path,")
        + " errs by "
        + error(audit.tolerance().measure())
        + " on "
        + audit.problem().name()
        + " "
        + TextTable.brief(audit.problem().signature(), audit.drift().input())
        + ", and "
        + audit.tolerance()
        + " is allowed.";
  }

  private String error(ErrorMeasure measure) {
    return Decimals.upward(audit.drift().error(measure));
  }

  private List<String> warnings() {
    return audit.passingConstants().stream()
        .map(constant -> "the tolerance says little here: printing " + constant + " would pass")
        .toList();
  }

  private List<List<String>> facts() {
    Drift drift = audit.drift();
    String digits =
        drift.exact() instanceof Rational value && value.signum() != 0
            ? " = "
                + Decimals.significant(value, 22, RoundingMode.DOWN).toString().replace('E', 'e')
                + "..."
            : "";
    List<List<String>> facts =
        new ArrayList<>(
            List.of(
                List.of("exact", Decimals.abridged(drift.exact()) + digits),
                List.of("fast", Decimals.shortest(drift.fast())),
                List.of("absolute error", error(ErrorMeasure.ABSOLUTE)),
                List.of("relative error", error(ErrorMeasure.RELATIVE)),
                List.of("ulps", Decimals.fixed(drift.ulps(), 2, RoundingMode.CEILING)),
                List.of(
                    "correctly rounded",
                    drift.correctlyRounded()
                        ? "yes"
                        : "no; the nearest double is "
                            + Decimals.shortest(drift.exact().doubleValue())),
                List.of("correct digits", drift.correctDigits())));
    warnings().forEach(warning -> facts.add(List.of("warning", warning)));
    return facts;
  }

  private static String summary(Simulation simulation) {
    return "Simulated, not the fast path itself: the engine solved the same equations in "
        + simulation.bits()
        + "-bit floating point, and erred by "
        + Decimals.upward(simulation.error())
        + ". "
        + UserText.count(simulation.misjudged(), "decision")
        + " went wrong, and "
        + UserText.count(simulation.underflows(), "state")
        + " underflowed. "
        + (simulation.fewestBits().isPresent()
            ? "The tolerance holds from " + simulation.fewestBits().getAsInt() + " bits on."
            : "No precision that was tried keeps the tolerance.");
  }

  private static Page.Table table(String title, List<String> header, Stream<List<String>> rows) {
    return new Page.Table(title, Stream.concat(Stream.of(header), rows).toList());
  }

  private static List<Page.Table> tables(Simulation simulation, int shown) {
    return List.of(
        table(
            "Worst states (simulated)",
            List.of("state", "value", "error"),
            simulation.states().stream()
                .limit(shown)
                .map(
                    state ->
                        List.of(
                            state.state(),
                            Decimals.shortest(state.value()),
                            Chart.figure(state.error())))),
        table(
            "Decisions taken wrongly (simulated)",
            List.of("state", "taken", "best", "margin", "cost"),
            simulation.decisions().stream()
                .limit(shown)
                .map(
                    each ->
                        List.of(
                            each.state(),
                            each.taken(),
                            each.best(),
                            Decimals.upward(each.margin()),
                            Chart.figure(each.cost())))));
  }

  @Override
  public String text(Style style) {
    TextTable facts = new TextTable();
    facts().forEach(facts::row);
    StringBuilder text =
        new StringBuilder(style.verdict(audit.ok(), verdict()) + "\n" + facts.indented("  "));
    audit
        .simulation()
        .ifPresent(
            simulation -> {
              text.append('\n').append(summary(simulation).replace(". ", ".\n")).append('\n');
              ErrorMap growth = simulation.growth();
              int last = growth.across().cells() - 1;
              List<Page.Table> tables = new ArrayList<>(tables(simulation, SHOWN));
              tables.add(
                  table(
                      "Growth (simulated)",
                      List.of(growth.across().name(), "greatest error"),
                      IntStream.range(0, SHOWN)
                          .map(i -> last * i / (SHOWN - 1))
                          .distinct()
                          .filter(cell -> growth.error(cell, 0) >= 0)
                          .mapToObj(
                              cell ->
                                  List.of(
                                      Chart.values(growth.across(), cell),
                                      Chart.figure(growth.error(cell, 0))))));
              tables.add(
                  table(
                      "Precision (simulated)",
                      List.of("bits", "error", "verdict"),
                      simulation.precisions().stream()
                          .filter(
                              each ->
                                  USUAL_BITS.contains(each.bits())
                                      || each.bits() == simulation.bits()
                                      || each.bits() == simulation.fewestBits().orElse(0))
                          .map(
                              each ->
                                  List.of(
                                      each.bits()
                                          + (each.bits() == 24
                                              ? " (float)"
                                              : each.bits() == 53 ? " (double)" : ""),
                                      Decimals.upward(each.error()),
                                      each.ok() ? "within" : "outside"))));
              for (Page.Table table : tables) {
                TextTable rows = new TextTable();
                table.rows().forEach(rows::row);
                text.append(
                    table.rows().size() > 1 ? table.title() + "\n" + rows.indented("  ") : "");
              }
            });
    return text.toString();
  }

  @Override
  public Fields fields() {
    Drift drift = audit.drift();
    return new Fields()
        .with("problem", audit.problem().name())
        .with("input", audit.problem().signature().text(drift.input()))
        .with("standIn", !audit.problem().hasFastPath())
        .with("exact", drift.exact())
        .with("decimal", Decimals.fixed(drift.exact(), Decimals.DEFAULT_PLACES))
        .with("fast", drift.fast())
        .with("error", error(audit.tolerance().measure()))
        .with("absoluteError", error(ErrorMeasure.ABSOLUTE))
        .with("relativeError", error(ErrorMeasure.RELATIVE))
        .with("ulps", Decimals.upward(drift.ulps()))
        .with("correctlyRounded", drift.correctlyRounded())
        .with("correctDigits", drift.correctDigits())
        .with("ok", audit.ok())
        .with("warnings", warnings())
        .with("simulation", audit.simulation().map(AuditReport::fields).orElse(null));
  }

  private static Fields fields(Simulation simulation) {
    ErrorMap growth = simulation.growth();
    return new Fields()
        .with("bits", simulation.bits())
        .with("error", Decimals.upward(simulation.error()))
        .with(
            "fewestBits",
            simulation.fewestBits().isPresent() ? simulation.fewestBits().getAsInt() : null)
        .with("underflows", simulation.underflows())
        .with("misjudged", simulation.misjudged())
        .with(
            "precisions",
            simulation.precisions().stream()
                .map(
                    each ->
                        new Fields()
                            .with("bits", each.bits())
                            .with("error", Decimals.upward(each.error()))
                            .with("ok", each.ok()))
                .toList())
        .with(
            "decisions",
            simulation.decisions().stream()
                .map(
                    each ->
                        new Fields()
                            .with("state", each.state())
                            .with("taken", each.taken())
                            .with("best", each.best())
                            .with("margin", Decimals.upward(each.margin()))
                            .with("cost", upward(each.cost())))
                .toList())
        .with(
            "growth",
            IntStream.range(0, growth.across().cells())
                .filter(cell -> growth.error(cell, 0) >= 0)
                .mapToObj(
                    cell ->
                        new Fields()
                            .with("steps", Chart.values(growth.across(), cell))
                            .with("error", upward(growth.error(cell, 0))))
                .toList())
        .with(
            "states",
            simulation.states().stream()
                .map(
                    state ->
                        new Fields()
                            .with("state", state.state())
                            .with("value", Decimals.shortest(state.value()))
                            .with("error", upward(state.error())))
                .toList());
  }

  private static String upward(double error) {
    return Decimals.upward(Double.isFinite(error) ? Rational.from(error) : Infinity.POSITIVE);
  }

  public String html() {
    String unit = Page.unit(audit.tolerance());
    List<Chart> charts = new ArrayList<>();
    audit
        .simulation()
        .ifPresent(
            simulation -> {
              Chart.of("Error in each state (simulated)", simulation.map(), unit)
                  .ifPresent(charts::add);
              List<Chart.Point> points =
                  simulation.precisions().stream()
                      .map(
                          each ->
                              new Chart.Point(
                                  each.bits(), each.bits() + " bits", each.error().doubleValue()))
                      .toList();
              charts.add(
                  Chart.line(
                      "Error against precision (simulated)",
                      "significant bits (24 is float, 53 is double)",
                      unit,
                      points,
                      audit.tolerance().limit().doubleValue()));
              Chart.of("Growth along the way (simulated)", simulation.growth(), unit)
                  .ifPresent(charts::add);
            });
    return new Page(
            "trueodds audit " + audit.problem().name(),
            audit.ok(),
            verdict(),
            facts(),
            charts,
            audit.simulation().map(simulation -> tables(simulation, 20)).orElse(List.of()),
            audit.simulation().map(AuditReport::summary).orElse(""))
        .html();
  }
}
