package dev.trueodds.solve.enclose;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.order.EliminationOrder;
import dev.trueodds.support.IndexQueue;
import dev.trueodds.support.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Approximate solutions of {@code x = b + P x} for one matrix and many right-hand sides. Nothing is
 * proved here. It eliminates without subtracting (Grassmann, Taksar and Heyman), and sweeps instead
 * where a cycle would fill up.
 */
final class DoubleSystem {
  private static final double MAX_WORK = 3e9;
  private static final int MAX_SWEEPS = 20_000;

  private final Components components;
  private final Equations equations;
  private final Balls coefficients;
  private final Map<Integer, Cycle> cycles = new HashMap<>();

  /** A sparse row over the members of one cycle. */
  private static final class Row {
    final int[] columns;
    final double[] weights;

    Row(int[] columns, double[] work) {
      this.columns = columns;
      weights = new double[columns.length];
      for (int at = 0; at < columns.length; at++) {
        weights[at] = work[columns[at]];
        work[columns[at]] = 0;
      }
    }

    double dot(double[] vector) {
      double sum = 0;
      for (int at = 0; at < columns.length; at++) {
        sum += weights[at] * vector[columns[at]];
      }
      return sum;
    }
  }

  DoubleSystem(Components linear, Balls coefficients) {
    this(linear, coefficients, MAX_WORK);
  }

  /** A cycle whose elimination would take more multiplications than {@code maxWork} is swept. */
  DoubleSystem(Components components, Balls coefficients, double maxWork) {
    this.components = components;
    this.equations = components.equations();
    this.coefficients = coefficients;
    Part.Cutter cutter = new Part.Cutter(equations);
    int[] rank = new int[equations.size()];
    for (int c = components.nextCycle(0); c >= 0; c = components.nextCycle(c + 1)) {
      if (components.kind(c) == Components.Kind.CYCLE) {
        EliminationOrder order = EliminationOrder.of(components, c, cutter, maxWork);
        if (order.work() <= maxWork) {
          cycles.put(c, new Cycle(order.nodes(), components.from(c), rank));
        }
      }
    }
  }

  /** Returns the solution; a class that play never leaves gets 0. */
  double[] solve(double[] rightSide) {
    double[] x = new double[rightSide.length];
    for (int c = 0; c < components.count(); c++) {
      Cycle cycle = components.isCyclic(c) ? cycles.get(c) : null;
      if (cycle != null) {
        cycle.solve(rightSide, x);
      } else if (!components.isCyclic(c)) {
        int node = components.member(components.from(c));
        x[node] = rightSide[node] + successors(equations, node, coefficients, x);
      } else if (!components.isClosed(c)) {
        sweep(components.members(c), rightSide, x);
      }
    }
    return x;
  }

  /** The sum of weight * x[target] over a node's edges. */
  static double successors(Equations equations, int node, Balls coefficients, double[] x) {
    double sum = 0;
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      sum += coefficients.high[equations.weight(edge)] * x[equations.target(edge)];
    }
    return sum;
  }

  private void sweep(int[] members, double[] rightSide, double[] x) {
    boolean moving = true;
    for (int sweep = 0; moving && sweep < MAX_SWEEPS; sweep++) {
      moving = false;
      for (int node : members) {
        double next = rightSide[node] + successors(equations, node, coefficients, x);
        moving |= Math.abs(next - x[node]) > 0x1p-48 * Math.abs(next);
        x[node] = next;
      }
    }
  }

  /**
   * Member i is {@code (b + lower . y) / pivot + upper . x}, where y is the first of those terms.
   */
  private final class Cycle {
    private final int[] order;
    private final Row[] lower;
    private final Row[] upper;
    private final double[] pivots;
    private final IntList taken = new IntList();

    Cycle(int[] order, int firstPosition, int[] rank) {
      this.order = order;
      lower = new Row[order.length];
      upper = new Row[order.length];
      pivots = new double[order.length];
      for (int i = 0; i < order.length; i++) {
        rank[order[i]] = i;
      }
      double[] work = new double[order.length];
      double[] leaving = new double[order.length];
      IndexQueue present = new IndexQueue(order.length);
      for (int i = 0; i < order.length; i++) {
        leaving[i] = coefficients.high[equations.exit(order[i])];
        for (int edge = equations.first(order[i]); edge < equations.end(order[i]); edge++) {
          int target = equations.target(edge);
          if (components.position(target) < firstPosition) {
            leaving[i] += coefficients.high[equations.weight(edge)];
          } else {
            work[rank[target]] = coefficients.high[equations.weight(edge)];
            present.add(rank[target]);
          }
        }
        eliminate(i, work, present, leaving);
      }
    }

    private void eliminate(int i, double[] work, IndexQueue present, double[] leaving) {
      taken.truncate(0);
      for (int k = present.takeBelow(i); k >= 0; k = present.takeBelow(i)) {
        taken.add(k);
        leaving[i] += work[k] * leaving[k];
        Row solved = upper[k];
        for (int at = 0; at < solved.columns.length; at++) {
          if (work[solved.columns[at]] == 0) {
            present.add(solved.columns[at]);
          }
          work[solved.columns[at]] += work[k] * solved.weights[at];
        }
      }
      lower[i] = new Row(taken.toArray(), work);
      present.takeBelow(i + 1);
      work[i] = 0;
      int[] later = new int[present.size()];
      Arrays.setAll(later, unused -> present.takeBelow(order.length));
      upper[i] = new Row(later, work);
      pivots[i] = leaving[i];
      for (double weight : upper[i].weights) {
        pivots[i] += weight;
      }
      leaving[i] /= pivots[i];
      for (int at = 0; at < upper[i].weights.length; at++) {
        upper[i].weights[at] /= pivots[i];
      }
    }

    /** The members' entries in x are still 0, so only solved successors count at first. */
    void solve(double[] rightSide, double[] x) {
      double[] y = new double[order.length];
      for (int i = 0; i < order.length; i++) {
        y[i] =
            (rightSide[order[i]]
                    + successors(equations, order[i], coefficients, x)
                    + lower[i].dot(y))
                / pivots[i];
      }
      for (int i = order.length - 1; i >= 0; i--) {
        y[i] += upper[i].dot(y);
        x[order[i]] = y[i];
      }
    }
  }
}
