package dev.trueodds.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Names;
import dev.trueodds.equations.Player;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Interval;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.enclose.Balls;
import dev.trueodds.solve.enclose.Enclosures;
import dev.trueodds.solve.game.FiniteGame;
import dev.trueodds.solve.modular.ModularCheck;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random systems through every solver. {@code -Dtrueodds.models=N} sets how many. */
class RandomModelsTest {
  private static final int MODELS = Integer.getInteger("trueodds.models", 3000);

  @Test
  void tunedPlainAndEnclosuresAgreeOnRandomGames() {
    int solved = 0;
    for (int seed = 0; seed < MODELS; seed++) {
      Random random = new Random(seed * 7919L);
      Explored game =
          seed % 10 == 0
              ? RandomGames.of(
                  random, 10 + random.nextInt(25), 4, random.nextInt(2) * 0.3, 0.3, false)
              : RandomGames.small(random);
      if (isDefined(game)) {
        assertAllAgree(game, "seed " + seed);
        solved++;
      }
    }
    assertThat(solved).isGreaterThan(MODELS * 8 / 10);
  }

  @Test
  void denseCyclesAgree() {
    for (int seed = 0; seed < 8; seed++) {
      assertAllAgree(RandomGames.of(new Random(seed * 31L), 30, 30, 0, 0.5, false), "seed " + seed);
    }
  }

  @Test
  void valuesAndPoliciesMatchBruteForce() {
    int infinite = 0;
    for (int seed = 0; seed < Math.min(MODELS, 20_000); seed++) {
      Random random = new Random(seed * 104_729L);
      Explored game =
          RandomGames.of(random, 2 + random.nextInt(6), 2, 0.45, 0.4, random.nextInt(4) == 0);
      if (!isDefined(game)) {
        continue;
      }
      Equations equations = game.equations();
      Solution solution =
          Solution.of(
              game,
              Components.upTo(equations.size()),
              seed % 2 == 0 ? Method.TUNED : Method.PLAIN,
              Progress.NONE);
      int[] policy =
          IntStream.range(0, equations.size())
              .map(
                  node ->
                      equations.isDecision(node)
                          ? equations.edgeTo(node, solution.choice(node))
                          : 0)
              .toArray();
      BruteForce oracle = new BruteForce(equations);
      int start = random.nextInt(equations.size());
      Exact value = solution.values().get(start);
      assertThat(oracle.guarantee(start, policy, Player.MAX))
          .as("maximiser, seed %d", seed)
          .isEqualTo(value);
      assertThat(oracle.guarantee(start, policy, Player.MIN))
          .as("minimiser, seed %d", seed)
          .isEqualTo(value);
      if (!mixesInfinities(equations)) {
        assertThat(oracle.value(start)).as("seed %d", seed).isEqualTo(value);
      }
      infinite += value instanceof Infinity ? 1 : 0;
    }
    assertThat(infinite).isPositive();
  }

  private static boolean mixesInfinities(Equations equations) {
    return Stream.of(Player.values())
        .allMatch(
            player ->
                IntStream.range(0, equations.size())
                    .anyMatch(node -> !equations.ends(node) && equations.pays(node, player)));
  }

  @Test
  void theModularCheckRejectsACorruptedValue() {
    Explored game = RandomGames.of(new Random(5), 20, 4, 0, 0.6, false);
    int[] node = {game.starts()[0]};
    Components components = Components.of(game.equations(), node);
    Rational right =
        (Rational) Solution.of(game, node, Method.PLAIN, Progress.NONE).values().get(0);
    ModularCheck.verify(components, node, List.of(right));
    Rational wrong = right.add(Rational.of(BigInteger.ONE, BigInteger.TEN.pow(200)));
    assertThatThrownBy(() -> ModularCheck.verify(components, node, List.of(wrong)))
        .hasMessageContaining("failed its check");
  }

