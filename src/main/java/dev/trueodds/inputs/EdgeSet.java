package dev.trueodds.inputs;

import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The edges of a graph, in memory that grows with them and with the nodes whose paths are tracked.
 */
public final class EdgeSet {
  private final LongIntMap pairs = new LongIntMap();
  private final IntList ends = new IntList();

  /** A forest whose trees are the connected parts. */
  private final int[] parent;

  /** With 0 for {@code tracked}, {@link #connects} may not be asked. */
  public EdgeSet(int tracked) {
    parent = IntStream.range(0, tracked).toArray();
  }

  private static long key(int a, int b) {
    return ((long) Math.min(a, b) << 32) | Math.max(a, b);
  }

  public int size() {
    return ends.size() / 2;
  }

  /** Either way round. */
  public boolean has(int from, int to) {
    return pairs.get(key(from, to)) >= 0;
  }

  public void add(int from, int to) {
    pairs.put(key(from, to), size());
    ends.add(from);
    ends.add(to);
    if (parent.length > 0) {
      parent[root(from)] = root(to);
    }
  }

  /** One end of an edge, by the order in which they were added. */
  public int end(int edge, int which) {
    return ends.get(2 * edge + which);
  }

  public boolean connects(int a, int b) {
    return root(a) == root(b);
  }

  private int root(int node) {
    int at = node;
    for (; parent[at] != at; at = parent[at]) {
      parent[at] = parent[parent[at]];
    }
    return at;
  }

  /** Removes nodes that no edge enters for as long as there are any (Kahn). */
  public boolean hasDirectedCycle() {
    Map<Integer, List<Integer>> onward = new HashMap<>();
    Map<Integer, Integer> entering = new HashMap<>();
    for (int edge = 0; edge < size(); edge++) {
      onward.computeIfAbsent(end(edge, 0), unused -> new ArrayList<>()).add(end(edge, 1));
      entering.merge(end(edge, 1), 1, Integer::sum);
    }
    Deque<Integer> free = new ArrayDeque<>(onward.keySet());
    free.removeIf(entering::containsKey);
    while (!free.isEmpty()) {
      for (int next : onward.getOrDefault(free.remove(), List.of())) {
        if (entering.merge(next, -1, Integer::sum) == 0) {
          entering.remove(next);
          free.add(next);
        }
      }
    }
    return !entering.isEmpty();
  }
}
