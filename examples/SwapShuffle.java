import dev.trueodds.model.*;
import java.util.Random;
import java.util.stream.IntStream;

@Statement(title = "Swap shuffle", rules = "Each of n cards in turn is swapped with any card.")
record SwapShuffle(@Range(min = 1, max = 6) int n) implements Simulation<int[]> {
  @Override
  public int[] run(Play play) {
    int[] cards = IntStream.rangeClosed(1, n).toArray();
    Random random = new Random();
    for (int i = 0; i < n; i++) {
      int other = random.nextInt(n);
      int card = cards[i];
      cards[i] = cards[other];
      cards[other] = card;
    }
    return cards;
  }
}
