package dev.trueodds.source.java.check;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.replay.OddsCache;
import dev.trueodds.source.java.replay.Replay;
import dev.trueodds.source.java.replay.Scoring;
import dev.trueodds.source.java.replay.StateNames;
import dev.trueodds.source.java.states.ValueTable;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check is given the equations of one game and the model of another. */
class DirectCheckTest {
  record Game(int change) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return change == 1 ? 1 : 0;
    }

    @Override
    public Integer step(Integer at, Play play) {
      int is = at == 7 ? change : 0;
      play.reward(play.pool(3, 4).get(is == 2 ? 0 : 1) + play.sum(2, is == 3 ? 4 : 3));
      int move = is == 4 ? play.minimize(1, 2) : play.maximize(1, is == 5 ? 3 : 2);
      if (play.chance(is == 6 ? 2 : 1, 9) || at > 9) {
        return play.end(is == 7 ? 1 : 0);
      }
      return is == 8 ? at : at + move;
    }
  }

  private static void check(int change) throws DirectCheck.Disagreement {
    Coefficients numbers = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(numbers);
    ValueTable states = new ValueTable(rows::newNode);
    Scoring scoring =
        new Scoring(List.of("q"), Set.of(), "q", new StateNames(states, false, 0), null);
    Replay replay =
        new Replay(
            rows,
            states,
            new OddsCache(
                numbers, new ModelCode.Copy(Game.class, null, false), Budget.DEFAULT, null),
            scoring,
            Budget.DEFAULT);
    int start = states.numberOf(0);
    for (int node = 0; node < rows.nodeCount(); node++) {
      if (states.find(node) != null) {
        replay.expand(
            node, states.find(node), (at, play) -> new Game(0).step((Integer) at, play), false);
      }
    }
    Problem problem = RecordProblem.of("game", Game.class);
    List<Instance> family = List.of(problem.bind(problem.signature().parse("" + change)));
    new DirectCheck(rows.build(false), states, scoring, family, new int[] {start}, node -> true)
        .backwards(100_000);
  }

  @Test
  void theSameGamePasses() {
    assertThatCode(() -> check(0)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void aChangedStartRewardChoiceChanceOrMoveFails(int change) {
    assertThatThrownBy(() -> check(change)).isInstanceOf(DirectCheck.Disagreement.class);
  }
}
