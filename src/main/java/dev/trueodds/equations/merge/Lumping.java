package dev.trueodds.equations.merge;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.support.Progress;
import java.util.Arrays;
import java.util.Optional;

/**
 * Merges nodes that no play can tell apart: those of one kind, with one reward and one chance to
 * end, that reach each merged class with equal chances or offer the same classes. Every value stays
 * as it is. The classes are guessed by hashing, and only {@link #isExact} has to be right.
 */
public final class Lumping {
  /** Smaller cycles are solved in less time than looking for their symmetry takes. */
  private static final int FEWEST_EDGES = 4_000;

  /** Enclosures prune a game with fewer hubs than this share of its nodes, and leave little. */
  private static final int HUB_SHARE = 16;

  private final Equations equations;

  private final int[] classOf;

  /** For each class, its first node. */
  private final int[] leaders;

  private Lumping(Equations equations, int[] classOf) {
    this.equations = equations;
    this.classOf = classOf;
    leaders = new int[Arrays.stream(classOf).max().orElse(-1) + 1];
    for (int node = classOf.length - 1; node >= 0; node--) {
      leaders[classOf[node]] = node;
    }
  }

  /** Whether there is a cycle so large and tangled that merging could repay its search. */
  public static boolean mayPay(Components components) {
    Equations equations = components.equations();
    for (int c = components.nextTangle(0);
        c >= 0 && !equations.coefficients().hasRepeats();
        c = components.nextTangle(c + 1)) {
      int edges = 0;
      for (int at = components.from(c); at < components.to(c); at++) {
        edges += equations.end(components.member(at)) - equations.first(components.member(at));
      }
      int fewHubs = components.kind(c) == Components.Kind.GAME ? components.size(c) / HUB_SHARE : 0;
      if (edges >= FEWEST_EDGES && components.hubs(c).cardinality() > Math.max(1, fewHubs)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A system with the same values at its starts. There is none if under half the nodes would go.
   */
  public static Optional<Explored> of(Explored explored, Progress progress) {
    return new Refinement(explored.equations())
        .classes(progress)
        .flatMap(classes -> merged(explored, classes));
  }

  /**
   * Returns nothing unless each node is truly like the first of its class. The classes count from
   * 0.
   */
  static Optional<Explored> merged(Explored explored, int[] classOf) {
    Lumping lumping = new Lumping(explored.equations(), classOf);
    Equations merged = lumping.merge();
    return !lumping.isExact(merged)
        ? Optional.empty()
        : Optional.of(
            explored.merged(merged, node -> classOf[node], node -> lumping.leaders[node]));
  }

  private Equations merge() {
    EquationsBuilder rows =
        new EquationsBuilder(equations.coefficients(), leaders.length, leaders.length);
    rows.newNodes(leaders.length);
    for (int node = 0; node < leaders.length; node++) {
      rows.copyMerging(node, equations, leaders[node], classOf);
    }
    return rows.buildLike(equations);
  }

  private boolean isExact(Equations merged) {
    // By class: the chance that one node moves to its class. ZERO between nodes.
    int[] chance = new int[leaders.length];
    for (int node = 0; node < classOf.length; node++) {
      int own = classOf[node];
      int classes = addChances(node, chance);
      if (equations.flags(node) != merged.flags(own)
          || equations.constant(node) != merged.constant(own)
          || equations.exit(node) != merged.exit(own)
          || classes != merged.end(own) - merged.first(own)) {
        return false;
      }
      for (int edge = merged.first(own); edge < merged.end(own); edge++) {
        if (chance[merged.target(edge)] != merged.weight(edge)) {
          return false;
        }
        chance[merged.target(edge)] = Coefficients.ZERO;
      }
    }
    return true;
  }

  /** Returns how many classes the node reaches. */
  private int addChances(int node, int[] chance) {
    int classes = 0;
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      int target = classOf[equations.target(edge)];
      classes += chance[target] == Coefficients.ZERO ? 1 : 0;
      chance[target] =
          equations.isDecision(node)
              ? Coefficients.ONE
              : equations.coefficients().plus(chance[target], equations.weight(edge));
    }
    return classes;
  }
}
