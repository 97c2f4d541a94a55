package dev.trueodds.source.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.support.Parallel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontierTest {
  private static final int ITEMS = 60_000;

  /** Numbers the residues in the order in which a search by three affine maps meets them. */
  private static final class Search {
    final int[] items = new int[ITEMS];
    final BitSet seen = new BitSet();
    final int faulty;
    int known = 1;

    Search(int faulty) {
      this.faulty = faulty;
      seen.set(0);
    }

    static IntStream successors(int item) {
      return IntStream.of(3 * item + 1, 7 * item + 2, item + 1).map(next -> next % ITEMS);
    }

    void meet(int item) {
      if (!seen.get(item)) {
        seen.set(item);
        items[known++] = item;
      }
    }

    Frontier.Batch batch() {
      return new Frontier.Batch() {
        private int[] found = {};

        @Override
        public int appetite() {
          return 100;
        }

        @Override
        public void expand(int from, int to, int knownThen) {
          if (from <= faulty && faulty < to) {
            throw new IllegalStateException("faulty");
          }
          found = Arrays.stream(items, from, to).flatMap(Search::successors).toArray();
        }

        @Override
        public int merge() {
          Arrays.stream(found).forEach(Search.this::meet);
          return known;
        }
      };
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void aSearchNumbersItsItemsAsOneThreadWould(int threads) {
    Search alone = new Search(-1);
    for (int at = 0; at < alone.known; at++) {
      Search.successors(alone.items[at]).forEach(alone::meet);
    }
    Search shared = new Search(-1);
    Frontier.search(0, 1, threads, shared::batch);
    assertThat(shared.items).isEqualTo(alone.items);
    assertThatThrownBy(() -> Frontier.search(0, 1, threads, new Search(ITEMS / 2)::batch))
        .hasMessage("faulty");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void eachItemIsDoneOnceAndTheEarliestFailureIsThrown(int threads) {
    int[] done = new int[ITEMS];
    Parallel.each(threads, ITEMS, () -> item -> done[item]++);
    assertThat(done).containsOnly(1);
    assertThatThrownBy(
            () ->
                Parallel.each(threads, ITEMS + 500, () -> item -> Objects.checkIndex(item, ITEMS)))
        .hasMessageStartingWith("Index " + ITEMS + " ");
  }
}
