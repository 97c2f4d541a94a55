import dev.trueodds.model.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

@Statement(title = "Shuffle", rules = "The cards 1 to n are put in a random order.")
record Shuffle(@Range(min = 1, max = 6) int n) implements Simulation<List<Integer>> {
  @Override
  public List<Integer> run(Play play) {
    List<Integer> cards = new ArrayList<>();
    for (int card = 1; card <= n; card++) {
      cards.add(card);
    }
    Collections.shuffle(cards);
    return cards;
  }
}
