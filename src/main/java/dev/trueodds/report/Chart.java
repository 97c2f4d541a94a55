package dev.trueodds.report;

import dev.trueodds.audit.Certificate;
import dev.trueodds.audit.ErrorMap;
import dev.trueodds.problem.UserText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A picture as lists of SVG shapes, for the page's template to write out and escape. */
final class Chart {
  private static final int LEFT = 70;
  private static final int TOP = 14;
  private static final int WIDTH = 600;
  private static final int HEIGHT = 300;
  private static final int MAX_TICKS = 10;

  private static final String INK = "#3b528b";
  private static final String NO_ERROR = "#d9d9d9";

  private final Map<String, Object> model = new HashMap<>();
  private final List<Map<String, Object>> boxes = new ArrayList<>();
  private final List<Map<String, Object>> dots = new ArrayList<>();
  private final List<Map<String, Object>> rules = new ArrayList<>();
  private final List<Map<String, Object>> labels = new ArrayList<>();

  /** A point of a line chart, with the words for its place. */
  record Point(double x, String where, double error) {}

  /** Whole decades that hold some errors. What is 0 or infinite sits at an end. */
  private record LogScale(int low, int high) {
    static LogScale of(DoubleStream values, int mostDecades) {
      DoubleSummaryStatistics range =
          values
              .filter(value -> value > 0 && Double.isFinite(value))
              .map(Math::log10)
              .summaryStatistics();
      int high = range.getCount() == 0 ? 0 : (int) Math.floor(range.getMax()) + 1;
      return new LogScale(
          range.getCount() == 0
              ? -1
              : Math.max(high - mostDecades, (int) Math.floor(range.getMin())),
          high);
    }

    double share(double value) {
      return Math.max(0, Math.min(1, (Math.log10(value) - low) / (high - low)));
    }

    IntStream ticks() {
      return IntStream.iterate(
          high, decade -> decade >= low, decade -> decade - 1 - (high - low) / MAX_TICKS);
    }
  }

  private Chart(String title, String caption, String across, String up) {
    model.putAll(
        Map.of(
            "title", title, "caption", caption, "across", across, "up", up, "boxes", boxes, "dots",
            dots, "rules", rules, "labels", labels, "path", ""));
  }

  Map<String, Object> model() {
    return model;
  }

  /** A heat map, or a line if the map has one axis; nothing if it has none. */
  static Optional<Chart> of(String title, ErrorMap map, String unit) {
    if (map.across().cells() < 2) {
      return Optional.empty();
    }
    if (!map.isLine()) {
      return Optional.of(heat(title, map, unit));
    }
    List<Point> points =
        IntStream.range(0, map.across().cells())
            .filter(cell -> map.error(cell, 0) >= 0)
            .mapToObj(
                cell ->
                    new Point(
                        map.across().first(cell), where(map.across(), cell), map.error(cell, 0)))
            .toList();
    return Optional.of(line(title, map.across().name(), unit, points, 0));
  }

