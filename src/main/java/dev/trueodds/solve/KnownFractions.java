package dev.trueodds.solve;

import dev.trueodds.number.Exact;
import dev.trueodds.solve.exact.TooLongException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The exact values of a {@link Game} that have been asked for. One root of a game may reach far
 * less than all do, so the first few are solved alone. Those of a linear system reach the same.
 */
final class KnownFractions {
  private static final int SOLVED_ALONE = 2;

  private final Game game;
  private final int[] roots;
  private final Map<Integer, Exact> known = new HashMap<>();
  private boolean rootsAreLong;

  KnownFractions(Game game, int[] roots) {
    this.game = game;
    this.roots = roots;
  }

  boolean has(int node) {
    return known.containsKey(node);
  }

  Exact get(int node) {
    if (!has(node) && (known.size() >= SOLVED_ALONE || !isCheaperAlone(node))) {
      keep(roots, game.solve(roots));
    }
    return known.computeIfAbsent(node, alone -> game.solve(new int[] {alone}).values().get(0));
  }

  private boolean isCheaperAlone(int node) {
    return game.averages() && !game.prefersExact(node);
  }

  /** The value, unless the fractions on the way to it pass about so many bits. */
  Optional<Exact> ifShort(int node, long maxBits) {
    if (!has(node) && !rootsAreLong) {
      rootsAreLong = !keepIfShort(roots, maxBits);
    }
    if (!has(node) && roots.length > 1 && game.averages()) {
      keepIfShort(new int[] {node}, maxBits);
    }
    return Optional.ofNullable(known.get(node));
  }

  private boolean keepIfShort(int[] nodes, long maxBits) {
    try {
      keep(nodes, game.solve(nodes, maxBits));
      return true;
    } catch (TooLongException e) {
      return false;
    }
  }

  void keep(int[] nodes, Solution solution) {
    for (int i = 0; i < nodes.length; i++) {
      known.put(nodes[i], solution.values().get(i));
    }
  }
}
