import dev.trueodds.model.*;
import java.util.Random;

/** One dense cycle: each state moves to every other with seeded random weights, or ends. */
record Dense(@Range(min = 1, max = 1000) int size) implements Model<Integer> {
  @Override
  public Integer start(Play play) {
    return 0;
  }

  @Override
  public Integer step(Integer state, Play play) {
    int next = play.weighted(new Random(7919L * state).longs(size + 2L, 1, 100).toArray());
    return next < size ? next : play.end(next == size);
  }
}
