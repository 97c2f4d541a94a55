package dev.trueodds.report.html;

import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Charts of distributions and curves, on linear scales. A point's error is its height. */
public final class Plots {
  public static final int MOST_CURVES = 12;
  private static final int LONGEST_NAME = 10;

  private Plots() {}

  private static Axis chances(Chart chart, Stream<Charts.Point> points) {
    Axis up =
        Axis.of(0, Math.max(1e-12, points.mapToDouble(Charts.Point::error).max().orElse(1)), 5, 0)
            .widened();
    up.ticks()
        .forEach(
            tick -> {
              chart.gridLine(up.share(tick));
              chart.beside(up.share(tick), Figures.number(100 * tick) + "%");
            });
    return up;
  }

  private static double gap(List<Charts.Point> points) {
    return IntStream.range(1, points.size())
        .mapToDouble(i -> points.get(i).x() - points.get(i - 1).x())
        .min()
        .orElse(1);
  }

  /** Named outcomes stand at 1, 2, and so on. */
  private static Axis totals(Chart chart, List<Charts.Point> points, boolean named) {
    double gap =
        Math.max(
            gap(points),
            1e-9
                * Math.max(
                    Math.abs(points.get(0).x()), Math.abs(points.get(points.size() - 1).x())));
    Axis across =
        Axis.across(
            points.get(0).x() - gap / 2,
            points.get(points.size() - 1).x() + gap / 2,
            points.stream().allMatch(point -> point.x() == Math.rint(point.x())) ? 1 : 0);
    if (!named) {
      across.ticks().forEach(tick -> chart.below(across.share(tick), Figures.number(tick)));
      return across;
    }
    int longest =
        Math.min(24, points.stream().mapToInt(point -> point.where().length()).max().orElse(1));
    for (int i = 0; i < points.size(); i += 1 + points.size() * (longest + 3) / 90) {
      chart.below(across.share(points.get(i).x()), UserText.escape(points.get(i).where(), longest));
    }
    return across;
  }

  /** The totals before these have some chance together. Up to two places are marked, by name. */
  public static Chart distribution(
      String quantity,
      List<Charts.Point> points,
      boolean named,
      double before,
      Map<String, Double> places) {
    Chart chart =
        new Chart(
            "Distribution",
            "Bars: the chance of each "
                + (named
                    ? "outcome."
                    : "total. Line: the chance of at least that total, on the scale at the right.")
                + " Hover for values.",
            quantity,
            "chance");
    Axis up = chances(chart, points.stream());
    Axis across = totals(chart, points, named);
    double width = Math.max(0.002, 0.9 * gap(points) / (across.high() - across.low()));
    points.forEach(
        point ->
            chart.box(
                across.share(point.x()) - width / 2,
                0,
                width,
                up.share(point.error()),
                "#9db4dd",
                point.where() + ": " + Figures.error(point.error())));
    mark(
        chart,
        places.entrySet().stream()
            .map(place -> Map.entry(place.getKey(), across.share(place.getValue())))
            .filter(place -> place.getValue() >= 0 && place.getValue() <= 1)
            .sorted(Map.Entry.comparingByValue())
            .toList());
    double rest = 1 - before;
    for (Charts.Point point : named ? List.<Charts.Point>of() : points) {
      chart.corner(across.share(point.x()), rest);
      rest -= point.error();
      chart.corner(across.share(point.x()), rest);
    }
    IntStream.rangeClosed(0, named ? -1 : 4)
        .forEach(quarter -> chart.right(6, quarter / 4.0, 25 * quarter + "%"));
    return chart;
  }

  /**
   * Names point away from each other, and share one label where an edge leaves no room for that.
   */
  private static void mark(Chart chart, List<Map.Entry<String, Double>> places) {
    for (int i = 0; i < places.size(); i++) {
      double at = places.get(i).getValue();
      boolean leftward = at > 0.9 || (i == 0 && at >= 0.1);
      boolean crowded =
          places.size() == 2
              && places.get(1).getValue() - places.get(0).getValue() < 0.1
              && (places.get(0).getValue() < 0.1 || places.get(1).getValue() > 0.9);
      String both = places.stream().map(Map.Entry::getKey).collect(Collectors.joining(", "));
      chart.upright(
          at, leftward, !crowded ? places.get(i).getKey() : (i == 0) == (at > 0.5) ? both : "");
    }
  }

  /** Near a pole the curve is cut off at the frame, so that the rest of it shows. */
  public static Chart curve(String unknown, String quantity, List<Charts.Point> points) {
    Chart chart =
        new Chart(
            "The formula",
            "Its value over the range, also where the model gives no answer.",
            unknown,
            quantity);
    double[] heights = points.stream().mapToDouble(Charts.Point::error).sorted().toArray();
    double low = heights[heights.length / 10];
    double high = heights[heights.length - 1 - heights.length / 10];
    Axis up =
        Axis.of(
                Math.max(heights[0], low - (high - low)),
                Math.min(heights[heights.length - 1], high + (high - low)),
                5,
                0)
            .widened();
    Axis across = Axis.across(points.get(0).x(), points.get(points.size() - 1).x(), 0);
    up.ticks()
        .forEach(
            tick -> {
              chart.gridLine(up.share(tick));
              chart.beside(up.share(tick), Figures.number(tick));
            });
    across.ticks().forEach(tick -> chart.below(across.share(tick), Figures.number(tick)));
    chart.curve(
        points.stream()
            .map(
                point ->
                    new double[] {
                      across.share(point.x()), Math.max(0, Math.min(1, up.share(point.error())))
                    })
            .toList(),
        Colours.at(0.25),
        quantity);
    return chart;
  }

  /** One curve for each input, by name. */
  public static Chart distributions(
      String quantity, Map<String, List<Charts.Point>> inputs, boolean named) {
    Chart chart =
        new Chart(
            "Distributions",
            "The chance of each "
                + (named ? "outcome" : "total")
                + ", with a curve for each input. Hover for its name.",
            quantity,
            "chance");
    Map<Double, Charts.Point> all = new TreeMap<>();
    inputs.values().forEach(points -> points.forEach(point -> all.put(point.x(), point)));
    Axis up = chances(chart, inputs.values().stream().flatMap(List::stream));
    Axis across = totals(chart, List.copyOf(all.values()), named);
    int place = 0;
    for (Map.Entry<String, List<Charts.Point>> input : inputs.entrySet()) {
      String colour = Colours.at(0.9 * place / Math.max(1, inputs.size() - 1));
      List<double[]> line =
          input.getValue().stream()
              .map(point -> new double[] {across.share(point.x()), up.share(point.error())})
              .toList();
      chart.curve(line, colour, input.getKey());
      line.stream()
          .filter(unused -> line.size() <= 40)
          .forEach(
              at -> chart.box(at[0] - 0.004, at[1] - 0.008, 0.008, 0.016, colour, input.getKey()));
      double height = 0.96 - 0.06 * place++;
      chart.box(1.01, height - 0.015, 0.015, 0.03, colour, input.getKey());
      chart.right(19, height, UserText.escape(input.getKey(), LONGEST_NAME));
    }
    return chart;
  }
}
