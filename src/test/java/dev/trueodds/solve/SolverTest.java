package dev.trueodds.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.arith.Rational;
import dev.trueodds.explore.RecordProblem;
import dev.trueodds.graph.Budget;
import dev.trueodds.graph.Progress;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.problem.Input;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SolverTest {
  /** Keep a roll of a die, or pay 1 and roll again. */
  record Reroll(@Range(min = 1, max = 30) int sides, @Range(min = 0, max = 9) int bonus)
      implements Model<String> {
    @Override
    public String start(Play play) {
      play.reward(bonus);
      return "rolling";
    }

    @Override
    public String step(String state, Play play) {
      int die = play.roll(sides);
      if (play.maximize("keep", "again").equals("keep")) {
        return play.end(die);
      }
      play.reward(-1);
      return state;
    }

    @Override
    public Reroll rules() {
      return new Reroll(sides, 0);
    }
  }

  private static final Solver SOLVER =
      new Solver(RecordProblem.of("reroll", Reroll.class), Budget.DEFAULT);

  private static Input input(String text) {
    return SOLVER.problem().signature().parse(text);
  }

  // With 3 sides, keeping everything is worth 2, so a 1 is as good as rolling again.
  @Test
  void aPolicyHasItsTiesAndMargins() {
    PolicyTable table = PolicyTable.of(SOLVER, input("3 0"), Method.TUNED);
    assertThat(table.answer().value()).isEqualTo(Rational.of(2));
    assertThat(table.rows())
        .map(
            row ->
                row.state()
                    + ": "
                    + row.value()
                    + ", "
                    + row.ties().size()
                    + " tie, margin "
                    + row.margin())
        .containsExactly(
            "rolling after 1: 1, 1 tie, margin null",
            "rolling after 2: 2, 0 tie, margin 1",
            "rolling after 3: 3, 0 tie, margin 2");
    // With 6 sides, keeping 3 and more gives v = (18 + 2 (v - 1)) / 6 = 4.
    assertThat(PolicyTable.of(SOLVER, input("6 0"), Method.PLAIN).rows())
        .filteredOn(row -> row.ties().isEmpty())
        .map(PolicyTable.Row::best)
        .containsExactly("again", "again", "keep", "keep", "keep");
  }

  @Test
  void anExplanationIsCutToLength() {
    assertThat(Explanation.of(SOLVER, input("2 5"), Method.TUNED).unknowns())
        .map(unknown -> unknown.letter() + " = " + unknown.equation() + " = " + unknown.value())
        .containsExactly(
            "A = 5 + B = 13/2",
            "B = 1/2 C + 1/2 D = 3/2",
            "C = max(keep: 1, again: E) = 1",
            "D = max(keep: 2, again: F) = 2",
            "E = -1 + B = 1/2",
            "F = -1 + B = 1/2");
    Explanation wide = Explanation.of(SOLVER, input("30 0"), Method.TUNED);
    assertThat(wide.unknowns().get(0).equation()).endsWith("1/30 I + (22 more)");
    assertThat(wide.omitted()).isEqualTo(1 + 30 + 30 - 12);
  }

  @Test
  void answersKeepTheirOrderAcrossFamilies() {
    List<Input> inputs =
        Stream.of("6 0", "3 1", "6 2", "1 0", "3 0").map(SolverTest::input).toList();
    assertThat(SOLVER.exact(inputs, Method.TUNED))
        .map(answer -> answer.value().toString())
        .containsExactly("4", "3", "6", "1", "2");
    assertThat(SOLVER.fast(inputs)).isEqualTo(inputs.stream().map(SOLVER::fast).toList());
    assertThat(SOLVER.fast(inputs.get(2))).isBetween(6 - 1e-14, 6 + 1e-14);
  }

  @Test
  void boundsTakeAnExtraPlaceOnlyWhenTheyMust() {
    assertThat(Bounds.of(SOLVER.explore(input("6 0")), 3, Progress.NONE))
        .containsExactly(new Bounds("3.9999", "4.0001"));
    // With 4 sides, keeping 2 and more gives v = (9 + v - 1) / 4 = 8/3.
    assertThat(Bounds.of(SOLVER.explore(input("4 0")), 40, Progress.NONE))
        .containsExactly(new Bounds("2." + "6".repeat(40), "2." + "6".repeat(39) + "7"));
  }

  @Test
  void residuesAndTheEarliestFailure() {
    assertThat(Residue.of(Rational.of(-1, 3), BigInteger.valueOf(7))).isEqualTo("2");
    assertThatThrownBy(
            () ->
                Parallel.map(
                    50, i -> i < 7 ? "fine" : Residue.of(Rational.of(1, i), BigInteger.valueOf(i))))
        .hasMessageStartingWith("--mod 7 ");
  }
}
