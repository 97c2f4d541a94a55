package dev.trueodds.equations.merge;

import static dev.trueodds.equations.merge.LumpingTest.values;
import static dev.trueodds.equations.merge.LumpingTest.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Player;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Routes;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.IntList;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldingTest {
  /**
   * Random rows, most of which pay nothing and lead only to earlier ones, so that many are alike.
   */
  private static Equations repetitive(Random random) {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    int size = 4 + random.nextInt(14);
    int lowest = random.nextInt(3) == 0 ? -1 : 0;
    boolean infinite = lowest == 0 && random.nextInt(3) == 0;
    rows.newNodes(size);
    for (int node = 0; node < size; node++) {
      IntList targets = new IntList();
      for (int i = 0; i < 2; i++) {
        targets.add(
            random.nextInt(random.nextInt(4) == 0 ? size : Math.min(node + 1, 2 + node / 2)));
      }
      if (random.nextInt(3) == 0 && targets.get(0) != targets.get(1)) {
        rows.decide(node, random.nextBoolean() ? Player.MAX : Player.MIN, targets);
        continue;
      }
      rows.open();
      boolean ends = node == 0 || random.nextInt(6) == 0;
      rows.move(targets.get(0), pool.ratio(1, 2));
      if (ends) {
        rows.end(pool.ratio(1, 2));
      } else {
        rows.move(targets.get(1), pool.ratio(1, 2));
      }
      if (random.nextInt(ends ? 2 : 8) == 0) {
        rows.reward(pool.ratio(random.nextBoolean() ? 1 : lowest, 1), Coefficients.ONE);
      }
      rows.close(node);
    }
    return rows.build(infinite);
  }

  /** With an allowance of 2 most cycles are opened, and with one of 100 none is. */
  @ParameterizedTest
  @ValueSource(ints = {2, 100})
  void everyNodeKeepsItsValue(int allowance) {
    int removed = 0;
    for (int seed = 0; seed < 4000; seed++) {
      Explored game = whole(repetitive(new Random(seed * 977L)));
      Explored folded = Folding.of(game, Components.of(game.equations()), allowance).orElse(game);
      removed += game.equations().size() - folded.equations().size();
      assertThat(values(folded, Method.PLAIN))
          .as("seed %d", seed)
          .isEqualTo(values(game, Method.PLAIN));
    }
    assertThat(removed).isGreaterThan(2000);
  }

  private static int prize(EquationsBuilder rows, int amount) {
    int node = rows.newNode();
    rows.open();
    rows.reward(rows.coefficients().ratio(amount, 1), Coefficients.ONE);
    rows.end(Coefficients.ONE);
    rows.close(node);
    return node;
  }

  private static void evenly(EquationsBuilder rows, int node, int... targets) {
    rows.open();
    for (int target : targets) {
      rows.move(target, rows.coefficients().ratio(1, targets.length));
    }
    rows.close(node);
  }

  private static int foldedSize(Equations equations, int allowance) {
    Explored folded =
        Folding.of(whole(equations), Components.of(equations), allowance).orElseThrow();
    assertThat(values(folded, Method.PLAIN)).isEqualTo(values(whole(equations), Method.PLAIN));
    return folded.equations().size();
  }

  /** Waiting for ever is worth 0, so only a player who prefers the prize to that takes it. */
  @ParameterizedTest
  @CsvSource({"MAX, 1, 1", "MIN, -1, 1", "MAX, -1, 3", "MIN, 1, 3"})
  void aWaitFoldsIntoItsPrizeOnlyIfThePlayerWantsIt(Player player, int amount, int kept) {
    EquationsBuilder rows = new EquationsBuilder(new Coefficients());
    IntList options = new IntList();
    options.add(prize(rows, amount));
    options.add(rows.newNode());
    int choice = rows.newNode();
    evenly(rows, options.get(1), choice);
    rows.decide(choice, player, options);
    assertThat(foldedSize(rows.build(false), 100)).isEqualTo(kept);
  }

  @Test
  void longRowsAreAlikeInAnyOrder() {
    EquationsBuilder rows = new EquationsBuilder(new Coefficients());
    int[] up = IntStream.rangeClosed(1, 40).map(amount -> prize(rows, amount)).toArray();
    evenly(rows, rows.newNode(), up);
    evenly(rows, rows.newNode(), IntStream.range(0, 40).map(i -> up[39 - i]).toArray());
    assertThat(foldedSize(rows.build(false), 100)).isEqualTo(41);
  }

  @Test
  void onlyALargeCycleIsFoldedWithin() {
    EquationsBuilder rows = new EquationsBuilder(new Coefficients());
    int hub = rows.newNode();
    int small = prize(rows, 1);
    int large = prize(rows, 2);
    int[] spokes = IntStream.range(0, 40).map(i -> rows.newNode()).toArray();
    evenly(rows, hub, spokes);
    for (int spoke : spokes) {
      evenly(rows, spoke, hub, small, large);
    }
    Equations wheel = rows.build(false);
    assertThat(foldedSize(wheel, 41)).isEqualTo(43);
    assertThat(foldedSize(wheel, 40)).isEqualTo(4);
  }

  /** Tosses coins, and remembers their order though only the number of heads counts. */
  record Tosses(@Range(min = 1, max = 16) int coins, @Range(min = 0, max = 1) int order)
      implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 1;
    }

    @Override
    public Integer step(Integer seen, Play play) {
      if (seen >> coins == 0) {
        return 2 * seen + (play.roll(3) == 1 ? 1 : 0);
      }
      play.reward(order == 1 ? seen : Integer.bitCount(seen) - 1);
      return play.end();
    }
  }

  private final Solver solver =
      new Solver(RecordProblem.of("tosses", Tosses.class), Budget.DEFAULT);

  private Optional<Explored> folded(String input) {
    Explored explored = solver.explore(solver.problem().signature().parse(input));
    return Folding.of(explored, Components.of(explored.equations()));
  }

  @Test
  void aTreeFoldsIntoATriangle() {
    assertThat(folded("15 0").orElseThrow().equations().size()).isEqualTo(16 * 17 / 2);
    assertThat(solver.exact(solver.problem().signature().parse("15 0"))).isEqualTo(Rational.of(5));
  }

  @Test
  void itGivesUpWhereNothingRepeatsAndSkipsSmallSystems() {
    assertThat(folded("15 1")).isEmpty();
    assertThat(folded("10 0")).isEmpty();
  }

  @Test
  void doublesRoundAsInTheSystemThatWasWritten() {
    Explored explored = solver.explore(solver.problem().signature().parse("15 0"));
    assertThat(Routes.values(explored, Method.TUNED).get(0).inDoubles())
        .isEqualTo(Routes.values(explored, Method.PLAIN).get(0).inDoubles());
  }
}
