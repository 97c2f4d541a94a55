package dev.trueodds.report.html;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A picture as lists of SVG shapes, for the page's template to write out and escape. Places are
 * shares of the plot, from its lower left corner.
 */
public final class Chart {
  static final int MAX_TICKS = 10;
  private static final int LEFT = 70;
  private static final int TOP = 14;
  private static final int WIDTH = 600;
  private static final int HEIGHT = 300;
  private static final int KEY_BANDS = 50;

  private final Map<String, Object> words;
  private final List<Map<String, Object>> boxes = new ArrayList<>();
  private final List<Map<String, Object>> dots = new ArrayList<>();
  private final List<Map<String, Object>> grid = new ArrayList<>();
  private final List<Map<String, Object>> limits = new ArrayList<>();
  private final StringJoiner crosses = new StringJoiner(" ");
  private final List<Map<String, Object>> labels = new ArrayList<>();
  private final List<Map<String, Object>> curves = new ArrayList<>();
  private final StringJoiner path = new StringJoiner(" ");

  Chart(String title, String caption, String across, String up) {
    words = Map.of("title", title, "caption", caption, "across", across, "up", up);
  }

  Map<String, Object> model() {
    Map<String, Object> model = new HashMap<>(words);
    model.put("boxes", boxes);
    model.put("dots", dots);
    model.put("grid", grid);
    model.put("limits", limits);
    model.put("crosses", crosses.length() == 0 ? List.of() : List.of(crosses.toString()));
    model.put("labels", labels);
    model.put("curves", curves);
    model.put("path", path.toString());
    return model;
  }

  /** Each box is a little too large, so that no seam shows between neighbours. */
  void box(double left, double bottom, double width, double height, String fill, String hover) {
    Map<String, Object> box = shape(left, bottom + height, fill, hover);
    box.put("width", pixels(WIDTH * width + 0.2));
    box.put("height", pixels(HEIGHT * height + 0.2));
    boxes.add(box);
  }

  /** A dot, joined to the one before. */
  void dot(double across, double up, String fill, String hover) {
    path.add(pixels(x(across)) + "," + pixels(y(up)));
    dots.add(shape(across, up, fill, hover));
  }

  private static Map<String, Object> shape(double across, double up, String fill, String hover) {
    return new HashMap<>(
        Map.of("x", pixels(x(across)), "y", pixels(y(up)), "fill", fill, "hover", hover));
  }

  void gridLine(double up) {
    grid.add(Map.of("y", pixels(y(up))));
  }

  /** A dashed line across the plot, with its name at the right. */
  void level(double up, String name) {
    limits.add(
        Map.of("x1", pixels(x(0)), "x2", pixels(x(1)), "y1", pixels(y(up)), "y2", pixels(y(up))));
    right(6, up, name);
  }

  /** A dashed line up the plot, with its name above it, on one side. */
  void upright(double across, boolean leftward, String name) {
    limits.add(
        Map.of(
            "x1",
            pixels(x(across)),
            "x2",
            pixels(x(across)),
            "y1",
            pixels(y(0)),
            "y2",
            pixels(y(1))));
    label(x(across) + (leftward ? -2 : 2), TOP - 4, leftward ? "end" : "start", name);
  }

  /** A line of its own colour through some places, each across and up. */
  void curve(List<double[]> places, String colour, String name) {
    curves.add(
        Map.of(
            "colour",
            colour,
            "name",
            name,
            "points",
            places.stream()
                .map(place -> pixels(x(place[0])) + "," + pixels(y(place[1])))
                .collect(Collectors.joining(" "))));
  }

  /** Marks a failure by more than its colour. */
  void cross(double across, double up) {
    crosses.add("M" + pixels(x(across) - 4) + "," + pixels(y(up) - 4) + "l8,8m0,-8l-8,8");
  }

  /** A corner of the line, with no dot. */
  void corner(double across, double up) {
    path.add(pixels(x(across)) + "," + pixels(y(up)));
  }

  /** The colours of a scale, to the right of the plot. */
  void colourKey(LogScale scale, String unit) {
    for (int band = 0; band < KEY_BANDS; band++) {
      box(
          1 + 16.0 / WIDTH,
          (double) band / KEY_BANDS,
          14.0 / WIDTH,
          1.0 / KEY_BANDS,
          Colours.at(band / (KEY_BANDS - 1.0)),
          unit);
    }
    for (int decade : scale.ticks().toArray()) {
      right(
          35, scale.shareOfDecade(decade), (decade == scale.low() ? "\u2264" : "") + "1e" + decade);
    }
  }

  void below(double across, String text) {
    label(x(across), TOP + HEIGHT + 17, "middle", text);
  }

  void beside(double up, String text) {
    label(LEFT - 6, y(up) + 4, "end", text);
  }

  void right(int gapInPixels, double up, String text) {
    label(x(1) + gapInPixels, y(up) + 4, "start", text);
  }

  private void label(double x, double y, String anchor, String text) {
    labels.add(Map.of("x", pixels(x), "y", pixels(y), "anchor", anchor, "text", text));
  }

  private static double x(double across) {
    return LEFT + WIDTH * across;
  }

  private static double y(double up) {
    return TOP + HEIGHT * (1 - up);
  }

  private static String pixels(double length) {
    return Figures.number(Math.rint(length * 10) / 10);
  }
}
