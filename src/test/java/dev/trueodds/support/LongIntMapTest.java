package dev.trueodds.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongIntMapTest {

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