  private static Chart heat(String title, ErrorMap map, String unit) {
    int columns = map.across().cells();
    int rows = map.down().cells();
    Chart chart =
        new Chart(
            title,
            "Colour: the greatest "
                + unit
                + " in the cell, on a log scale. Grey is no error, and white is not reached. Hover for values.",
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
                ? where(map.across(), column) + ", " + where(map.down(), row)
                : values(map.across(), column) + ", " + values(map.down(), row);
        chart.box(
            LEFT + (double) WIDTH * column / columns,
            TOP + HEIGHT * (rows - 1.0 - row) / rows,
            (double) WIDTH / columns,
            (double) HEIGHT / rows,
            error == 0 ? NO_ERROR : Colours.at(scale.share(error)),
            where + ": " + figure(error));
      }
    }
    for (int column = 0; column < columns; column += 1 + (columns - 1) / MAX_TICKS) {
      chart.below((column + 0.5) / columns, number(map.across().first(column)));
    }
    for (int row = 0; row < rows; row += 1 + (rows - 1) / MAX_TICKS) {
      chart.beside((row + 0.5) / rows, number(map.down().first(row)));
    }
    for (int band = 0; band < 50; band++) {
      chart.box(
          LEFT + WIDTH + 16,
          TOP + HEIGHT * (49 - band) / 50.0,
          14,
          HEIGHT / 50.0,
          Colours.at(band / 49.0),
          unit);
    }
    scale
        .ticks()
        .forEach(
            decade ->
                chart.label(
                    LEFT + WIDTH + 35,
                    y(scale.share(Math.pow(10, decade))) + 4,
                    "start",
                    (decade == scale.low ? "\u2264" : "") + "1e" + decade));
    return chart;
  }

  /** Errors on a log scale. A positive {@code tolerance} is marked by a line. */
  static Chart line(
      String title, String across, String unit, List<Point> points, double tolerance) {
    Chart chart =
        new Chart(
            title,
            "Log scale; an error of 0 is drawn in grey at the bottom. Hover for values.",
            across,
            unit);
    LogScale scale =
        LogScale.of(
            DoubleStream.concat(
                points.stream().mapToDouble(Point::error), DoubleStream.of(tolerance)),
            320);
    double first = points.get(0).x;
    double span = Math.max(Double.MIN_NORMAL, points.get(points.size() - 1).x - first);
    scale
        .ticks()
        .forEach(
            decade -> {
              chart.beside(scale.share(Math.pow(10, decade)), "1e" + decade);
              chart.rules.add(
                  Map.of("y", round(y(scale.share(Math.pow(10, decade)))), "kind", "grid"));
            });
    StringJoiner path = new StringJoiner(" ");
    double labelled = -1;
    for (Point point : points) {
      double share = (point.x - first) / span;
      path.add(round(LEFT + WIDTH * share) + "," + round(y(scale.share(point.error))));
      chart.dots.add(
          Map.of(
              "x",
              round(LEFT + WIDTH * share),
              "y",
              round(y(scale.share(point.error))),
              "fill",
              point.error == 0 ? "#999" : INK,
              "hover",
              point.where + ": " + figure(point.error)));
      if (share - labelled >= 0.085) {
        chart.below(share, number(point.x));
        labelled = share;
      }
    }
    chart.model.put("path", path.toString());
    if (tolerance > 0) {
      chart.rules.add(Map.of("y", round(y(scale.share(tolerance))), "kind", "limit"));
      chart.label(LEFT + WIDTH + 6, y(scale.share(tolerance)) + 4, "start", "tolerance");
    }
    return chart;
  }

  static Chart histogram(List<Certificate.ErrorClass> classes, String unit) {
    Chart chart =
        new Chart(
            "Histogram of errors",
            "Each bar starts at the error under it. Log scale. Hover for values.",
            unit,
            "inputs");
    LogScale scale =
        new LogScale(
            -1, LogScale.of(classes.stream().mapToDouble(each -> (double) each.inputs()), 20).high);
    scale
        .ticks()
        .filter(decade -> decade >= 0)
        .forEach(
            decade ->
                chart.beside(
                    scale.share(Math.pow(10, decade)),
                    decade < 4 ? number(Math.pow(10, decade)) : "1e" + decade));
    double width = (double) WIDTH / classes.size();
    for (int i = 0; i < classes.size(); i++) {
      Certificate.ErrorClass each = classes.get(i);
      double share = scale.share((double) each.inputs());
      chart.box(
          LEFT + i * width + 2,
          y(share),
          width - 4,
          HEIGHT * share,
          INK,
          each.from() + " to " + each.below() + ": " + UserText.count(each.inputs(), "input"));
      if (classes.size() <= 12 || i % 2 == 0) {
        chart.below((double) i / classes.size(), each.from());
      }
    }
    return chart;
  }

  private void box(double x, double y, double width, double height, String fill, String hover) {
    boxes.add(
        Map.of(
            "x",
            round(x),
            "y",
            round(y),
            "width",
            round(width + 0.2),
            "height",
            round(height + 0.2),
            "fill",
            fill,
            "hover",
            hover));
  }

  private void below(double share, String text) {
    label(LEFT + WIDTH * share, TOP + HEIGHT + 17, "middle", text);
  }

  private void beside(double share, String text) {
    label(LEFT - 6, y(share) + 4, "end", text);
  }

  private void label(double x, double y, String anchor, String text) {
    labels.add(Map.of("x", round(x), "y", round(y), "anchor", anchor, "text", text));
  }

  private static double y(double share) {
    return TOP + HEIGHT * (1 - share);
  }

  private static String round(double pixels) {
    return number(Math.rint(pixels * 10) / 10);
  }

  private static String where(ErrorMap.Axis axis, int cell) {
    return axis.name() + " " + values(axis, cell);
  }

  static String values(ErrorMap.Axis axis, int cell) {
    String first = number(axis.first(cell));
    String last = number(axis.last(cell));
    return first.equals(last) ? first : first + ".." + last;
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(10))
        .stripTrailingZeros()
        .toPlainString();
  }

  /** An approximate error, to three digits. */
  static String figure(double error) {
    return error == 0
        ? "0"
        : String.format(Locale.ROOT, "%.2e", error).replaceFirst("e\\+?(-?)0?", "e$1");
  }
}
