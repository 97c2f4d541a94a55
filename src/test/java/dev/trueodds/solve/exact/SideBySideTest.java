package dev.trueodds.solve.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Explored;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.RandomGames;
import dev.trueodds.solve.Solution;
import dev.trueodds.solve.game.FiniteGame;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.solve.modular.ModularCheck;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SideBySideTest {
  /** Two racers take turns, each with a chance of moving that depends on both places. */
  record Race(@Range(min = 1, max = 200) int length) implements Model<Race.At> {
    record At(int first, int second, boolean firstMoves) {}

    @Override
    public At start(Play play) {
      return new At(length, length, true);
    }

    @Override
    public At step(At at, Play play) {
      if (at.first == 0 || at.second == 0) {
        return play.end(at.first == 0);
      }
      int moved =
          play.chance(1 + (at.first + at.second) % 5, 7 + 4 * (at.first * at.second % 3)) ? 1 : 0;
      return at.firstMoves
          ? new At(at.first - moved, at.second, false)
          : new At(at.first, at.second - moved, true);
    }
  }

  @Test
  void everySolveOfALongRaceGivesOneFraction() {
    Solver solver = new Solver(RecordProblem.of("race", Race.class), Budget.DEFAULT);
    Explored race = solver.explore(solver.problem().signature().parse("90"));
    Components components = Components.of(race.equations(), race.starts());
    int[] policy = new int[race.equations().size()];
    Rational alone =
        TunedSolver.solve(components, race.starts(), policy, Long.MAX_VALUE - 1, Progress.NONE)
            .value(race.starts()[0]);
    ModularCheck.verify(components, race.starts(), List.of(alone));
    for (int window : new int[] {500, Integer.MAX_VALUE}) {
      assertThat(
              TunedSolver.solveInWaves(components, race.starts(), policy, window)
                  .value(race.starts()[0]))
          .isEqualTo(alone);
    }
  }

  @Test
  void wavesKeepTheValuesOfRandomGames() {
    for (int seed = 0; seed < 300; seed++) {
      Explored game = RandomGames.of(new Random(seed), 12, 2, 0.3, 0.5, false);
      int[] all = Components.upTo(game.equations().size());
      FiniteGame finite;
      try {
        finite = FiniteGame.of(game.equations(), all, game.names());
      } catch (RefusedException undefined) {
        continue;
      }
      int[] wanted = finite.finite(all);
      TunedSolver waves =
          TunedSolver.solveInWaves(
              finite.components(),
              wanted,
              StrategyIteration.firstOptions(finite.equations()),
              1 + seed % 7);
      assertThat(Arrays.stream(wanted).<Exact>mapToObj(waves::value))
          .as("seed %d", seed)
          .isEqualTo(Solution.of(game, wanted, Method.PLAIN, Progress.NONE).values());
    }
  }
}
