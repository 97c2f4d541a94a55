package dev.trueodds.ask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.TrueOdds;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.source.java.RecordProblem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Distributions with losses, loops and traps, against a recurrence on the state and the total. */
class DistributionsTest {
  private static final int TOP = 4;
  private static final int END = 0;
  private static final int IDLE = -1;
  private static final int PAYING = -2;
  private static final int DETOUR = 10;
  private static final int LEAST = -3 * TOP;
  private static final Rational THIRD = Rational.of(1, 3);
  private static final Rational MILLIONTH = Rational.of(1, 1_000_000);

  /**
   * Three sides lead down, to the end or into a trap. The fourth loses 1 on a detour that comes
   * back, and nets {@code lap} in all.
   */
  record Descent(@Range(min = 0, max = 1000) int seed, @Range(min = -1, max = 2) int lap)
      implements Model<Integer> {
    private Random random(int state, int side) {
      return new Random((seed * 64L + state * 8L + side) * 0x9E3779B97F4A7C15L);
    }

    int target(int state, int side) {
      return side == 1 ? state - 1 : state - 1 - random(state, side).nextInt(state + seed % 3);
    }

    int reward(int state, int side) {
      return random(state, side + 4).nextInt(7) - 3;
    }

    @Override
    public Integer start(Play play) {
      return TOP;
    }

    @Override
    public Integer step(Integer state, Play play) {
      if (state == END) {
        return play.end();
      }
      if (state < END) {
        play.reward(state == PAYING ? 1 : 0);
        return state;
      }
      if (state > DETOUR) {
        play.reward(lap + 1);
        return state - DETOUR;
      }
      int side = play.roll(4);
      play.reward(side == 4 ? -1 : reward(state, side));
      return side == 4 ? state + DETOUR : target(state, side);
    }
  }

  /** The chances of coming to rest in one place. */
  private record Recurrence(Descent game, int place, Map<List<Integer>, Rational> known) {
    Recurrence(Descent game, int place) {
      this(game, place, new HashMap<>());
    }

    Rational atAll(int state) {
      if (state <= END) {
        return state == place ? Rational.ONE : Rational.ZERO;
      }
      Rational sum = Rational.ZERO;
      for (int side = 1; side <= 3; side++) {
        sum = sum.add(atAll(game.target(state, side)));
      }
      return sum.multiply(THIRD);
    }

    Rational with(int state, int total) {
      if (state <= END || total < -3 * state) {
        return state == place && total == 0 ? Rational.ONE : Rational.ZERO;
      }
      if (!known.containsKey(List.of(state, total))) {
        Rational sum = game.lap() == 0 ? Rational.ZERO : with(state, total - game.lap());
        for (int side = 1; side <= 3; side++) {
          sum = sum.add(with(game.target(state, side), total - game.reward(state, side)));
        }
        known.put(List.of(state, total), sum.divide(Rational.of(game.lap() == 0 ? 3 : 4)));
      }
      return known.get(List.of(state, total));
    }
  }

  private final Solver solver =
      new Solver(RecordProblem.of("descent", Descent.class), Budget.DEFAULT);

  private Distribution listed(Descent game, Rational upTo) {
    Distribution found =
        solver.distribution(
            solver.problem().signature().parse(game.seed() + " " + game.lap()), upTo, Method.TUNED);
    return new Distribution(
        found.outcomes().stream()
            .map(
                each ->
                    new Distribution.Outcome(
                        each.value(), Value.of(each.probability().exact()), each.cumulative()))
            .toList(),
        found.beyond(),
        found.endless(),
        found.infinite());
  }

  /** With no bound, a game with a paying loop is listed until under a millionth is left. */
  private static Distribution expected(Descent game, Integer upTo) {
    Recurrence ending = new Recurrence(game, END);
    List<Distribution.Outcome> outcomes = new ArrayList<>();
    Rational left = ending.atAll(TOP);
    for (int total = LEAST;
        upTo != null ? total <= upTo : left.compareTo(MILLIONTH) >= 0;
        total++) {
      Rational chance = ending.with(TOP, total);
      if (chance.signum() > 0) {
        left = left.subtract(chance);
        outcomes.add(
            new Distribution.Outcome(
                Rational.of(total), Value.of(chance), Value.of(ending.atAll(TOP).subtract(left))));
      }
    }
    return new Distribution(
        outcomes,
        Optional.of(left).filter(rest -> rest.signum() > 0).map(Value::of),
        new Recurrence(game, IDLE).atAll(TOP),
        new Recurrence(game, PAYING).atAll(TOP));
  }

  @Test
  void everyRowIsThatOfTheRecurrence() {
    for (int seed = 0; seed < 90; seed++) {
      Descent game = new Descent(seed, seed / 3 % 3);
      int bound = seed % 7 - 3;
      assertThat(listed(game, Rational.of(bound))).as("%s", game).isEqualTo(expected(game, bound));
      assertThat(listed(game, null))
          .as("%s", game)
          .isEqualTo(expected(game, game.lap() == 0 ? Integer.valueOf(-LEAST) : null));
    }
  }

  @Test
  void aQuantileCountsIdlePlayWithWhatItCollected() {
    for (int seed = 0; seed < 18; seed++) {
      Descent game = new Descent(seed, seed / 3 % 3);
      Recurrence ending = new Recurrence(game, END);
      Recurrence idle = new Recurrence(game, IDLE);
      Rational share = Rational.ZERO;
      for (int total = LEAST; total <= -LEAST; total++) {
        Rational chance = ending.with(TOP, total).add(idle.with(TOP, total));
        if (chance.signum() > 0) {
          Rational justPast = share.add(MILLIONTH.pow(8));
          share = share.add(chance);
          assertThat(quantile(game, justPast)).as("%s", game).isEqualTo(total);
          assertThat(quantile(game, share)).as("%s", game).isEqualTo(total);
        }
      }
    }
  }

  private static int quantile(Descent game, Rational share) {
    return TrueOdds.model(Descent.class)
        .quantile(share.toString())
        .solve(game.seed() + " " + game.lap())
        .fraction()
        .intValue();
  }

  @Test
  void whatHasNoLeastOrNoGreatestTotalIsRefused() {
    assertThatThrownBy(() -> listed(new Descent(0, -1), null))
        .hasMessageContaining("no least total");
    assertThatThrownBy(() -> quantile(new Descent(0, 1), Rational.ONE))
        .hasMessageContaining("no such quantile");
  }
}
