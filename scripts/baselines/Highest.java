import dev.trueodds.model.*;

/** The higher half of n d20. */
record Highest(@Range(min = 1, max = 200) int n) implements Simulation<Integer> {
  @Override
  public Integer run(Play play) {
    return play.highest(n / 2, Pool.dice(n, 20));
  }
}
