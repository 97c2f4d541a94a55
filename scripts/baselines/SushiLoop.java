import dev.trueodds.model.*;
import java.util.List;

/** examples/Sushi.java as a plain loop. */
record SushiLoop(
    @Range(min = 1, max = 300) int n, @Length("n") @Range(min = 1, max = 3) List<Integer> plates)
    implements Simulation<Integer> {
  @Override
  public Integer run(Play play) {
    int[] holding = new int[4];
    for (int pieces : plates) {
      holding[pieces]++;
    }
    int moves = 0;
    while (holding[0] < n) {
      moves++;
      int pieces = play.weighted(holding[0], holding[1], holding[2], holding[3]);
      if (pieces > 0) {
        holding[pieces]--;
        holding[pieces - 1]++;
      }
    }
    return moves;
  }
}
