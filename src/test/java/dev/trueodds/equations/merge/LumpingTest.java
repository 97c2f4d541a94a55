package dev.trueodds.equations.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Names;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.RandomGames;
import dev.trueodds.solve.Routes;
import dev.trueodds.solve.Solution;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Progress;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LumpingTest {
  private static final int COPIES = 3;

  /** Copies of each node, with every edge shared out at random among the copies of its target. */
  static Equations unfolded(Equations game, Random random) {
    Coefficients pool = game.coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    IntStream.range(0, COPIES * game.size()).forEach(node -> rows.newNode());
    for (int copy = 0; copy < rows.nodeCount(); copy++) {
      int node = copy % game.size();
      IntList options = new IntList();
      rows.open();
      for (int edge = game.first(node); edge < game.end(node); edge++) {
        for (int third = 1; third <= 2; third++) {
          int target = game.target(edge) + game.size() * random.nextInt(COPIES);
          options.add(target);
          rows.move(target, pool.times(game.weight(edge), pool.ratio(third, 3)));
        }
      }
      rows.reward(game.constant(node), Coefficients.ONE);
      rows.end(game.exit(node));
      rows.close(copy);
      if (game.isDecision(node)) {
        rows.decide(copy, game.player(node), options);
      }
    }
    return rows.build(game.endlessIsInfinite());
  }

  static Explored whole(Equations equations) {
    return new Explored(
        equations, Components.upTo(equations.size()), equations.size(), Names.DERIVED);
  }

  /** The values, or that they are undefined. */
  static Object values(Explored explored, Method method) {
    try {
      return Solution.of(explored, explored.starts(), method, Progress.NONE).values();
    } catch (RefusedException e) {
      assertThat(e).hasMessageContaining("undefined");
      return "undefined";
    }
  }

  @Test
  void copiesAreMergedAndKeepTheirValues() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed * 613L);
      Equations game = RandomGames.small(random).equations();
      Explored copies = whole(unfolded(game, random));
      Explored merged = Lumping.of(copies, Progress.NONE).orElseThrow();
      assertThat(merged.equations().size()).as("seed %d", seed).isLessThanOrEqualTo(game.size());
      assertThat(values(merged, Method.TUNED))
          .as("seed %d", seed)
          .isEqualTo(values(copies, Method.PLAIN));
    }
  }

  @Test
  void aMergedNodeIsNamedAfterTheFirstOfItsClass() {
    Random random = new Random(7);
    Explored copies = whole(unfolded(RandomGames.small(random).equations(), random));
    Explored merged = Lumping.of(copies, Progress.NONE).orElseThrow();
    List<Integer> classOf = IntStream.of(merged.starts()).boxed().toList();
    assertThat(merged.equations().size()).isGreaterThan(1);
    for (int node = 0; node < merged.equations().size(); node++) {
      assertThat(merged.names().path(node)).isEqualTo(copies.names().path(classOf.indexOf(node)));
    }
  }

  @Test
  void aWrongGuessIsRefusedOrHarmless() {
    int refused = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed * 389L);
      Explored game = whole(RandomGames.of(random, 3, 2, 0.4, 0.4, seed % 4 == 0).equations());
      Optional<Explored> merged = Lumping.merged(game, new int[] {0, 1, random.nextInt(2)});
      refused += merged.isEmpty() ? 1 : 0;
      assertThat(values(merged.orElse(game), Method.TUNED))
          .as("seed %d", seed)
          .isEqualTo(values(game, Method.PLAIN));
    }
    assertThat(refused).isBetween(1000, 1499);
  }

  @Test
  void chancesThatOnlyHashAlikeAreNotMerged() {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    for (int node = 0; node < 10; node++) {
      rows.open();
      if (node < 2) {
        rows.reward(pool.ratio(node, 1), Coefficients.ONE);
        rows.end(Coefficients.ONE);
      } else {
        long wins = node < 9 ? 1 : 1L + Integer.MAX_VALUE;
        rows.move(1, pool.ratio(wins, 1L << 40));
        rows.move(0, pool.ratio((1L << 40) - wins, 1L << 40));
      }
      rows.close(rows.newNode());
    }
    Equations equations = rows.build(false);
    int[] guess = new Refinement(equations).classes(Progress.NONE).orElseThrow();
    assertThat(guess[9]).isEqualTo(guess[2]);
    assertThat(Lumping.of(whole(equations), Progress.NONE)).isEmpty();
  }

  /** Flips one of 13 coins at random until all show heads. */
  record Coins(@Range(min = 1, max = 13) int coins) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer heads, Play play) {
      if (Integer.bitCount(heads) == coins) {
        return play.end();
      }
      play.reward(1);
      return heads ^ (1 << (play.roll(coins) - 1));
    }
  }

  /**
   * Walks round a ring that plays no part. A choice between equal moves makes nodes that only pass
   * on.
   */
  record Ring(@Range(min = 1, max = 20_000) int length) implements Model<Ring.At> {
    record At(int phase, int place) {}

    @Override
    public At start(Play play) {
      return new At(0, 0);
    }

    @Override
    public At step(At at, Play play) {
      int place = play.chance(1, 3) ? (at.place + 1) % length : at.place;
      if (at.phase == 0) {
        play.reward(1);
        return play.chance(1, 5) ? play.end() : new At(1, place);
      }
      return new At(play.maximize(0, 1) == 0 && at.phase == 1 ? 2 : 0, place);
    }
  }

  @Test
  void aRingThatPlaysNoPartIsLumpedAway() {
    Solver solver = new Solver(RecordProblem.of("ring", Ring.class), Budget.DEFAULT);
    Game game =
        Game.ofStarts(
            solver.explore(solver.problem().signature().parse("12000")),
            Method.TUNED,
            Progress.NONE);
    assertThat(game.components().reached()).isLessThan(10);
    assertThat(game.root(0).exact()).isEqualTo(Rational.of(5));
  }

  // With k heads, the next head takes t(k) = (n + k t(k - 1)) / (n - k) flips.
  @Test
  void aWalkOnALargeCubeIsSolvedByItsSymmetry() {
    Rational next = Rational.ZERO;
    Rational total = Rational.ZERO;
    for (int k = 0; k < 13; k++) {
      next = Rational.of(13).add(next.multiply(Rational.of(k))).divide(Rational.of(13 - k));
      total = total.add(next);
    }
    Solver solver = new Solver(RecordProblem.of("coins", Coins.class), Budget.DEFAULT);
    Signature signature = solver.problem().signature();
    assertThat(Lumping.mayPay(Components.of(solver.explore(signature.parse("13")).equations())))
        .isTrue();
    assertThat(Lumping.mayPay(Components.of(solver.explore(signature.parse("8")).equations())))
        .isFalse();
    assertThat(solver.exact(signature.parse("13"))).isEqualTo(total);
    assertThat(Routes.bounds(solver.explore(signature.parse("13")), 40).get(0).lower())
        .startsWith(Decimals.fixed(total, 38, RoundingMode.FLOOR));
  }
}
