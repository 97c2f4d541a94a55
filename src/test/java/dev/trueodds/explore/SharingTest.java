package dev.trueodds.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.Judgement;
import dev.trueodds.TrueOdds;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** What inputs of one problem may share, and what they may not. */
class SharingTest {
  /** Its rules fix the very input that its step reads. */
  record Forgetful(@Range(min = 1, max = 9) int sides) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.roll(sides));
    }

    @Override
    public Forgetful rules() {
      return new Forgetful(1);
    }
  }

  /** The best of two dice, of a size that one experiment records and the other only captures. */
  record Best(@Range(min = 1, max = 9) int sides, boolean captured) implements Model<Integer> {
    record Recorded(int sides) implements Experiment<Integer> {
      @Override
      public Integer run(Play play) {
        return Math.max(play.roll(sides), play.roll(sides));
      }
    }

    final class Captured implements Experiment<Integer> {
      @Override
      public Integer run(Play play) {
        return play.draw(new Recorded(sides));
      }

      @Override
      public boolean equals(Object other) {
        return other instanceof Captured;
      }

      @Override
      public int hashCode() {
        return 1;
      }
    }

    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.<Integer>draw(captured ? new Captured() : new Recorded(sides)));
    }
  }

  @Test
  void rulesThatFixAnInputOfTheStepAreRefused() {
    assertThat(TrueOdds.model(Forgetful.class).solve("1")).hasToString("1");
    assertThatThrownBy(() -> TrueOdds.model(Forgetful.class).solve("6"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("that rules() fixes");
  }

  // The best of two dice of n sides has the mean (n + 1)(4n - 1) / 6n.
  @Test
  void oddsCarryOverOnlyBetweenEqualExperiments() {
    TrueOdds best = TrueOdds.model(Best.class);
    for (int sides : new int[] {6, 4, 6, 9, 4}) {
      for (String captured : List.of(" false", " true")) {
        assertThat(best.solve(sides + captured).fraction())
            .as(sides + captured)
            .isEqualTo(BigFraction.of((sides + 1) * (4 * sides - 1), 6 * sides));
      }
    }
  }

  @Test
  void aJudgementGivesTheWorstErrorOfItsCases() {
    Judgement judgement =
        TrueOdds.model(Best.class)
            .judge(
                input -> {
                  int sides = input.integer("sides");
                  return sides == 1 ? 1 + 0x1p-30 : (sides + 1) * (4 * sides - 1) / (6.0 * sides);
                });
    assertThat(judgement.accepted()).isTrue();
    assertThat(judgement.worstError().fraction()).isEqualTo(BigFraction.of(1, 1 << 30));
  }
}
