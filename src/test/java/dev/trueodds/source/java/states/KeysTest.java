package dev.trueodds.source.java.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.support.LongIntMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
  record Cell(int x, boolean flag, int y, int z) {}

  @Test
  void packingIsOneToOne() {
    Fingerprints.Layout layout = Fingerprints.layout(Cell.class);
    Random random = new Random(3);
    List<Cell> cells =
        Stream.generate(
                () ->
                    new Cell(
                        random.nextInt() >> random.nextInt(32),
                        random.nextBoolean(),
                        random.nextInt(5) - 2,
                        random.nextInt() >> random.nextInt(32)))
            .limit(20_000)
            .distinct()
            .toList();
    List<Long> keys = cells.stream().map(layout::pack).toList();
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      // Each number has 20 bits.
      assertThat(keys.get(i) >= 0)
          .as("%s", cell)
          .isEqualTo(
              IntStream.of(cell.x, cell.z)
                  .allMatch(number -> number >= -(1 << 19) && number < 1 << 19));
    }
    assertThat(keys.stream().filter(key -> key >= 0)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(longs = {0xF00000F1L, 0xC00000000000001FL, 0x3F003F003FL, -1})
  void theIndexAgreesWithAMap(long varying) {
    Random random = new Random(varying);
    LongIntMap index = new LongIntMap();
    Map<Long, Integer> expected = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      long key = 0x1234500000L ^ random.longs(2).reduce(varying, (a, b) -> a & b);
      assertThat(index.get(key)).isEqualTo(expected.getOrDefault(key, -1));
      if (expected.putIfAbsent(key, i) == null) {
        index.put(key, i);
      }
    }
  }
}
