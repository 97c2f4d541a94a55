import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.trueodds.TrueOdds;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The library as another project uses it. */
class LibraryTest {
  /** The expected rolls until a die shows 1: as many as it has sides. */
  record Wait(@Range(min = 1, max = 50) int sides) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      play.reward(1);
      return play.roll(sides) == 1 ? play.end() : state;
    }
  }

  @Test
  void solvesAndJudges() {
    assertEquals(BigFraction.of(13, 8), TrueOdds.problem("hey-kakao").solve("1 50 50").fraction());
    assertTrue(TrueOdds.model(Wait.class).judge(input -> input.integer("sides")).accepted());
    assertFalse(TrueOdds.model(Wait.class).judge(input -> 6).accepted());
  }
}
