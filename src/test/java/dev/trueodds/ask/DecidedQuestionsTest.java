package dev.trueodds.ask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.TrueOdds;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Quantity;
import dev.trueodds.model.Range;
import dev.trueodds.source.java.RecordProblem;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/**
 * Each question on seeded random games with decisions and cycles. Brute force tries every policy by
 * dense linear algebra, and then asks the question of the best one's chain.
 */
class DecidedQuestionsTest {
  private static final int SIZE = 4;
  private static final int SIDES = 3;
  private static final int POLICIES = 1 << SIZE;
  private static final int END = -1;
  private static final int DISCARD = -2;
  private static final int LISTED = 6;
  private static final int SEEDS = 150;

  record Move(int target, int score, int cost) {}

  /** The first side leads down or ends, so that play ends under every policy. */
  static Move move(int seed, int state, int option, int side) {
    Random random =
        new Random((seed * 128L + state * 16L + option * 8L + side) * 0x9E3779B97F4A7C15L);
    int lowest = seed % 3 == 0 ? DISCARD : END;
    return new Move(
        side == 1 ? state - 1 : lowest + random.nextInt(SIZE - lowest),
        1 + random.nextInt(2),
        1 + random.nextInt(3));
  }

  /** In every other game, the odd states belong to an opponent. */
  static boolean maximises(int seed, int state) {
    return seed % 2 == 0 || state % 2 == 0;
  }

  @Quantity("score")
  @Quantity("cost")
  record Duel(@Range(min = 0, max = 1000) int seed) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return SIZE - 1;
    }

    @Override
    public Integer step(Integer state, Play play) {
      int option =
          maximises(seed, state) ? play.maximize(List.of(0, 1)) : play.minimize(List.of(0, 1));
      Move move = move(seed, state, option, play.roll(SIDES));
      play.reward("score", move.score());
      play.reward("cost", move.cost());
      return switch (move.target()) {
        case END -> play.end();
        case DISCARD -> play.discard();
        default -> move.target();
      };
    }
  }

  /** The chain of a policy, whose bit s is the option in state s. */
  private static DenseChain chain(
      int seed, int policy, ToIntFunction<Move> reward, boolean discards) {
    return new DenseChain(
        SIZE,
        SIDES,
        (state, side) -> {
          Move move = move(seed, state, (policy >> state) & 1, side);
          return new DenseChain.Move(
              discards ? move.target() : Math.max(END, move.target()), reward.applyAsInt(move));
        });
  }

  /** The policy from which no single switch gains, with the first option wherever two tie. */
  private static int bestPolicy(int seed) {
    List<List<BigFraction>> means =
        IntStream.range(0, POLICIES)
            .mapToObj(policy -> chain(seed, policy, Move::score, false).means())
            .toList();
    int[] stable =
        IntStream.range(0, POLICIES)
            .filter(
                policy ->
                    IntStream.range(0, SIZE)
                        .allMatch(
                            state -> {
                              int gain =
                                  means
                                          .get(policy ^ (1 << state))
                                          .get(state)
                                          .subtract(means.get(policy).get(state))
                                          .signum()
                                      * (maximises(seed, state) ? 1 : -1);
                              return gain < 0 || (gain == 0 && ((policy >> state) & 1) == 0);
                            }))
            .toArray();
    assertThat(stable).as("seed " + seed).hasSize(1);
    return stable[0];
  }

  @Test
  void anotherQuantityUnderBestPlay() {
    TrueOdds duel = TrueOdds.model(Duel.class).quantity("cost").optimize("score");
    for (int seed = 0; seed < SEEDS; seed++) {
      chain(seed, bestPolicy(seed), Move::cost, true)
          .holdQuestions(
              duel,
              RecordProblem.of("duel", Duel.class).withQuantity("cost"),
              "score",
              Integer.toString(seed),
              LISTED);
    }
  }

  @Test
  void theQuantityThatIsPlayedFor() {
    for (int seed = 0; seed < SEEDS; seed++) {
      if (seed % 3 != 0) {
        chain(seed, bestPolicy(seed), Move::score, true)
            .holdQuestions(
                TrueOdds.model(Duel.class),
                RecordProblem.of("duel", Duel.class),
                null,
                Integer.toString(seed),
                LISTED);
      }
    }
  }

  /** Play never ends, and only the first few steps score, so that best play is well defined. */
  @Quantity("score")
  @Quantity("cost")
  record Endless(@Range(min = 0, max = 1000) int seed) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return SIZE;
    }

    @Override
    public Integer step(Integer state, Play play) {
      if (state == SIZE) {
        int entry = play.maximize(List.of(0, 1, 2, 3));
        play.reward("score", move(seed, entry, 1, 1).cost());
        return entry;
      }
      Move move = endlessMove(seed, state, play.roll(SIDES));
      play.reward("cost", move.cost());
      return move.target();
    }
  }

  static Move endlessMove(int seed, int state, int side) {
    Move move = move(seed, state, 0, side + 1);
    return new Move(
        side == 1 && move.score() == 1 ? Math.max(0, move.target()) : state ^ 1, 0, move.cost());
  }

  @Test
  void theLongRunAfterADecision() {
    TrueOdds endless = TrueOdds.model(Endless.class).quantity("cost").optimize("score").longRun();
    for (int each = 0; each < SEEDS; each++) {
      int seed = each;
      int entry = 0;
      for (int other = 1; other < SIZE; other++) {
        entry = move(seed, other, 1, 1).cost() > move(seed, entry, 1, 1).cost() ? other : entry;
      }
      DenseChain chain =
          new DenseChain(
              SIZE,
              SIDES,
              (state, side) ->
                  new DenseChain.Move(
                      endlessMove(seed, state, side).target(),
                      endlessMove(seed, state, side).cost()));
      assertThat(endless.solve(Integer.toString(seed)).fraction())
          .as("seed " + seed)
          .isEqualByComparingTo(chain.longRun(entry));
    }
  }

  /** Never ends, and earns 1 or 2 a turn: the total is Infinity either way. */
  @Quantity("coins")
  record Round(@Range(min = 0, max = 1) int low) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      if (state > 0) {
        play.reward(state == 1 ? low : 2);
        return low == 0 ? state : 0;
      }
      return play.maximize(1, 2);
    }
  }

  @Test
  void aTotalThatIsInfiniteEitherWayDoesNotFixTheLongRun() {
    TrueOdds round = TrueOdds.model(Round.class).optimize("coins").longRun();
    assertThatThrownBy(() -> round.solve("1"))
        .hasMessageContaining("infinite whatever they choose");
    assertThat(round.solve("0")).hasToString("2");
  }
}
