package dev.trueodds.ask;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.TrueOdds;
import dev.trueodds.equations.Budget;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A small chain that rolls one die a step and starts in its last state, solved by dense algebra.
 */
record DenseChain(int size, int sides, BiFunction<Integer, Integer, Move> moves) {
  private static final int END = -1;

  /** A target of -1 ends the play, and one of -2 discards it. */
  record Move(int target, int reward) {}

  /** Gauss and Jordan. The last column is the right side; an unknown that is free is left 0. */
  private static BigFraction[] solved(BigFraction[][] rows) {
    int unknowns = rows[0].length - 1;
    int[] pivots = new int[unknowns];
    Arrays.fill(pivots, -1);
    for (int row = 0; row < rows.length; row++) {
      BigFraction[] pivot = rows[row];
      int column =
          IntStream.range(0, unknowns).filter(i -> pivot[i].signum() != 0).findFirst().orElse(-1);
      if (column >= 0) {
        pivots[column] = row;
        for (int other = 0; other < rows.length; other++) {
          BigFraction factor = rows[other][column].divide(pivot[column]);
          for (int i = 0; i <= unknowns && other != row; i++) {
            rows[other][i] = rows[other][i].subtract(factor.multiply(pivot[i]));
          }
        }
      }
    }
    return IntStream.range(0, unknowns)
        .mapToObj(
            i ->
                pivots[i] < 0
                    ? BigFraction.ZERO
                    : rows[pivots[i]][unknowns].divide(rows[pivots[i]][i]))
        .toArray(BigFraction[]::new);
  }

  private static BigFraction[][] identity(int size) {
    BigFraction[][] rows = new BigFraction[size][size + 1];
    for (int i = 0; i < size; i++) {
      Arrays.fill(rows[i], BigFraction.ZERO);
      rows[i][i] = BigFraction.ONE;
    }
    return rows;
  }

  private void add(BigFraction[] row, int column, long times) {
    row[column] = row[column].add(BigFraction.of(times, sides));
  }

  /**
   * E[total^k; the play is kept] at k * size + state, for k = 0, 1 and 2, by the binomial theorem.
   */
  private List<BigFraction> moments() {
    BigFraction[][] rows = identity(3 * size);
    for (int state = 0; state < size; state++) {
      for (int side = 1; side <= sides; side++) {
        Move move = moves.apply(state, side);
        long r = move.reward();
        long[][] terms = {{1}, {r, 1}, {r * r, 2 * r, 1}};
        for (int k = 0; k < 3; k++) {
          add(rows[k * size + state], 3 * size, move.target() == END ? terms[k][0] : 0);
          for (int j = 0; j <= k && move.target() >= 0; j++) {
            add(rows[k * size + state], j * size + move.target(), -terms[k][j]);
          }
        }
      }
    }
    return List.of(solved(rows));
  }

  /** From each state, if no play is discarded. */
  List<BigFraction> means() {
    return moments().subList(size, 2 * size);
  }

  /** The gain g is fixed by g = P g and g + h = r + P h, whatever the classes and periods. */
  BigFraction longRun(int start) {
    BigFraction[][] rows = identity(2 * size);
    for (int state = 0; state < size; state++) {
      rows[size + state][state] = BigFraction.ONE;
      for (int side = 1; side <= sides; side++) {
        Move move = moves.apply(state, side);
        add(rows[state], move.target(), -1);
        add(rows[size + state], size + move.target(), -1);
        add(rows[size + state], 2 * size, move.reward());
      }
    }
    return solved(rows)[start];
  }

  /** Every reward must be positive. */
  private void enumerate(
      int state, int total, int most, BigFraction chance, Map<Integer, BigFraction> totals) {
    if (state == END && total <= most) {
      totals.merge(total, chance, BigFraction::add);
    }
    for (int side = 1; side <= sides && state >= 0 && total < most; side++) {
      Move move = moves.apply(state, side);
      enumerate(move.target(), total + move.reward(), most, chance.divide(sides), totals);
    }
  }

  /**
   * Asserts that a model's mean, variance, distribution up to a total, and quantiles are this
   * chain's.
   */
  void holdQuestions(TrueOdds model, Problem problem, String optimize, String input, int most) {
    List<BigFraction> moments = moments();
    BigFraction kept = moments.get(size - 1);
    BigFraction mean = moments.get(2 * size - 1).divide(kept);
    assertThat(model.solve(input).fraction()).as(input).isEqualByComparingTo(mean);
    assertThat(model.variance().solve(input).fraction())
        .as(input)
        .isEqualByComparingTo(moments.get(3 * size - 1).divide(kept).subtract(mean.pow(2)));

    Map<Integer, BigFraction> totals = new TreeMap<>();
    enumerate(size - 1, 0, most, kept.reciprocal(), totals);
    Distribution listed =
        new Solver(
                optimize == null ? problem : NamedRewards.of(problem).optimizing(optimize),
                Budget.DEFAULT)
            .distribution(problem.signature().parse(input), Rational.of(most), Method.TUNED);
    assertThat(
            listed.outcomes().stream()
                .collect(
                    Collectors.toMap(
                        outcome -> outcome.value().intValue(),
                        outcome -> BigFraction.parse(outcome.probability().exact().toString()))))
        .as(input)
        .isEqualTo(totals);

    BigFraction share = BigFraction.ZERO;
    for (Map.Entry<Integer, BigFraction> total : totals.entrySet()) {
      share = share.add(total.getValue());
      assertThat(model.quantile(share.toString().replace(" ", "")).solve(input).fraction())
          .as(input)
          .isEqualTo(BigFraction.of(total.getKey()));
    }
  }
}
