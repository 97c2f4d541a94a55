package dev.trueodds.equations.order;

import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.support.IntList;
import java.util.PriorityQueue;

/**
 * Greedy ordering: eliminate the node with the least product of in- and out-degree. Each level of
 * earlier eliminations beneath a node adds to its cost, so a long line is halved again and again
 * rather than eaten from one end, and exact numbers stay short until the last few steps.
 */
final class Markowitz {
  private static final long MAX_ENTRIES = 60_000_000;

  private final int size;
  private final IntList[] successors;

  /** May list nodes that are gone; {@code inDegree} counts the others. */
  private final IntList[] predecessors;

  private final int[] inDegree;
  private final int[] level;
  private final boolean[] gone;
  private final int[] stamps;
  private int stamp;
  private long entries;
  private final long[] queued;
  private final PriorityQueue<Long> queue = new PriorityQueue<>();

  Markowitz(Part part) {
    size = part.inner();
    successors = new IntList[size];
    predecessors = new IntList[size];
    inDegree = new int[size];
    level = new int[size];
    gone = new boolean[size];
    stamps = new int[size];
    queued = new long[size];
    for (int node = 0; node < size; node++) {
      successors[node] = new IntList();
      predecessors[node] = new IntList();
    }
    Equations equations = part.equations();
    for (int node = 0; node < size; node++) {
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        int target = equations.target(edge);
        if (target < size && target != node) {
          link(node, target);
        }
      }
    }
  }

  EliminationOrder order(double maxWork) {
    for (int node = 0; node < size; node++) {
      enqueue(node);
    }
    IntList order = new IntList();
    double work = 0;
    while (order.size() < size && work <= maxWork && entries <= MAX_ENTRIES) {
      double left = size - order.size();
      if (left > 32 && entries > left * left / 4) {
        // What is left is nearly full, and no order will help it.
        work += left * left * left / 3;
        break;
      }
      long key = queue.remove();
      int node = (int) key;
      if (gone[node] || key != queued[node]) {
        continue;
      }
      if (key != key(node)) {
        enqueue(node);
        continue;
      }
      work += (double) inDegree[node] * successors[node].size();
      order.add(node);
      eliminate(node);
    }
    for (int node = 0; node < size; node++) {
      if (!gone[node]) {
        order.add(node);
      }
    }
    return new EliminationOrder(
        order.toArray(),
        work > maxWork || entries > MAX_ENTRIES ? Double.POSITIVE_INFINITY : work,
        false);
  }

  private void eliminate(int node) {
    gone[node] = true;
    IntList out = successors[node];
    IntList in = predecessors[node];
    entries -= out.size() + inDegree[node];
    for (int i = 0; i < in.size(); i++) {
      if (!gone[in.get(i)]) {
        bypass(in.get(i), node);
      }
    }
    for (int i = 0; i < out.size(); i++) {
      inDegree[out.get(i)]--;
      touch(out.get(i), node);
    }
  }

  /** Replaces the edge from {@code source} to {@code node} by edges to the node's successors. */
  private void bypass(int source, int node) {
    IntList row = successors[source];
    stamps[source] = ++stamp;
    int kept = 0;
    for (int i = 0; i < row.size(); i++) {
      if (row.get(i) != node) {
        stamps[row.get(i)] = stamp;
        row.set(kept++, row.get(i));
      }
    }
    row.truncate(kept);
    IntList out = successors[node];
    for (int i = 0; i < out.size(); i++) {
      if (stamps[out.get(i)] != stamp) {
        link(source, out.get(i));
      }
    }
    touch(source, node);
  }

  private void link(int source, int target) {
    successors[source].add(target);
    predecessors[target].add(source);
    inDegree[target]++;
    entries++;
  }

  /** A key that fell is queued now; one that rose is queued again when its old key comes up. */
  private void touch(int neighbour, int eliminated) {
    level[neighbour] = Math.max(level[neighbour], level[eliminated] + 1);
    if (key(neighbour) < queued[neighbour]) {
      enqueue(neighbour);
    }
  }

  private void enqueue(int node) {
    queued[node] = key(node);
    queue.add(queued[node]);
  }

  private long key(int node) {
    long cost = (long) inDegree[node] * successors[node].size() + 2L * level[node];
    return (Math.min(cost, Integer.MAX_VALUE) << 32) | node;
  }
}
