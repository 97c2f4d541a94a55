package dev.trueodds.solve.game;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Names;
import dev.trueodds.equations.Player;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Infinity;
import dev.trueodds.support.Control;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A system with its infinite values taken out. From a finite node only finite nodes can be reached,
 * and each decision's first option is safe: with those, a player is never paid against without end.
 */
public final class FiniteGame {
  private final Components components;
  private final BitSet positive;
  private final BitSet negative;

  private FiniteGame(Components components, BitSet positive, BitSet negative) {
    this.components = components;
    this.positive = positive;
    this.negative = negative;
  }

  /** Refuses, by name, a system in which some expectation is undefined. */
  public static FiniteGame of(Equations equations, int[] roots, Names names) {
    return of(Components.of(equations, roots), roots, names);
  }

  /** As above, given the components that the roots reach. */
  public static FiniteGame of(Components components, int[] roots, Names names) {
    FiniteGame unchanged = new FiniteGame(components, new BitSet(), new BitSet());
    if (!mayPayForEver(components)) {
      return unchanged;
    }
    // After pruning, the roots may reach very little of a large system.
    Equations equations =
        components.reached() < components.equations().size() / 4
            ? components.equations().endingAt(node -> !components.reaches(node))
            : components.equations();
    Attractor attractor = new Attractor(equations);
    BitSet endless = attractor.endless();
    boolean all = equations.endlessIsInfinite();
    BitSet gaining =
        attractor.nodes(node -> endless.get(node) && (all || equations.pays(node, Player.MAX)));
    BitSet losing = attractor.nodes(node -> endless.get(node) && equations.pays(node, Player.MIN));
    if (gaining.isEmpty() && losing.isEmpty()) {
      return unchanged;
    }
    refuseLoop(
        equations,
        names,
        all
            ? "with negative rewards, while endless play is worth Infinity"
            : "with rewards of both signs",
        loop -> meets(loop, gaining) && meets(loop, losing));
    Unbounded up = new Unbounded(equations, attractor, Player.MAX, gaining);
    Unbounded down = new Unbounded(equations, attractor, Player.MIN, all ? new BitSet() : losing);
    if (up.nodes.intersects(down.nodes)) {
      int node = attractor.nodes(each -> up.nodes.get(each) && down.nodes.get(each)).nextSetBit(0);
      throw new RefusedException(
          "the expectation is undefined: from "
              + names.name(node)
              + " play can gain without end and can lose without end. Path: "
              + names.path(node));
    }
    Equations finite = equations.withOptions(node -> options(equations, node, up, down));
    int[] finiteRoots =
        Arrays.stream(roots).filter(root -> !up.nodes.get(root) && !down.nodes.get(root)).toArray();
    return new FiniteGame(Components.of(finite, finiteRoots), up.nodes, down.nodes);
  }

  /** Play can stay only in a closed cycle or by choice, and only at nodes where it cannot end. */
  private static boolean mayPayForEver(Components components) {
    Equations equations = components.equations();
    for (int c = components.nextTangle(0); c >= 0; c = components.nextTangle(c + 1)) {
      for (int at =
              components.kind(c) == Components.Kind.CYCLE ? components.to(c) : components.from(c);
          at < components.to(c);
          at++) {
        int node = components.member(at);
        if (!equations.ends(node)
            && (equations.endlessIsInfinite()
                || equations.pays(node, Player.MAX)
                || equations.pays(node, Player.MIN))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean meets(int[] nodes, BitSet set) {
    return Arrays.stream(nodes).anyMatch(set::get);
  }

  private static void refuseLoop(
      Equations equations, Names names, String kind, Predicate<int[]> test) {
    int node = Loops.find(equations, test);
    if (node >= 0) {
      throw new Refusal(
          "the expectation is undefined: play can loop for ever through "
              + names.name(node)
              + " "
              + kind,
          Remedy.of(" (for the average of a step, use ", Control.LONG_RUN, ")"),
          ". Path: " + names.path(node));
    }
  }

  /** A finite decision keeps its finite options, the safe one first. An infinite one keeps one. */
  private static IntList options(Equations equations, int node, Unbounded up, Unbounded down) {
    IntList options = new IntList();
    if (up.nodes.get(node) || down.nodes.get(node)) {
      options.add(equations.target((up.nodes.get(node) ? up : down).strategy[node]));
      return options;
    }
    Unbounded threat = equations.player(node) == Player.MAX ? down : up;
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      int target = equations.target(edge);
      if (!up.nodes.get(target) && !down.nodes.get(target)) {
        options.add(target);
        if (edge == threat.strategy[node]) {
          options.set(options.size() - 1, options.get(0));
          options.set(0, target);
        }
      }
    }
    return options;
  }

  public Equations equations() {
    return components.equations();
  }

  /** The components that the finite roots reach. */
  public Components components() {
    return components;
  }

  /** The node's value if it is infinite. */
  public @Nullable Infinity infinity(int node) {
    return positive.get(node) ? Infinity.POSITIVE : negative.get(node) ? Infinity.NEGATIVE : null;
  }

  /** Those of the nodes whose value is finite. */
  public int[] finite(int[] nodes) {
    return positive.isEmpty() && negative.isEmpty()
        ? nodes
        : Arrays.stream(nodes).filter(node -> infinity(node) == null).toArray();
  }
}
