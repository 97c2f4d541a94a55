import dev.trueodds.model.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list as the state: put random neighbours of a reversed list in order, until it is sorted. */
record Sorting(@Range(min = 1, max = 10) int n) implements Model<List<Integer>> {
  @Override
  public List<Integer> start(Play play) {
    List<Integer> cards = new ArrayList<>();
    for (int card = n; card > 0; card--) {
      cards.add(card);
    }
    return List.copyOf(cards);
  }

  @Override
  public List<Integer> step(List<Integer> cards, Play play) {
    boolean sorted = true;
    for (int i = 1; i < n; i++) {
      sorted &= cards.get(i - 1) < cards.get(i);
    }
    if (sorted) {
      return play.end();
    }
    play.reward(1);
    int place = play.roll(n - 1);
    if (cards.get(place - 1) < cards.get(place)) {
      return cards;
    }
    List<Integer> swapped = new ArrayList<>(cards);
    Collections.swap(swapped, place - 1, place);
    return List.copyOf(swapped);
  }
}
