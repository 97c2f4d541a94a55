package dev.trueodds.source.java.states;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("EnumOrdinal")
class ValueTableTest {
  private static final long[] EDGES = {
    0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE
  };

  /** Values that are often equal or nearly so, and now and then too long to pack. */
  private static Object value(Random random, int depth) {
    long number = EDGES[random.nextInt(EDGES.length)] + random.nextInt(5) - 2;
    return switch (random.nextInt(depth == 0 ? 7 : 10)) {
      case 0 -> Long.valueOf(number);
      case 1 -> Integer.valueOf((int) number);
      case 2 -> Character.valueOf((char) number);
      case 3 -> Boolean.valueOf(number > 0);
      case 4 -> "\0a".repeat(random.nextInt(20) == 0 ? 200 : random.nextInt(3));
      case 5 -> RoundingMode.values()[random.nextInt(3)];
      case 6 -> Integer.valueOf(random.nextInt(3));
      default -> Stream.generate(() -> value(random, depth - 1)).limit(random.nextInt(4)).toList();
    };
  }

  @Test
  void valuesHaveOneNumberJustWhenTheyAreEqual() {
    Random random = new Random(1);
    ValueTable table = new ValueTable(new AtomicInteger()::getAndIncrement);
    Map<Object, Integer> expected = new HashMap<>();
    for (int i = 0; i < 50_000; i++) {
      Object value = value(random, 3);
      assertThat(table.lookUp(value)).as("%s", value).isEqualTo(expected.getOrDefault(value, -1));
      expected.putIfAbsent(value, expected.size());
      assertThat(table.numberOf(value)).isEqualTo(expected.get(value));
    }
  }

  @Test
  void aForgottenValueIsStillFoundAndShown() {
    Random random = new Random(2);
    ValueTable table = new ValueTable(new AtomicInteger()::getAndIncrement);
    int forgotten = 0;
    for (int i = 0; i < 5_000; i++) {
      Object value = value(random, 3);
      int number = table.numberOf(value);
      table.forget(number);
      forgotten += table.find(number) == null ? 1 : 0;
      assertThat(table.shown(number)).hasToString(value.toString());
      assertThat(table.lookUp(value)).isEqualTo(number);
    }
    assertThat(forgotten).isGreaterThan(4_000);
  }
}
