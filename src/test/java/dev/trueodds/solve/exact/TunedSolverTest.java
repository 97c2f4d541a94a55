package dev.trueodds.solve.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.Player;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.BruteForce;
import dev.trueodds.solve.RandomGames;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.solve.reference.Arithmetic;
import dev.trueodds.solve.reference.PlainSolver;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tuned solver with no pruning before it, on the shapes that choose its methods. */
class TunedSolverTest {
  private static List<Rational> plainly(Components components, int[] nodes) {
    PlainSolver<?> plain = PlainSolver.solve(components, Arithmetic.fractions(), Progress.NONE);
    return Arrays.stream(nodes).mapToObj(node -> plain.exact(node).orElseThrow()).toList();
  }

  private static List<Rational> tuned(Components components, int[] nodes, int[] policy) {
    return Arrays.stream(nodes)
        .mapToObj(TunedSolver.solve(components, nodes, policy, Progress.NONE)::value)
        .toList();
  }

  private static void assertAgree(Equations equations, int... nodes) {
    Components components = Components.of(equations, nodes);
    assertThat(tuned(components, nodes, StrategyIteration.firstOptions(equations)))
        .isEqualTo(plainly(components, nodes));
  }

  /** Node i pays i, and goes on to each of the next few with the chance given, or else ends. */
  private static Equations line(int length, int reach, IntFunction<Rational> chance) {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    for (int node = 0; node < length; node++) {
      int weight = pool.id(chance.apply(node));
      int successors = Math.min(reach, length - 1 - node);
      rows.open();
      for (int i = 1; i <= successors; i++) {
        rows.move(node + i, weight);
      }
      rows.end(pool.plus(Coefficients.ONE, pool.times(weight, pool.ratio(-successors, 1))));
      rows.reward(pool.ratio(node % 100, 1), Coefficients.ONE);
      rows.close(rows.newNode());
    }
    return rows.build(false);
  }

  @Test
  void aChainOfAnyLengthIsComposedInOrder() {
    for (int length = 1; length < 40; length++) {
      assertAgree(line(length, 1, node -> Rational.of(node + 1, 2 * node + 5)), 0, length / 3);
    }
  }

  @Test
  void gamesGetTheirValuesAndAPolicyThatAttainsThem() {
    int solved = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Equations equations =
          RandomGames.of(new Random(seed * 271L), 6, 2, 0.55, 0.6, false).equations();
      int[] all = Components.upTo(equations.size());
      if (IntStream.of(all)
          .anyMatch(
              node ->
                  !equations.ends(node)
                      && (equations.pays(node, Player.MAX) || equations.pays(node, Player.MIN)))) {
        continue;
      }
      int[] policy = StrategyIteration.firstOptions(equations);
      List<Rational> values = tuned(Components.of(equations), all, policy);
      BruteForce oracle = new BruteForce(equations);
      for (Player player : Player.values()) {
        assertThat(oracle.guarantee(seed % 6, policy, player))
            .as("seed %d", seed)
            .isEqualTo(values.get(seed % 6));
      }
      solved++;
    }
    assertThat(solved).isGreaterThan(1000);
  }

  @Test
  void truncatedValuesAreShortAndClose() {
    Components components = Components.of(line(50, 2, node -> Rational.of(1, 3)));
    int[] start = {0};
    Rational cut =
        TunedSolver.solveTruncated(components, start, new int[50], 30, Progress.NONE).value(0);
    assertThat(BigInteger.ONE.shiftLeft(30).mod(cut.denominator())).isZero();
    assertThat(cut.subtract(plainly(components, start).get(0)).abs())
        .isLessThan(Rational.of(50, 1L << 30));
  }

  @Test
  void liftingPassesOverAPrimeThatDividesAPivot() {
    // x = 1 + x / 2^31, whose pivot is the first prime, 2^31 - 1.
    EquationsBuilder rows = new EquationsBuilder(new Coefficients());
    rows.open();
    rows.move(0, rows.coefficients().ratio(1, 1L << 31));
    rows.end(rows.coefficients().ratio(Integer.MAX_VALUE, 1L << 31));
    rows.reward(Coefficients.ONE, Coefficients.ONE);
    rows.close(rows.newNode());
    Part part = new Part.Cutter(rows.build(false)).cut(new int[] {0});
    FactoredArithmetic arithmetic = new FactoredArithmetic(rows.coefficients());
    Factored[] values = {null, Factored.ONE};
    Lifting.solve(part, values, arithmetic, Progress.NONE);
    assertThat(arithmetic.base().reduce(values[0]))
        .isEqualTo(Rational.of(1L << 31, Integer.MAX_VALUE));

    IntegerRow row = new IntegerRow(part, 0);
    row.isolate(0);
    assertThat(ModularFactors.of(new IntegerRow[] {row}, Progress.NONE).prime())
        .isEqualTo((1L << 31) - 19);
  }

  @Test
  void aValueIsDroppedAfterItsLastUse() {
    Store store = new Store(Components.of(line(3, 2, node -> Rational.of(1, 3))), new int[] {1});
    store.set(1, Factored.ONE);
    store.set(2, Factored.ONE.negate());
    store.release(1);
    assertThat(store.get(2).sign).isEqualTo(-1);
    store.release(0);
    assertThat(store.has(2)).isFalse();
    assertThat(store.has(1)).as("wanted").isTrue();
  }
}
