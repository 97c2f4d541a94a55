package dev.trueodds.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.ask.Explanation;
import dev.trueodds.ask.PolicyTable;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.Parallel;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    assertThat(Explanation.of(SOLVER, input("2 5"), Method.TUNED, false).unknowns())
        .map(unknown -> unknown.letter() + " = " + unknown.equation() + " = " + unknown.value())
        .containsExactly(
            "A = 5 + B = 13/2",
            "B = 1/2 C + 1/2 D = 3/2",
            "C = max(keep: 1, again: E) = 1",
            "D = max(keep: 2, again: F) = 2",
            "E = -1 + B = 1/2",
            "F = -1 + B = 1/2");
    Explanation wide = Explanation.of(SOLVER, input("30 0"), Method.TUNED, false);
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
    assertThat(Routes.bounds(SOLVER.explore(input("6 0")), 3))
        .containsExactly(new Bounds("4.000", "4.000"));
    // With 4 sides, keeping 2 and more gives v = (9 + v - 1) / 4 = 8/3.
    assertThat(Routes.bounds(SOLVER.explore(input("4 0")), 40))
        .containsExactly(new Bounds("2." + "6".repeat(40), "2." + "6".repeat(39) + "7"));
  }

  @Test
  void residuesAndTheEarliestFailure() {
    assertThat(Residue.of(Rational.of(-1, 3), BigInteger.valueOf(7)).value())
        .isEqualTo(Rational.of(2));
    assertThatThrownBy(
            () ->
                Parallel.map(
                    50, i -> i < 7 ? "fine" : Residue.of(Rational.of(1, i), BigInteger.valueOf(i))))
        .hasMessageStartingWith("7 (the modulus) ");
  }

  /** One choice among three prizes, with the second best listed last. */
  record Prizes(@Range(min = -1, max = 1) int sign) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      List<Integer> prizes = List.of(sign, 9 * sign, 7 * sign, 2 * sign);
      return play.end(sign > 0 ? play.maximize(prizes) : play.minimize(prizes));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "-1"})
  void aMarginIsToTheNextBestOption(String sign) {
    Solver solver = new Solver(RecordProblem.of("prizes", Prizes.class), Budget.DEFAULT);
    assertThat(
            PolicyTable.of(solver, solver.problem().signature().parse(sign), Method.TUNED).rows())
        .map(PolicyTable.Row::margin)
        .containsExactly(Rational.of(2));
  }

  @Test
  void anExplanationNamesTheNodesInsideAStep() {
    assertThat(Explanation.of(SOLVER, input("2 5"), Method.TUNED, false).unknowns())
        .map(Explanation.Unknown::name)
        .containsExactly(
            "start",
            "rolling",
            "rolling after 1",
            "rolling after 2",
            "rolling, once the choice is made",
            "rolling, once the choice is made");
  }

  /** A walk on a ring, from any place on it. */
  record Ring(@Range(min = 0, max = 9) int place) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return place;
    }

    @Override
    public Integer step(Integer at, Play play) {
      play.reward(at);
      return play.chance(1, 7) ? play.end() : Integer.valueOf((at + play.roll(3)) % 10);
    }

    @Override
    public Ring rules() {
      return new Ring(0);
    }
  }

  @Test
  void anInputGetsTheSameDoubleInAnyCompany() {
    Solver solver = new Solver(RecordProblem.of("ring", Ring.class), Budget.DEFAULT);
    List<Input> inputs = Domain.whole(solver.problem().signature()).legal(solver.problem()::admits);
    assertThat(solver.fast(inputs)).isEqualTo(inputs.stream().map(solver::fast).toList());
    assertThat(solver.exact(inputs, Method.TUNED))
        .hasSize(10)
        .isEqualTo(solver.exact(inputs, Method.PLAIN));
  }

  @Test
  @Timeout(60)
  void tasksRunSideBySideAndAreAllAwaited() {
    int cores = Runtime.getRuntime().availableProcessors();
    Phaser together = new Phaser(cores);
    Thread caller = Thread.currentThread();
    assertThat(
            Parallel.map(
                cores,
                i -> {
                  together.arriveAndAwaitAdvance();
                  // The caller's own task ends first, so it has to wait for the others.
                  while (!Thread.currentThread().equals(caller)
                      && caller.getState() != Thread.State.WAITING) {
                    Thread.onSpinWait();
                  }
                  return i;
                }))
        .isEqualTo(IntStream.range(0, cores).boxed().toList());
  }
}
