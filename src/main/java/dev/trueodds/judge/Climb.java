package dev.trueodds.judge;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.sample.InputSpace;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;

/** Coordinate ascent on a program's error: proposes untried neighbours of the worst input. */
final class Climb {
  private record Point(Input input, double error, int order) {}

  private final InputSpace space;
  private final Predicate<Input> tried;
  private final Queue<Point> points =
      new PriorityQueue<>(
          Comparator.comparingDouble(Point::error).reversed().thenComparingInt(Point::order));
  private int recorded;
  private double greatest;
  private int movesSinceGain;
  private int nextField;

  Climb(InputSpace space, Predicate<Input> tried) {
    this.space = space;
    this.tried = tried;
  }

  void record(Input input, double error) {
    points.add(new Point(input, error, recorded++));
    if (error > greatest) {
      greatest = error;
      movesSinceGain = 0;
    }
  }

  /** Whether every field has had time to try both its limits since the error last grew. */
  boolean hasStalled() {
    return movesSinceGain > 2 * space.fields();
  }

  /** The next input to run; none when every neighbour of every point has been tried. */
  Optional<Input> next() {
    movesSinceGain++;
    for (; !points.isEmpty(); points.remove()) {
      Input top = points.element().input;
      Optional<Input> move =
          toALimit(top).or(() -> space.neighbours(top).stream().filter(tried.negate()).findFirst());
      if (move.isPresent()) {
        return move;
      }
    }
    return Optional.empty();
  }

  /** Goes on round the fields after a gain, so that no field is asked twice in one sweep. */
  private Optional<Input> toALimit(Input top) {
    for (int i = 0; i < space.fields(); i++) {
      int field = nextField;
      for (boolean upper :
          space.count(field).signum() > 0 ? List.of(true, false) : List.<Boolean>of()) {
        Optional<Input> move =
            space.with(top, field, space.limit(field, upper, 0)).filter(tried.negate());
        if (move.isPresent()) {
          return move;
        }
      }
      nextField = (field + 1) % space.fields();
    }
    return Optional.empty();
  }
}
