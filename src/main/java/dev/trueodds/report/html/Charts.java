package dev.trueodds.report.html;

import dev.trueodds.certify.Certificate;
import dev.trueodds.mark.ErrorMap;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The kinds of picture: heat map, line and histogram. */
public final class Charts {
  private static final String INK = "#3b528b";
  private static final String FAILING = "#d55e00";
  private static final String NO_ERROR = "#d9d9d9";
  private static final double BAR_GAP = 0.003;

  /** A point of a line chart, with the words for its place. */
  public record Point(double x, String where, double error) {}

  private Charts() {}

  /** A heat map, or a line if the map has one axis; nothing if it has none. */
  public static Optional<Chart> of(String title, ErrorMap map, String unit, double tolerance) {
    if (map.across().cells() < 2) {
      return Optional.empty();
    }
    if (!map.isLine()) {
      return Optional.of(heat(title, map, unit, tolerance));
    }
    List<Point> points =
        IntStream.range(0, map.across().cells())
            .filter(cell -> map.error(cell, 0) >= 0)
            .mapToObj(
                cell ->
                    new Point(
                        map.across().first(cell),
                        Figures.where(map.across(), cell),
                        map.error(cell, 0)))
            .toList();
    return Optional.of(line(title, map.across().name(), unit, points, tolerance));
  }

  private static Chart heat(String title, ErrorMap map, String unit, double tolerance) {
    int columns = map.across().cells();
    int rows = map.down().cells();
    Chart chart =
        new Chart(
            title,
            "Colour: the greatest "
                + unit
                + " in the cell, on a log scale. Grey is no error, white is not reached, and a cross is over the tolerance. Hover for values.",
            map.across().name(),
            map.down().name());
    LogScale scale =
        LogScale.of(
            IntStream.range(0, columns * rows)
                .mapToDouble(cell -> map.error(cell % columns, cell / columns)),
            4);
    // Long names are left to the axes, so that ten thousand cells stay small.
    boolean named = map.across().name().length() + map.down().name().length() <= 24;
    for (int cell = 0; cell < columns * rows; cell++) {
      int column = cell % columns;
      int row = cell / columns;
      double error = map.error(column, row);
      if (error >= 0) {
        String where =
            named
                ? Figures.where(map.across(), column) + ", " + Figures.where(map.down(), row)
                : Figures.values(map.across(), column) + ", " + Figures.values(map.down(), row);
        chart.box(
            (double) column / columns,
            (double) row / rows,
            1.0 / columns,
            1.0 / rows,
            error == 0 ? NO_ERROR : Colours.at(scale.share(error)),
            where + ": " + Figures.error(error));
        if (tolerance > 0 && error > tolerance) {
          chart.cross((column + 0.5) / columns, (row + 0.5) / rows);
        }
      }
    }
    for (int column = 0; column < columns; column += 1 + (columns - 1) / Chart.MAX_TICKS) {
      chart.below((column + 0.5) / columns, Figures.number(map.across().first(column)));
    }
    for (int row = 0; row < rows; row += 1 + (rows - 1) / Chart.MAX_TICKS) {
      chart.beside((row + 0.5) / rows, Figures.number(map.down().first(row)));
    }
    chart.colourKey(scale, unit);
    return chart;
  }

  /** Errors on a log scale. A positive {@code tolerance} is marked by a line. */
  public static Chart line(
      String title, String across, String unit, List<Point> points, double tolerance) {
    return line(title, across, unit, points, tolerance, 0);
  }

  /** The same, with a line at a positive error of the code under test too. */
  public static Chart line(
      String title, String across, String unit, List<Point> points, double tolerance, double own) {
    Chart chart =
        new Chart(
            title,
            "Log scale; an error of 0 is drawn in grey at the bottom, and a cross is over the tolerance. Hover for values.",
            across,
            unit);
    LogScale scale =
        LogScale.of(
            DoubleStream.concat(
                points.stream().mapToDouble(Point::error), DoubleStream.of(tolerance, own)),
            320);
    double first = points.get(0).x;
    double span = Math.max(Double.MIN_NORMAL, points.get(points.size() - 1).x - first);
    for (int decade : scale.ticks().toArray()) {
      chart.beside(scale.shareOfDecade(decade), "1e" + decade);
      chart.gridLine(scale.shareOfDecade(decade));
    }
    double labelled = -1;
    for (Point point : points) {
      double share = (point.x - first) / span;
      chart.dot(
          share,
          scale.share(point.error),
          point.error == 0 ? "#999" : INK,
          point.where + ": " + Figures.error(point.error));
      if (tolerance > 0 && point.error > tolerance) {
        chart.cross(share, scale.share(point.error));
      }
      if (share - labelled >= 0.085) {
        chart.below(share, Figures.number(point.x));
        labelled = share;
      }
    }

    if (tolerance > 0) {
      chart.level(scale.share(tolerance), "tolerance");
    }
    if (own > 0) {
      chart.level(scale.share(own), "your code");
    }
    return chart;
  }

  public static Chart histogram(
      List<Certificate.ErrorClass> classes, String unit, double tolerance, boolean fails) {
    Chart chart =
        new Chart(
            "Histogram of errors",
            "Each bar starts at the error under it. Log scale. Hover for values.",
            unit,
            "inputs");
    LogScale scale =
        new LogScale(
            -1,
            LogScale.of(classes.stream().mapToDouble(each -> (double) each.inputs()), 20).high());
    scale
        .ticks()
        .filter(decade -> decade >= 0)
        .forEach(
            decade ->
                chart.beside(
                    scale.shareOfDecade(decade),
                    decade < 4 ? Figures.number(Math.pow(10, decade)) : "1e" + decade));
    double width = 1.0 / classes.size();
    for (int i = 0; i < classes.size(); i++) {
      Certificate.ErrorClass each = classes.get(i);

      chart.box(
          i * width + BAR_GAP,
          0,
          width - 2 * BAR_GAP,
          scale.share((double) each.inputs()),
          fails && reachesPast(each, tolerance) ? FAILING : INK,
          each.from() + " to " + each.below() + ": " + UserText.count(each.inputs(), "input"));
      if (fails && reachesPast(each, tolerance) && each.inputs() > 0) {
        chart.cross((i + 0.5) * width, scale.share((double) each.inputs()) / 2);
      }
      double from = Double.parseDouble(each.from());
      if (reachesPast(each, tolerance) && (i == 0 || from <= tolerance)) {
        chart.upright(
            (i + (from > 0 && from <= tolerance ? Math.min(1, Math.log10(tolerance / from)) : 0))
                * width,
            true,
            "tolerance");
      } else if (i == classes.size() - 1 && !reachesPast(each, tolerance)) {
        chart.upright(1, true, "all within the tolerance");
      }
      if (classes.size() <= 12 || i % 2 == 0) {
        chart.below((double) i / classes.size(), each.from());
      }
    }
    return chart;
  }

  private static boolean reachesPast(Certificate.ErrorClass errors, double tolerance) {
    return Double.parseDouble(errors.below()) > tolerance;
  }
}
