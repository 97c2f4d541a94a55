package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.Judgement;
import dev.trueodds.TrueOdds;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Method;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** What inputs of one problem may share, and what they may not. */
class SharingTest {
  /** Its rules fix the very input that its step reads. */
  record Forgetful(@Range(min = 1, max = 9) int sides) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.roll(sides));
    }

    @Override
    public Forgetful rules() {
      return new Forgetful(9);
    }
  }

  /** The best of two dice, of a size that one experiment records and the other only captures. */
  record Best(@Range(min = 1, max = 9) int sides, boolean captured) implements Model<Integer> {
    record Recorded(int sides) implements Experiment<Integer> {
      @Override
      public Integer run(Play play) {
        return Math.max(play.roll(sides), play.roll(sides));
      }
    }

    final class Captured implements Experiment<Integer> {
      @Override
      public Integer run(Play play) {
        return play.draw(new Recorded(sides));
      }

      @Override
      public boolean equals(Object other) {
        return other instanceof Captured;
      }

      @Override
      public int hashCode() {
        return 1;
      }
    }

    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.<Integer>draw(captured ? new Captured() : new Recorded(sides)));
    }
  }

  @Test
  void rulesThatFixAnInputOfTheStepAreNotPlayed() {
    assertThat(TrueOdds.model(Forgetful.class).solve("6")).hasToString("7/2");
    Solver solver = new Solver(RecordProblem.of("forgetful", Forgetful.class), Budget.DEFAULT);
    List<Input> table = Stream.of("8", "9").map(solver.problem().signature()::parse).toList();
    assertThat(solver.exact(table, Method.TUNED).stream().map(answer -> answer.value().toString()))
        .containsExactly("9/2", "5");
  }

  /** Its state carries the input, so inputs share a graph and no states. */
  record Carried(@Range(min = 1, max = 50) int prize) implements Model<List<Integer>> {
    @Override
    public List<Integer> start(Play play) {
      return List.of(prize, 9);
    }

    @Override
    public List<Integer> step(List<Integer> state, Play play) {
      return state.get(1) == 0 ? play.end(state.get(0)) : List.of(state.get(0), state.get(1) - 1);
    }
  }

  @Test
  void inputsThatFitAloneAreNotRefusedTogether() {
    Problem problem = RecordProblem.of("carried", Carried.class);
    Solver solver = new Solver(problem, Budget.DEFAULT.atMost(35));
    List<Input> table =
        IntStream.rangeClosed(1, 50).mapToObj(n -> problem.signature().parse("" + n)).toList();
    assertThat(solver.exact(table, Method.TUNED))
        .hasSize(50)
        .allSatisfy(answer -> assertThat(answer.value()).isEqualTo(answer.input().get(0)))
        .anyMatch(answer -> answer.states() > 10);
    assertThatThrownBy(
            () -> new Solver(problem, Budget.DEFAULT.atMost(9)).exact(table, Method.TUNED))
        .hasMessageContaining("more than 9 states");
  }

  /**
   * Its rules play the same game by other calls: equal odds, and an experiment on another value.
   */
  record Rounds(@Range(min = 1, max = 9) int rounds, @Range(min = 1, max = 9) int scale)
      implements Model<Integer> {
    record Hit(Rounds game) implements Experiment<Boolean> {
      @Override
      public Boolean run(Play play) {
        return play.chance(game.scale, 3L * game.scale);
      }
    }

    @Override
    public Integer start(Play play) {
      return rounds;
    }

    @Override
    public Integer step(Integer left, Play play) {
      play.reward(play.draw(new Hit(this)) ? 1 : 0);
      return left == 1 ? play.end() : Integer.valueOf(left - 1);
    }

    @Override
    public Rounds rules() {
      return new Rounds(1, 1);
    }
  }

  @Test
  void rulesMayPlayTheSameGameInOtherWords() {
    assertThat(TrueOdds.model(Rounds.class).solve("7 4")).hasToString("7/3");
  }

  /** An experiment that draws from a line of others. */
  record Deep(@Range(min = 0, max = 200) int depth) implements Model<Integer> {
    record Level(int below) implements Experiment<Integer> {
      @Override
      public Integer run(Play play) {
        return below == 0 ? 0 : 1 + play.draw(new Level(below - 1));
      }
    }

    @Override
    public Integer start(Play play) {
      return play.end(play.draw(new Level(depth)));
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end();
    }
  }

  @Test
  void theLimitOnNestingDoesNotDependOnEarlierInputs() {
    TrueOdds deep = TrueOdds.model(Deep.class);
    assertThat(deep.solve("99")).hasToString("99");
    assertThatThrownBy(() -> deep.solve("100")).hasMessageContaining("more than 100 deep");
  }

  // The best of two dice of n sides has the mean (n + 1)(4n - 1) / 6n.
  @Test
  void oddsCarryOverOnlyBetweenEqualExperiments() {
    TrueOdds best = TrueOdds.model(Best.class);
    for (int sides : new int[] {6, 4, 6, 9, 4}) {
      for (String captured : List.of(" false", " true")) {
        assertThat(best.solve(sides + captured).fraction())
            .as(sides + captured)
            .isEqualTo(BigFraction.of((sides + 1) * (4 * sides - 1), 6 * sides));
      }
    }
  }

  @Test
  void aJudgementGivesTheWorstErrorOfItsCases() {
    Judgement judgement =
        TrueOdds.model(Best.class)
            .judge(
                input -> {
                  int sides = input.integer("sides");
                  return sides == 1 ? 1 + 0x1p-30 : (sides + 1) * (4 * sides - 1) / (6.0 * sides);
                });
    assertThat(judgement.accepted()).isTrue();
    assertThat(judgement.worstError().fraction()).isEqualTo(BigFraction.of(1, 1 << 30));
  }

  /** Its step lasts through the exploration, which runs it twice, and fails after that. */
  record Tiring(@Range(min = 1, max = 9) int prize) implements Model<Integer> {
    static final AtomicInteger RUNS = new AtomicInteger();

    @Override
    public Integer start(Play play) {
      return prize;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(state / (RUNS.incrementAndGet() > 2 ? 0 : 1));
    }

    @Override
    public Tiring rules() {
      return new Tiring(1);
    }
  }

  @Test
  void aStepThatFailsOnlyInTheDirectCheckIsStillTheModelsMistake() {
    Tiring.RUNS.set(0);
    assertThatThrownBy(() -> TrueOdds.model(Tiring.class).solve("5"))
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith("in state 5: ");
  }
}
