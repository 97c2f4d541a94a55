package dev.trueodds.ask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.TrueOdds;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Quantity;
import dev.trueodds.model.Range;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An answer of several numbers, where play may fall into a loop that it never leaves. */
class VisitsTest {
  private static final int OPEN = 0;
  private static final int THERE = 1;
  private static final int BACK = 2;

  /**
   * Each roll pays 1 to the first number, and is repeated one time in three: 3/2 in all. Then half
   * of the plays end. The others loop for ever, and pay the number {@code at}.
   */
  @Quantity(value = "paid", length = "3")
  @Quantity(value = "endless", length = "3", endlessIsInfinite = true)
  record Trap(
      @Range(min = 0, max = 3) int at,
      @Range(min = -1, max = 1) int there,
      @Range(min = -1, max = 1) int back,
      @Range(min = 0, max = 1) int swing)
      implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return OPEN;
    }

    @Override
    public Integer step(Integer state, Play play) {
      if (state == OPEN) {
        play.reward("paid", 0, 1);
        int side = play.roll(3);
        return side == 1 ? OPEN : side == 2 ? THERE : play.end();
      }
      play.reward("paid", at, state == THERE ? there : back);
      play.reward("paid", at, play.roll(2) == 1 ? swing : -swing);
      return state == THERE ? BACK : THERE;
    }
  }

  private static List<String> answer(String quantity, String input) {
    return TrueOdds.model(Trap.class).quantity(quantity).solveAll(input).stream()
        .map(Object::toString)
        .toList();
  }

  @Test
  void onlyTheNumberThatTheLoopPaysIsInfinite() {
    assertThat(answer("paid", "1 0 0 0")).containsExactly("3/2", "0", "0");
    assertThat(answer("paid", "1 1 1 0")).containsExactly("3/2", "Infinity", "0");
    assertThat(answer("paid", "2 0 -1 0")).containsExactly("3/2", "0", "-Infinity");
    assertThat(answer("paid", "0 -1 -1 0")).containsExactly("-Infinity", "0", "0");
  }

  @Test
  void aFairWalkThatNeverEndsHasNoTotal() {
    assertThatThrownBy(() -> answer("paid", "1 0 0 1")).hasMessageContaining("undefined");
  }

  @Test
  void everyNumberIsInfiniteWhereEndlessPlayIs() {
    assertThat(answer("endless", "1 0 0 0")).containsExactly("Infinity", "Infinity", "Infinity");
  }

  @Test
  void aLoopThatGainsAndLosesIsRefused() {
    assertThatThrownBy(() -> answer("paid", "1 1 -1 0"))
        .hasMessageContaining("number 1 can gain without end and can lose without end");
  }

  @Test
  void aNumberPastTheLengthIsRefused() {
    assertThatThrownBy(() -> answer("paid", "3 1 1 0"))
        .hasMessageContaining("number 3 of paid, whose length is 3");
  }
}
