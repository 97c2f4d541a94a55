package dev.trueodds.ask;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.model.RefusedException;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The variance, from one system that holds the mean E and the mean square M. A node that pays c and
 * then moves on has M = c (2 E - c) + the mean of its successors' M.
 */
public record Variance() implements Question {
  @Override
  public String label() {
    return "variance";
  }

  @Override
  public String describe() {
    return "the variance";
  }

  @Override
  public List<Value> values(Chain chain) {
    Equations play = chain.equations;
    int[] starts = chain.explored.starts();
    Game means = chain.game(play, starts);
    if (means.finiteRoots().length < starts.length) {
      throw new RefusedException("the mean is infinite, so there is no variance");
    }
    Coefficients numbers = play.coefficients();
    int minusOne = numbers.ratio(-1, 1);
    int size = play.size();
    EquationsBuilder rows = new EquationsBuilder(numbers);
    rows.newNodes(2 * size);
    for (int at = 0; at < means.components().reached(); at++) {
      int node = means.components().member(at);
      int paid = play.constant(node);
      rows.open();
      rows.reward(paid, Coefficients.ONE);
      rows.moveLike(play, node, 0);
      rows.close(node);
      rows.open();
      rows.moveLike(play, node, size);
      if (paid != Coefficients.ZERO) {
        // The weight 2c may be negative, so it stands in a node of its own, off any cycle.
        int term = rows.newNode();
        rows.move(term, Coefficients.ONE);
        rows.open();
        rows.reward(numbers.times(paid, paid), minusOne);
        rows.move(node, numbers.plus(paid, paid));
        rows.close(term);
      }
      rows.close(size + node);
    }
    int[] roots =
        IntStream.concat(Arrays.stream(starts), Arrays.stream(starts).map(start -> size + start))
            .toArray();
    Game both = chain.derived(rows.buildLinear(), roots);
    return Arrays.stream(starts)
        .mapToObj(start -> both.value(size + start).minusSquareOf(both.value(start)))
        .toList();
  }
}
