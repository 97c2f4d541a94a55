import dev.trueodds.model.*;

/** Two pools of n d6 are sorted and paired off. Counts the pairs in which the first is higher. */
record Paired(@Range(min = 1, max = 100) int n) implements Simulation<Integer> {
  /** How many more dice of the first pool than of the second have shown, and its wins. */
  record Pairs(int ahead, int wins) {
    Pairs after(int face, int[] counts) {
      int beaten = Math.min(Math.max(0, ahead), counts[1]);
      return new Pairs(ahead + counts[0] - counts[1], wins + beaten);
    }
  }

  @Override
  public Integer run(Play play) {
    return play.fold(new Pairs(0, 0), Pairs::after, Pool.dice(n, 6), Pool.dice(n, 6)).wins;
  }
}
