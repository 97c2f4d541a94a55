import dev.trueodds.model.*;

/** Picks a die of n or 2n sides, and rolls until a 1. A roll of the larger die costs 3. */
@Quantity("rolls")
@Quantity("cost")
record Tries(@Range(min = 2, max = 400) int n) implements Model<Integer> {
  public Integer start(Play play) {
    return 0;
  }

  public Integer step(Integer sides, Play play) {
    if (sides == 0) {
      return n * play.maximize(1, 2);
    }
    play.reward("rolls", 1);
    play.reward("cost", sides == n ? 7 : 3);
    return play.chance(1, sides) ? play.end() : sides;
  }
}
