package dev.trueodds.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class IndexQueueTest {
  @Test
  void actsAsASortedSet() {
    Random random = new Random(1);
    IndexQueue queue = new IndexQueue(20_000);
    TreeSet<Integer> set = new TreeSet<>();
    for (int step = 0; step < 50_000; step++) {
      int index = random.nextInt(random.nextBoolean() ? 20_000 : 100);
      if (random.nextInt(4) == 0) {
        queue.add(index);
        set.add(index);
      } else {
        assertThat(queue.takeBelow(index))
            .isEqualTo(set.isEmpty() || set.first() >= index ? -1 : set.pollFirst());
      }
      assertThat(queue.size()).isEqualTo(set.size());
    }
  }
}
