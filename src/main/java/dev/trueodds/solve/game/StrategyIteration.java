package dev.trueodds.solve.game;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Player;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds an optimal policy for a part of a {@link FiniteGame}. The maximiser improves only against
 * the minimiser's best reply; improving both at once can cycle. With exact valuations each round is
 * a strict gain, so it ends, and its last round is the proof of optimality in
 * docs/internals/solving.md.
 */
public final class StrategyIteration {
  private final Equations equations;
  private final int[] policy;

  // Both are found when first needed: the graph, and whether play can stay in it for ever.
  private @Nullable Attractor attractor;
  private boolean mayStay;

  /** Starts from the given edges, and changes the array as it goes. */
  public StrategyIteration(Equations equations, int[] policy) {
    this.equations = equations;
    this.policy = policy;
  }

  /** The policy that takes every first option. */
  public static int[] firstOptions(Equations equations) {
    int[] policy = new int[equations.size()];
    for (int node = 0; node < policy.length; node++) {
      policy[node] = equations.first(node);
    }
    return policy;
  }

  /**
   * Returns the values under the final policy.
   *
   * @param evaluate solves a linear system, in which a class that play never leaves is worth 0
   * @param maxRounds a cap for inexact arithmetic, in which the search need not end
   */
  public <V extends Valuation> V run(Function<Components, V> evaluate, long maxRounds) {
    for (long round = 1; ; round++) {
      V values = evaluate.apply(finiteSystem());
      if (round >= maxRounds || !(improve(Player.MIN, values) || improve(Player.MAX, values))) {
        return values;
      }
    }
  }

  /** A player who has walked into an infinite loss goes back to the safe options. */
  private Components finiteSystem() {
    for (int resets = 0; resets <= 2; resets++) {
      Components linear = Components.of(equations.under(policy));
      Player loser = loser(linear);
      if (loser == null) {
        return linear;
      }
      for (int node = 0; node < policy.length; node++) {
        if (equations.isDecisionOf(node, loser)) {
          policy[node] = equations.first(node);
        }
      }
    }
    throw new IllegalStateException("the safe options have an infinite value");
  }

  private static @Nullable Player loser(Components components) {
    Equations linear = components.equations();
    for (int c = components.nextCycle(0); c >= 0; c = components.nextCycle(c + 1)) {
      if (components.isClosed(c)) {
        for (int node : components.members(c)) {
          if (linear.endlessIsInfinite() || linear.pays(node, Player.MAX)) {
            return Player.MIN;
          }
          if (linear.pays(node, Player.MIN)) {
            return Player.MAX;
          }
        }
      }
    }
    return null;
  }

  private boolean improve(Player player, Valuation values) {
    boolean changed = false;
    boolean decides = false;
    boolean mayGainByStaying = false;
    for (int node = 0; node < policy.length; node++) {
      if (equations.isDecisionOf(node, player)) {
        int before = policy[node];
        for (int edge = equations.first(node); edge < equations.end(node); edge++) {
          if (edge != before
              && player.sign()
                      * values.compare(equations.target(edge), equations.target(policy[node]))
                  > 0) {
            policy[node] = edge;
          }
        }
        changed |= policy[node] != before;
        decides = true;
      }
      mayGainByStaying = mayGainByStaying || !isContent(node, player, values);
    }
    if (changed || !decides || !mayGainByStaying) {
      return changed;
    }
    if (attractor == null) {
      attractor = new Attractor(equations);
      mayStay = !attractor.endless().isEmpty();
    }
    return mayStay && stayForEver(attractor, player, values);
  }

  /** Whether play cannot stay at the node, or the player would gain nothing if it did. */
  private boolean isContent(int node, Player player, Valuation values) {
    return equations.ends(node)
        || player.sign() * (equations.endlessIsInfinite() ? -1 : values.signum(node)) >= 0;
  }

  /**
   * No single option is better, but the player may still gain by never ending the game. Finds where
   * staying beats the value and the player can force it with options that tie, and switches there.
   */
  private boolean stayForEver(Attractor graph, Player player, Valuation values) {
    BitSet tied = new BitSet();
    for (int node = 0; node < policy.length; node++) {
      if (equations.isDecision(node)) {
        // The minimiser replies to a fixed policy; the maximiser must reckon with every reply.
        boolean free = player == Player.MAX || equations.player(node) == Player.MIN;
        for (int edge = equations.first(node); edge < equations.end(node); edge++) {
          tied.set(
              edge,
              edge == policy[node] || (free && values.compare(equations.target(edge), node) == 0));
        }
      }
    }
    BitSet all = graph.nodes(node -> true);
    BitSet content = graph.nodes(node -> isContent(node, player, values));
    int[] escapes = policy.clone();
    BitSet trap =
        Attractor.without(all, graph.of(content, all, player.opponent(), tied::get, escapes));
    if (graph.stayWithin(trap, player, tied::get, policy)) {
      return true;
    }
    if (player == Player.MAX && trap.isEmpty()) {
      // The minimiser's escapes tie with its replies, and are optimal against every policy.
      System.arraycopy(escapes, 0, policy, 0, policy.length);
    }
    return false;
  }
}
