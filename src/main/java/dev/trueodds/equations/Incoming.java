package dev.trueodds.equations;

import java.util.function.IntPredicate;

/** The edges of a system by their targets. */
public final class Incoming {
  /** The edges into node v have the slots from {@code starts[v]} up to {@code starts[v + 1]}. */
  private final int[] starts;

  private final int[] edges;
  private final int[] sources;

  /** Of the edges that leave the nodes which pass the test. */
  public Incoming(Equations equations, IntPredicate included) {
    int size = equations.size();
    starts = new int[size + 2];
    for (int node = 0; node < size; node++) {
      int end = included.test(node) ? equations.end(node) : 0;
      for (int edge = equations.first(node); edge < end; edge++) {
        starts[equations.target(edge) + 2]++;
      }
    }
    for (int i = 2; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    edges = new int[starts[size + 1]];
    sources = new int[edges.length];
    for (int node = 0; node < size; node++) {
      int end = included.test(node) ? equations.end(node) : 0;
      for (int edge = equations.first(node); edge < end; edge++) {
        int slot = starts[equations.target(edge) + 1]++;
        edges[slot] = edge;
        sources[slot] = node;
      }
    }
  }

  public int first(int node) {
    return starts[node];
  }

  public int end(int node) {
    return starts[node + 1];
  }

  public int edge(int slot) {
    return edges[slot];
  }

  public int source(int slot) {
    return sources[slot];
  }
}
