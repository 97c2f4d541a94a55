package dev.trueodds.ask;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.TrueOdds;
import dev.trueodds.ask.DenseChain.Move;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.source.java.RecordProblem;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each question on seeded random chains, against dense linear algebra and plain enumeration. */
class RandomQuestionsTest {
  private static final int SIZE = 5;
  private static final int END = -1;
  private static final int DISCARD = -2;
  private static final int SIDES = 3;

  /** The first side always leads down or ends, so that play ends, unless the chain is endless. */
  static Move move(int seed, boolean endless, int state, int side) {
    Random random = new Random((seed * 64L + state * 8L + side) * 0x9E3779B97F4A7C15L);
    int target =
        endless
            ? (random.nextInt(3) == 0 ? random.nextInt(SIZE) : state ^ (state < 4 ? 1 : 0))
            : side == 1 ? state - 1 : random.nextInt(SIZE + 1 + seed % 2) - 1 - seed % 2;
    return new Move(target, endless ? random.nextInt(7) - 3 : 1 + random.nextInt(3));
  }

  record Walk(@Range(min = 0, max = 1000) int seed, boolean endless) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return SIZE - 1;
    }

    @Override
    public Integer step(Integer state, Play play) {
      Move move = move(seed, endless, state, play.roll(SIDES));
      play.reward(move.reward());
      return switch (move.target()) {
        case END -> play.end();
        case DISCARD -> play.discard();
        default -> move.target();
      };
    }
  }

  private static DenseChain chain(int seed, boolean endless) {
    return new DenseChain(SIZE, SIDES, (state, side) -> move(seed, endless, state, side));
  }

  @Test
  void meanVarianceDistributionAndQuantile() {
    for (int seed = 0; seed < 120; seed++) {
      chain(seed, false)
          .holdQuestions(
              TrueOdds.model(Walk.class),
              RecordProblem.of("walk", Walk.class),
              null,
              seed + " 0",
              7);
    }
  }

  @Test
  void longRun() {
    for (int seed = 0; seed < 300; seed++) {
      assertThat(TrueOdds.model(Walk.class).longRun().solve(seed + " 1").fraction())
          .as("seed " + seed)
          .isEqualByComparingTo(chain(seed, true).longRun(SIZE - 1));
    }
  }
}
