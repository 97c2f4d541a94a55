package dev.trueodds.equations.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.solve.RandomGames;
import dev.trueodds.support.Progress;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WavesTest {
  private static boolean leadsTo(Components components, int component, int other) {
    Equations equations = components.equations();
    return IntStream.of(components.members(component))
        .flatMap(node -> IntStream.range(equations.first(node), equations.end(node)))
        .map(edge -> components.position(equations.target(edge)))
        .anyMatch(at -> at >= components.from(other) && at < components.to(other));
  }

  /** Each component notes which others were finished when it began. */
  @Test
  void eachComponentRunsOnceAfterItsSuccessorsAndAfterEarlierWindows() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed * 131L);
      Components components =
          Components.of(RandomGames.of(random, 30, 2, 0.2, 0.6, false).equations());
      int first = random.nextInt(components.count());
      int window = 1 + random.nextInt(12);
      long costly = random.nextLong();
      List<Integer> finished = new CopyOnWriteArrayList<>();
      IntConsumer solve =
          component -> {
            int windowStart = component - (component - first) % window;
            assertThat(finished)
                .containsAll(
                    IntStream.range(first, component)
                        .filter(c -> c < windowStart || leadsTo(components, component, c))
                        .boxed()
                        .toList());
            finished.add(component);
          };
      new Waves(components, first, window, c -> (costly >>> c & 1) == 1)
          .solve(solve, () -> solve, Progress.NONE, "solving");
      assertThat(finished)
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(first, components.count()).boxed().toList());
    }
  }
}
