package dev.trueodds.mark;

import java.util.Arrays;
import java.util.List;

/** The greatest error in each cell of a grid over two quantities, or over one. */
public final class ErrorMap {
  private static final int MAX_CELLS = 100;

  private final Axis across;
  private final Axis down;

  /** Negative where nothing was seen. */
  private final double[] errors;

  /** Equal cells, each of {@code perCell} values that are {@code step} apart, from {@code low}. */
  public record Axis(String name, double low, double step, long values) {
    public static final Axis NONE = new Axis("", 0, 1, 1);

    long perCell() {
      return (values + MAX_CELLS - 1) / MAX_CELLS;
    }

    public int cells() {
      return (int) ((values + perCell() - 1) / perCell());
    }

    /** The first value of a cell. */
    public double first(int cell) {
      return low + step * perCell() * cell;
    }

    /** The last value of a cell. */
    public double last(int cell) {
      return Math.min(first(cell + 1) - step, low + step * (values - 1));
    }
  }

  private final double acrossScale;
  private final double downScale;
  private final int columns;

  public ErrorMap(Axis across, Axis down) {
    this.across = across;
    this.down = down;
    columns = across.cells();
    acrossScale = 1 / (across.step * across.perCell());
    downScale = 1 / (down.step * down.perCell());
    errors = new double[columns * down.cells()];
    Arrays.fill(errors, -1);
  }

  public void add(double x, double y, double error) {
    int column = Math.min(columns - 1, (int) ((x - across.low + across.step / 2) * acrossScale));
    int cell =
        Math.min(
                errors.length - columns,
                columns * (int) ((y - down.low + down.step / 2) * downScale))
            + column;
    errors[cell] = Math.max(errors[cell], error);
  }

  public void merge(ErrorMap other) {
    Arrays.setAll(errors, cell -> Math.max(errors[cell], other.errors[cell]));
  }

  public Axis across() {
    return across;
  }

  public Axis down() {
    return down;
  }

  /** Whether there is only one quantity. */
  public boolean isLine() {
    return down.equals(Axis.NONE);
  }

  /** The greatest error in a cell; negative if nothing fell in it. */
  public double error(int column, int row) {
    return errors[row * columns + column];
  }

  /** Every cell's error, row by row. */
  public List<Double> cells() {
    return Arrays.stream(errors).boxed().toList();
  }

  /** The map whose {@link #cells} these are. */
  public static ErrorMap of(Axis across, Axis down, List<Double> cells) {
    ErrorMap map = new ErrorMap(across, down);
    Arrays.setAll(map.errors, cells::get);
    return map;
  }
}
