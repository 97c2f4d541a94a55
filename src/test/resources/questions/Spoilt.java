import dev.trueodds.model.*;

/** Rolls a die of n + 2 sides until a 1, given that it never shows a 2. */
record Spoilt(@Range(min = 2, max = 400) int n) implements Model<Integer> {
  public Integer start(Play play) {
    return 0;
  }

  public Integer step(Integer state, Play play) {
    play.reward(1);
    int die = play.roll(n + 2);
    return die == 2 ? play.discard() : die == 1 ? play.end() : state;
  }
}
