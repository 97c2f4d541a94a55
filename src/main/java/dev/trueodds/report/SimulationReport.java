package dev.trueodds.report;

import dev.trueodds.audit.Simulation;
import dev.trueodds.mark.ErrorMap;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.report.html.Chart;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Figures;
import dev.trueodds.report.html.Page;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of an audit that comes from solving the equations in floating point. */
record SimulationReport(Simulation simulation) {
  private static final int SHOWN = 8;
  private static final Set<Integer> USUAL_BITS = Set.of(11, 24, 32, 53, 64, 113);

  String summary() {
    return "Simulated, not your code itself: the engine solved the same equations in "
        + simulation.bits()
        + "-bit floating point, and erred by "
        + Decimals.upward(simulation.error())
        + ". "
        + UserText.count(simulation.misjudged(), "decision")
        + " went wrong, and "
        + UserText.count(simulation.underflows(), "state")
        + " underflowed. "
        + (simulation.fewestBits().isPresent()
            ? "For that plain recurrence, the tolerance holds from "
                + simulation.fewestBits().getAsInt()
                + " bits on."
            : "No precision that was tried keeps the tolerance.");
  }

  private static Page.Table table(String title, List<String> header, Stream<List<String>> rows) {
    return new Page.Table(title, Stream.concat(Stream.of(header), rows).toList());
  }

  List<Page.Table> tables(int shown) {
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
                            Figures.error(state.error())))),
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
                            Figures.error(each.cost())))));
  }

  String text() {
    StringBuilder text = new StringBuilder(summary().replace(". ", ".\n")).append('\n');
    List<Page.Table> tables = new ArrayList<>(tables(SHOWN));
    tables.add(growthTable());
    tables.add(precisionTable());
    for (Page.Table table : tables) {
      if (table.rows().size() > 1) {
        TextTable rows = new TextTable();
        table.rows().forEach(rows::row);
        text.append(table.title()).append('\n').append(rows.indented("  "));
      }
    }
    return text.toString();
  }

  private Page.Table growthTable() {
    ErrorMap growth = simulation.growth();
    int last = growth.across().cells() - 1;
    return table(
        "Growth (simulated)",
        List.of(growth.across().name(), "greatest error"),
        IntStream.range(0, SHOWN)
            .map(i -> last * i / (SHOWN - 1))
            .distinct()
            .filter(cell -> growth.error(cell, 0) >= 0)
            .mapToObj(
                cell ->
                    List.of(
                        Figures.values(growth.across(), cell),
                        Figures.error(growth.error(cell, 0)))));
  }

  private Page.Table precisionTable() {
    return table(
        "Precision (simulated)",
        List.of("bits", "error", "verdict"),
        simulation.precisions().stream()
            .filter(each -> isOfNote(each.bits()))
            .map(SimulationReport::row));
  }

  private boolean isOfNote(int bits) {
    return USUAL_BITS.contains(bits)
        || bits == simulation.bits()
        || bits == simulation.fewestBits().orElse(0);
  }

  private static List<String> row(Simulation.Width precision) {
    String type = precision.bits() == 24 ? " (float)" : precision.bits() == 53 ? " (double)" : "";
    return List.of(
        precision.bits() + type,
        Decimals.upward(precision.error()),
        precision.ok() ? "within" : "outside");
  }

  List<Chart> charts(Tolerance tolerance, double ownError) {
    String unit = Page.unit(tolerance);
    List<Charts.Point> points =
        simulation.precisions().stream()
            .map(
                each ->
                    new Charts.Point(
                        each.bits(), each.bits() + " bits", each.error().doubleValue()))
            .toList();
    List<Chart> charts = new ArrayList<>();
    Charts.of(
            "Error in each state (simulated)",
            simulation.map(),
            unit,
            tolerance.limit().doubleValue())
        .ifPresent(charts::add);
    charts.add(
        Charts.line(
            "Error against precision (simulated)",
            "significant bits (24 is float, 53 is double)",
            unit,
            points,
            tolerance.limit().doubleValue(),
            ownError));
    Charts.of("Growth along the way (simulated)", simulation.growth(), unit, 0)
        .ifPresent(charts::add);
    return charts;
  }

  Fields fields() {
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
                            .with("steps", Figures.values(growth.across(), cell))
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
}
