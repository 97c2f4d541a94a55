package dev.trueodds.solve;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.number.Exact;
import dev.trueodds.solve.game.StrategyIteration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A proven optimal policy, with as little exact work as it takes. Enclosures decide where they can,
 * and only the options that they leave are solved exactly. Of options that tie, the first listed is
 * taken, unless play would then go round for ever and lose its value.
 */
public final class BestPlay {
  private final Equations pruned;
  private final int[] policy;

  /** The roots must be finite. */
  public BestPlay(Game game, int[] roots) {
    Components open =
        Pruned.of(game.components(), game.enclosures(), roots, game.explored().names()).components;
    pruned = open.equations();
    policy = StrategyIteration.firstOptions(pruned);
    int[] undecided =
        IntStream.range(0, open.reached()).map(open::member).filter(pruned::isDecision).toArray();
    if (undecided.length > 0) {
      settle(game, undecided);
    }
  }

  private void settle(Game game, int[] undecided) {
    int[] wanted =
        Arrays.stream(undecided)
            .flatMap(
                node ->
                    IntStream.concat(
                        IntStream.of(node),
                        IntStream.range(pruned.first(node), pruned.end(node)).map(pruned::target)))
            .sorted()
            .distinct()
            .toArray();
    Solution solution = game.solve(wanted);
    IntFunction<@Nullable Exact> value =
        node ->
            Arrays.binarySearch(wanted, node) < 0
                ? null
                : solution.values().get(Arrays.binarySearch(wanted, node));
    Equations listed = game.explored().equations();
    BitSet changed = new BitSet();
    for (int node : undecided) {
      int choice = solution.choice(node);
      for (int edge = listed.end(node) - 1; edge >= listed.first(node); edge--) {
        int option = listed.target(edge);
        boolean offered = pruned.target(pruned.edgeTo(node, option)) == option;
        choice =
            offered && Objects.equals(value.apply(option), value.apply(node)) ? option : choice;
      }
      policy[node] = pruned.edgeTo(node, choice);
      changed.set(node, choice != solution.choice(node));
    }
    // A closed class of ties pays nothing, so it keeps the value only where that is 0.
    for (boolean again = !changed.isEmpty(); again; ) {
      again = false;
      Components classes = Components.of(linear(), undecided);
      for (int c = 0; c < classes.count(); c++) {
        for (int node : classes.isClosed(c) ? classes.members(c) : new int[0]) {
          if (changed.get(node)
              && (pruned.endlessIsInfinite() || requireNonNull(value.apply(node)).signum() != 0)) {
            policy[node] = pruned.edgeTo(node, solution.choice(node));
            changed.clear(node);
            again = true;
          }
        }
      }
    }
  }

  /** The system under the policy. It holds for the nodes that the roots then reach. */
  public Equations linear() {
    return pruned.under(policy);
  }
}
