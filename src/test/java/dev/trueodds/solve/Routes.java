package dev.trueodds.solve;

import dev.trueodds.equations.Explored;
import dev.trueodds.number.Exact;
import dev.trueodds.support.Progress;
import java.util.List;
import java.util.stream.IntStream;

/** The values of a system's starts by each route. */
public final class Routes {
  private Routes() {}

  public static List<Value> values(Explored explored, Method method) {
    Game game = Game.ofStarts(explored, method, Progress.NONE);
    return IntStream.range(0, explored.starts().length).mapToObj(game::root).toList();
  }

  public static List<Bounds> bounds(Explored explored, int places) {
    return values(explored, Method.TUNED).stream().map(value -> Bounds.of(value, places)).toList();
  }

  public static List<Exact> exact(Explored explored, Method method) {
    return values(explored, method).stream().map(Value::exact).toList();
  }
}