  @ParameterizedTest
  @ValueSource(longs = {(1L << 62) - 57, Integer.MAX_VALUE})
  void aPrimeThatDividesADenominatorIsPassedOver(long prime) {
    assertThat(BigInteger.valueOf(prime).isProbablePrime(64)).isTrue();
    EquationsBuilder builder = new EquationsBuilder(new Coefficients());
    builder.open();
    builder.move(0, builder.coefficients().ratio(1, prime + 1));
    builder.end(builder.coefficients().ratio(prime, prime + 1));
    builder.reward(Coefficients.ONE, Coefficients.ONE);
    builder.close(builder.newNode());
    Explored game = new Explored(builder.build(false), new int[] {0}, 1, Names.DERIVED);
    assertThat(Solution.of(game, game.starts(), Method.TUNED, Progress.NONE).values())
        .containsExactly(Rational.of(prime + 1, prime));
  }

  private static boolean isDefined(Explored game) {
    try {
      FiniteGame.of(game.equations(), Components.upTo(game.equations().size()), game.names());
      return true;
    } catch (RefusedException e) {
      assertThat(e).hasMessageContaining("undefined");
      return false;
    }
  }

  private static void assertAllAgree(Explored game, String label) {
    List<Exact> plain = Solution.of(game, game.starts(), Method.PLAIN, Progress.NONE).values();
    assertThat(Solution.of(game, game.starts(), Method.TUNED, Progress.NONE).values())
        .as(label)
        .isEqualTo(plain);
    Balls balls =
        Enclosures.of(
                FiniteGame.of(game.equations(), game.starts(), game.names()).components(),
                Progress.NONE)
            .values();
    List<Bounds> bounds = Routes.bounds(game, 45);
    for (int i = 0; i < plain.size(); i++) {
      if (plain.get(i) instanceof Rational exact) {
        assertThat(balls.interval(game.starts()[i]).contains(exact)).as(label).isTrue();
        assertThat(balls.radius(game.starts()[i]))
            .as(label)
            .isLessThan(1e-12 * Math.max(1, Math.abs(exact.doubleValue())));
        Interval printed =
            new Interval(
                NumberText.parse(bounds.get(i).lower()), NumberText.parse(bounds.get(i).upper()));
        assertThat(printed.contains(exact)).as(label).isTrue();
        assertThat(printed.width()).as(label).isLessThanOrEqualTo(NumberText.parse("1e-45"));
      } else {
        assertThat(bounds.get(i).lower()).isEqualTo(plain.get(i).toString());
      }
    }
  }

  @Test
  void aStartThatCanGainOrLoseWithoutEndIsRefusedByName() {
    Coefficients pool = new Coefficients();
    EquationsBuilder builder = new EquationsBuilder(pool);
    for (int node = 0; node < 3; node++) {
      builder.open();
      builder.reward(pool.ratio(node == 0 ? 1 : -1, 1), Coefficients.ONE);
      builder.move(node % 2, pool.ratio(1, 2));
      builder.move(Math.min(node, 1), pool.ratio(1, 2));
      builder.close(builder.newNode());
    }
    assertThatThrownBy(() -> FiniteGame.of(builder.build(false), new int[] {2}, Names.DERIVED))
        .hasMessageContaining("from node 2 play can gain without end and can lose without end");
  }

  /**
   * Only the plain solver reads the chance to end, so a row that lies about it misleads it alone.
   */
  @Test
  void theSolverAskedForRunsAndAWrongAnswerIsWithheld() {
    EquationsBuilder builder = new EquationsBuilder(new Coefficients());
    builder.open();
    builder.move(0, builder.coefficients().ratio(1, 2));
    builder.end(builder.coefficients().ratio(1, 3));
    builder.reward(Coefficients.ONE, Coefficients.ONE);
    builder.close(builder.newNode());
    Explored game = new Explored(builder.build(false), new int[] {0}, 1, Names.DERIVED);
    assertThat(Routes.exact(game, Method.TUNED)).containsExactly(Rational.of(2));
    assertThatThrownBy(() -> Routes.exact(game, Method.PLAIN))
        .hasMessageContaining("failed its check");
  }
}
