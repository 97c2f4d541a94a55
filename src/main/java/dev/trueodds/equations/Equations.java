package dev.trueodds.equations;

import dev.trueodds.support.IntList;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * An immutable sparse system with one equation a node. Node {@code v} owns the edges from {@code
 * first(v)} up to {@code end(v)}. Weights, constants and exits are ids in {@link #coefficients}.
 *
 * <ul>
 *   <li>A sum is {@code x = constant + sum of weight * x[target]}, over distinct targets.
 *   <li>A decision is the greatest or least {@code x[target]}. Its weights are 1, its constant 0.
 * </ul>
 */
public abstract sealed class Equations permits GameSystem, LinearSystem {
  public static final byte MAX = 1;
  public static final byte MIN = 2;
  public static final byte GAINS = 4;
  public static final byte LOSES = 8;

  private final Coefficients coefficients;

  private final Nodes nodes;
  private final int[] first;
  private final int[] end;
  private final int[] target;
  private final int[] weight;

  Equations(Coefficients coefficients, Nodes nodes, int[] target, int[] weight) {
    this.coefficients = coefficients;
    this.nodes = nodes;
    this.first = nodes.first;
    this.end = nodes.end;
    this.target = target;
    this.weight = weight;
  }

  /** A system of this kind with other rows. */
  abstract Equations with(Nodes nodes, int[] target, int[] weight);

  /** The columns that have one entry a node. They may be longer than {@code size}. */
  static final class Nodes {
    int size;
    byte[] flags;
    int[] first;
    int[] end;
    int[] constant;
    int[] exit;

    Nodes(int capacity) {
      flags = new byte[capacity];
      first = new int[capacity];
      end = new int[capacity];
      constant = new int[capacity];
      exit = new int[capacity];
    }

    Nodes copy(int capacity) {
      Nodes copy = new Nodes(0);
      copy.size = size;
      copy.flags = Arrays.copyOf(flags, capacity);
      copy.first = Arrays.copyOf(first, capacity);
      copy.end = Arrays.copyOf(end, capacity);
      copy.constant = Arrays.copyOf(constant, capacity);
      copy.exit = Arrays.copyOf(exit, capacity);
      return copy;
    }
  }

  public int size() {
    return nodes.size;
  }

  public Coefficients coefficients() {
    return coefficients;
  }

  /** Whether play that never ends is worth Infinity, rather than the rewards it collects. */
  public abstract boolean endlessIsInfinite();

  public int first(int node) {
    return first[node];
  }

  public int end(int node) {
    return end[node];
  }

  public int target(int edge) {
    return target[edge];
  }

  public int weight(int edge) {
    return weight[edge];
  }

  public int constant(int node) {
    return nodes.constant[node];
  }

  public int exit(int node) {
    return nodes.exit[node];
  }

  /** Whether the game can end at this node. */
  public boolean ends(int node) {
    return nodes.exit[node] != Coefficients.ZERO;
  }

  public boolean isDecision(int node) {
    return (nodes.flags[node] & (MAX | MIN)) != 0;
  }

  public boolean isDecisionOf(int node, Player player) {
    return (nodes.flags[node] & (player == Player.MAX ? MAX : MIN)) != 0;
  }

  /** Who takes the decision at this node. */
  public Player player(int node) {
    return (nodes.flags[node] & MAX) != 0 ? Player.MAX : Player.MIN;
  }

  /** Whether some branch of this node pays a reward of the sign that the player likes. */
  public boolean pays(int node, Player player) {
    return (nodes.flags[node] & (player == Player.MAX ? GAINS : LOSES)) != 0;
  }

  public byte flags(int node) {
    return nodes.flags[node];
  }

  public boolean hasDecisions() {
    for (int node = 0; node < size(); node++) {
      if (isDecision(node)) {
        return true;
      }
    }
    return false;
  }

  /** The linear system in which decision {@code v} always takes the edge {@code policy[v]}. */
  public Equations under(int[] policy) {
    Nodes fixed = nodes.copy(size());
    for (int node = 0; node < size(); node++) {
      if (isDecision(node)) {
        fixed.flags[node] = 0;
        fixed.first[node] = policy[node];
        fixed.end[node] = policy[node] + 1;
      }
    }
    return with(fixed, target, weight);
  }

  /**
   * The system in which each decision has only the listed targets, in that order. Each list is a
   * non-empty selection of the decision's own targets; a decision left with one becomes linear.
   */
  public Equations withOptions(IntFunction<IntList> options) {
    Nodes narrowed = nodes.copy(size());
    int[] targets = target.clone();
    for (int node = 0; node < size(); node++) {
      if (isDecision(node)) {
        IntList kept = options.apply(node);
        for (int i = 0; i < kept.size(); i++) {
          targets[first[node] + i] = kept.get(i);
        }
        narrowed.end[node] = first[node] + kept.size();
        if (kept.size() == 1) {
          narrowed.flags[node] = 0;
        }
      }
    }
    return with(narrowed, targets, weight);
  }

  /** The same game with other rewards, given by their ids. */
  public Equations paying(IntUnaryOperator constant, boolean infinite) {
    Nodes changed = nodes.copy(size());
    for (int node = 0; node < size(); node++) {
      changed.constant[node] = constant.applyAsInt(node);
      int sign = coefficients.signum(changed.constant[node]);
      changed.flags[node] =
          (byte) ((changed.flags[node] & (MAX | MIN)) | (sign > 0 ? GAINS : sign < 0 ? LOSES : 0));
    }
    return new GameSystem(coefficients, infinite, changed, target, weight);
  }

  /** The system in which the game ends at the chosen nodes, once they have paid. */
  public Equations endingAt(IntPredicate chosen) {
    Nodes changed = nodes.copy(size());
    for (int node = 0; node < size(); node++) {
      if (chosen.test(node)) {
        changed.flags[node] &= (byte) ~(MAX | MIN);
        changed.end[node] = changed.first[node];
        changed.exit[node] = Coefficients.ONE;
      }
    }
    return with(changed, target, weight);
  }

  /** The first edge from the node to the given target; its first edge if there is none. */
  public int edgeTo(int node, int successor) {
    for (int edge = first[node]; edge < end[node]; edge++) {
      if (target[edge] == successor) {
        return edge;
      }
    }
    return first[node];
  }
}
