package dev.trueodds.solve.enclose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Player;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.RandomGames;
import dev.trueodds.solve.exact.TunedSolver;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to enclose a cycle on its own, since the next one would hide its failure. */
class CyclesTest {
  /** Small cycles in a line. They have few shapes and chances, so neighbours are often alike. */
  private static Equations lineOfCycles(Random random) {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    for (int cycle = 0; cycle < 30; cycle++) {
      int hub = rows.nodeCount();
      int size = 1 + random.nextInt(3);
      for (int member = 0; member < size; member++) {
        int staying = 1 + random.nextInt(4) / 3;
        rows.open();
        rows.move(hub + (member + 1) % size, pool.ratio(staying, 7));
        boolean shortcut = random.nextInt(5) == 0;
        rows.move(shortcut || hub == 0 ? hub : random.nextInt(hub), pool.ratio(2, 7));
        rows.end(pool.ratio(5 - staying, 7));
        rows.reward(pool.ratio(random.nextInt(5) - 1, 3), Coefficients.ONE);
        rows.close(rows.newNode());
      }
    }
    return rows.build(false);
  }

  private static TunedSolver exactly(Components components) {
    Equations equations = components.equations();
    return TunedSolver.solve(
        components,
        Components.upTo(equations.size()),
        StrategyIteration.firstOptions(equations),
        Progress.NONE);
  }

  @Test
  void cyclesWithAHubAreEnclosedOneAfterAnother() {
    for (int seed = 0; seed < 40; seed++) {
      Components components = Components.of(lineOfCycles(new Random(seed)));
      Equations equations = components.equations();
      Balls values = new Balls(equations.size());
      HubCycles hubs = new HubCycles(components, Balls.of(equations.coefficients()), values);
      for (int c = 0; c < components.count(); c++) {
        assertThat(hubs.enclose(c)).as("seed %d", seed).isTrue();
      }
      TunedSolver exact = exactly(components);
      for (int node = 0; node < equations.size(); node++) {
        assertThat(values.interval(node).contains(exact.value(node))).as("seed %d", seed).isTrue();
        assertThat(values.radius(node)).isLessThan(1e-26);
      }
    }
  }

  @Test
  void aCycleThatIsHardlyEverLeftIsSolvedExactly() {
    Rational leaving = Rational.dyadic(BigInteger.ONE, -500);
    EquationsBuilder rows = new EquationsBuilder(new Coefficients());
    rows.open();
    rows.move(0, rows.coefficients().id(Rational.ONE.subtract(leaving)));
    rows.end(rows.coefficients().id(leaving));
    rows.reward(rows.coefficients().ratio(1, 3), Coefficients.ONE);
    rows.close(rows.newNode());
    Balls values = Enclosures.of(Components.of(rows.build(false)), Progress.NONE).values();
    Rational exact = Rational.of(1, 3).divide(leaving);
    assertThat(values.interval(0).contains(exact)).isTrue();
    assertThat(values.radius(0)).isLessThan(exact.doubleValue() * 1e-30);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e9, 0})
  void doublesComeCloseByEliminationOrBySweeps(double maxWork) {
    for (int seed = 0; seed < 20; seed++) {
      Equations equations =
          RandomGames.of(new Random(seed), 25, 1 + seed % 5, 0, 0.5, false).equations();
      Components components = Components.of(equations);
      if (IntStream.range(0, components.count()).anyMatch(components::isClosed)) {
        continue;
      }
      Balls coefficients = Balls.of(equations.coefficients());
      double[] solved =
          new DoubleSystem(components, coefficients, maxWork)
              .solve(
                  IntStream.range(0, 25)
                      .mapToDouble(node -> coefficients.high(equations.constant(node)))
                      .toArray());
      TunedSolver exact = exactly(components);
      for (int node = 0; node < 25; node++) {
        assertThat(solved[node])
            .as("seed %d", seed)
            .isCloseTo(exact.value(node).doubleValue(), within(1e-9));
      }
    }
  }

  @Test
  void anOptionIsCalledWorseJustWhenItIs() {
    for (int seed = 0; seed < 300; seed++) {
      Equations game = RandomGames.of(new Random(seed * 17L), 8, 3, 0.4, 0.95, false).equations();
      int[] all = Components.upTo(game.size());
      if (Arrays.stream(all).anyMatch(node -> !game.isDecision(node) && !game.ends(node))) {
        continue;
      }
      Components components = Components.of(game, all);
      Enclosures enclosures = Enclosures.of(components, Progress.NONE);
      TunedSolver exact = exactly(components);
      for (int node : Arrays.stream(all).filter(game::isDecision).toArray()) {
        for (int edge = game.first(node); edge < game.end(node); edge++) {
          assertThat(enclosures.isWorse(node, edge))
              .as("seed %d", seed)
              .isEqualTo(exact.compare(node, game.target(edge)) != 0);
        }
      }
    }
  }

  /** The difference of two large numbers is known less well than the small lead of its rival. */
  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void aDecisionAllowsForAnOptionThatOnlyLooksWorse(int side) {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    Rational large = Rational.of(1L << 60, 3);
    Rational hidden = Rational.dyadic(BigInteger.valueOf(side), -70);
    for (Rational reward :
        List.of(large.negate(), large.add(hidden), hidden.divide(Rational.of(4)))) {
      rows.open();
      rows.reward(pool.id(reward), Coefficients.ONE);
      if (rows.nodeCount() == 1) {
        rows.move(0, Coefficients.ONE);
      } else {
        rows.end(Coefficients.ONE);
      }
      rows.close(rows.newNode());
    }
    IntList options = new IntList();
    options.add(1);
    options.add(2);
    rows.decide(rows.newNode(), side > 0 ? Player.MAX : Player.MIN, options);
    Enclosures enclosures = Enclosures.of(Components.of(rows.build(false)), Progress.NONE);
    assertThat(enclosures.values().interval(3).contains(hidden)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"MAX, 1, 2", "MAX, 2, 1", "MIN, 1, 2", "MIN, 2, 1", "MAX, -2, -1", "MIN, -1, -2"})
  void aDecisionTellsApartOptionsThatAreTheSameDouble(Player player, int first, int second) {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    IntFunction<Rational> prize =
        units -> Rational.ONE.add(Rational.dyadic(BigInteger.valueOf(units), -80));
    IntList options = new IntList();
    for (int units : new int[] {first, second}) {
      rows.open();
      rows.reward(pool.id(prize.apply(units)), Coefficients.ONE);
      rows.end(Coefficients.ONE);
      options.add(rows.close());
    }
    rows.decide(rows.newNode(), player, options);
    Balls values = Enclosures.of(Components.of(rows.build(false)), Progress.NONE).values();
    assertThat(
            values
                .interval(2)
                .contains(
                    prize.apply(
                        player == Player.MAX ? Math.max(first, second) : Math.min(first, second))))
        .isTrue();
  }
}
