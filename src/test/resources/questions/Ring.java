import dev.trueodds.model.*;

/** Walks round a ring of n places for ever, and is paid the number of each. */
record Ring(@Range(min = 2, max = 400) int n) implements Model<Integer> {
  public Integer start(Play play) {
    return 0;
  }

  public Integer step(Integer place, Play play) {
    play.reward(place);
    return (place + play.roll(2)) % n;
  }
}
