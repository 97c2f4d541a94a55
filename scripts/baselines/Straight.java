import dev.trueodds.model.*;
import java.util.Collections;

/** The longest run of ranks in a hand of n cards, from a deck of 2n ranks in four suits. */
record Straight(@Range(min = 1, max = 200) int n) implements Simulation<Integer> {
  record Runs(int current, int longest) {
    Runs after(int face, int[] counts) {
      return counts[0] == 0
          ? new Runs(0, longest)
          : new Runs(current + 1, Math.max(longest, current + 1));
    }
  }

  @Override
  public Integer run(Play play) {
    Pool hand = Pool.cards(n, Collections.nCopies(2 * n, 4));
    return play.fold(new Runs(0, 0), Runs::after, hand).longest;
  }
}
