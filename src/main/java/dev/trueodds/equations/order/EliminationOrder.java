package dev.trueodds.equations.order;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.support.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An order in which to eliminate the members of a linear component so that rows stay short. It
 * affects only speed: any order gives the same solution.
 */
public final class EliminationOrder {
  /** With at most this many hubs last, no row is longer than that. */
  private static final int FEW_HUBS = 6;

  private final int[] nodes;
  private final double work;
  private final boolean endsInHub;

  EliminationOrder(int[] nodes, double work, boolean endsInHub) {
    this.nodes = nodes;
    this.work = work;
    this.endsInHub = endsInHub;
  }

  /** Orders a cyclic component. The search for an order gives up past {@code maxWork}. */
  public static EliminationOrder of(
      Components components, int component, Part.Cutter cutter, double maxWork) {
    int[] members = components.members(component);
    if (components.endsInHub(component)) {
      return new EliminationOrder(members, members.length, true);
    }
    Part part = cutter.cut(members);
    EliminationOrder local = hubsLast(part);
    if (local == null) {
      local = new Markowitz(part).order(maxWork);
    }
    for (int i = 0; i < members.length; i++) {
      members[i] = part.original(local.nodes[i]);
    }
    return new EliminationOrder(members, local.work, local.endsInHub);
  }

  /** Searches depth first from the busiest node. The targets of back edges cut every cycle. */
  private static @Nullable EliminationOrder hubsLast(Part part) {
    Equations equations = part.equations();
    int[] arrivals = new int[part.size()];
    int busiest = 0;
    int edges = equations.end(part.inner() - 1);
    for (int edge = 0; edge < edges; edge++) {
      int target = equations.target(edge);
      if (target < part.inner() && ++arrivals[target] > arrivals[busiest]) {
        busiest = target;
      }
    }
    Components search = Components.of(equations, new int[] {busiest});
    int[] order = search.members(search.count() - 1);
    BitSet hubs = new BitSet();
    for (int node : order) {
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (search.position(equations.target(edge)) > search.position(node)) {
          hubs.set(equations.target(edge));
        }
      }
    }
    if (hubs.cardinality() > FEW_HUBS) {
      return null;
    }
    IntList sorted = new IntList();
    for (int node : order) {
      if (!hubs.get(node)) {
        sorted.add(node);
      }
    }
    for (int hub = hubs.nextSetBit(0); hub >= 0; hub = hubs.nextSetBit(hub + 1)) {
      sorted.add(hub);
    }
    boolean single = hubs.cardinality() == 1 && search.endsInHub(search.count() - 1);
    return new EliminationOrder(sorted.toArray(), (double) edges * hubs.cardinality(), single);
  }

  /** The members, first to be eliminated first. The caller must not change the array. */
  public int[] nodes() {
    return nodes;
  }

  /** About how many multiplications the elimination takes; infinite if the search gave up. */
  public double work() {
    return work;
  }

  /** Whether every node but the last refers only to earlier nodes and to the last. */
  public boolean endsInHub() {
    return endsInHub;
  }
}
