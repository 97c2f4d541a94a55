package dev.trueodds.equations;

import dev.trueodds.support.IntList;

/**
 * Some nodes of a system, cut out as a small system of their own. Nodes {@code 0} to {@code inner()
 * - 1} are the members. The rest are the boundary: the outside nodes they refer to, which here just
 * end the game, and whose values a solver supplies. Edges keep their order.
 */
public final class Part {
  private final Equations equations;
  private final int[] original;
  private final int inner;
  private final Equations whole;

  private Part(Equations whole, Equations equations, int[] original, int inner) {
    this.whole = whole;
    this.equations = equations;
    this.original = original;
    this.inner = inner;
  }

  public Equations equations() {
    return equations;
  }

  public int inner() {
    return inner;
  }

  public int size() {
    return original.length;
  }

  /** The node of the whole system that a node of this part stands for. */
  public int original(int node) {
    return original[node];
  }

  /** The edges of this part that a policy of the whole system takes. */
  public int[] localPolicy(int[] policy) {
    int[] local = new int[size()];
    for (int node = 0; node < inner; node++) {
      local[node] = equations.first(node) + policy[original[node]] - whole.first(original[node]);
    }
    return local;
  }

  /** Writes a policy of this part into one of the whole system. */
  public void exportPolicy(int[] local, int[] policy) {
    for (int node = 0; node < inner; node++) {
      policy[original[node]] = whole.first(original[node]) + local[node] - equations.first(node);
    }
  }

  /** Cuts parts from one system, each in time proportional to its own size. */
  public static final class Cutter {
    private final Equations whole;

    /** A node's number in the current part. Stale entries are told by looking there. */
    private int[] local = new int[0];

    public Cutter(Equations whole) {
      this.whole = whole;
    }

    public Part cut(int[] members) {
      if (local.length == 0) {
        local = new int[whole.size()];
      }
      IntList original = new IntList();
      for (int member : members) {
        local[member] = original.size();
        original.add(member);
      }
      int edges = 0;
      for (int member : members) {
        for (int edge = whole.first(member); edge < whole.end(member); edge++, edges++) {
          int target = whole.target(edge);
          if (local[target] >= original.size() || original.get(local[target]) != target) {
            local[target] = original.size();
            original.add(target);
          }
        }
      }
      EquationsBuilder builder = new EquationsBuilder(whole.coefficients(), original.size(), edges);
      for (int member : members) {
        builder.copy(builder.newNode(), whole, member, local);
      }
      while (builder.nodeCount() < original.size()) {
        builder.open();
        builder.end(Coefficients.ONE);
        builder.close(builder.newNode());
      }
      return new Part(whole, builder.buildLike(whole), original.toArray(), members.length);
    }
  }
}
