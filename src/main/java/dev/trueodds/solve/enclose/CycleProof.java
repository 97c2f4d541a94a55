package dev.trueodds.solve.enclose;

import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;

/**
 * Tests {@code T(x + t) < x + t} and {@code T(x - t) > x - t} on the members of a part, where T is
 * one application of the equations, x a guess and t a radius. Every rounding is against the claim.
 */
final class CycleProof {
  private final Part part;
  private final Equations equations;
  private final Balls coefficients;

  /** For a chance node, an upper bound on |T(x) - x|. */
  private final double[] defect;

  /** For each edge of a decision, its {@link #excess}. */
  private final double[] excess;

  /**
   * The guess must have radius 0. The policy names the option that each decision's guess follows.
   */
  CycleProof(Part part, Balls coefficients, Balls guess, int[] policy) {
    this.part = part;
    this.equations = part.equations();
    this.coefficients = coefficients;

    defect = new double[part.inner()];
    excess = new double[equations.end(part.inner() - 1)];
    Balls row = new Balls(1);
    for (int node = 0; node < part.inner(); node++) {
      if (equations.isDecision(node)) {
        for (int edge = equations.first(node); edge < equations.end(node); edge++) {
          excess[edge] = excess(guess, node, edge, edge == policy[node]);
        }
      } else {
        guess.sumRow(equations, node, equations.constant(node), coefficients, row, 0);
        defect[node] =
            Balls.up(
                Math.abs(row.gap(0, guess, node))
                    + row.gapError(0, guess, node)
                    + row.radius[0]
                    + Balls.TINY);
      }
    }
  }

  /** Whether both inequalities surely hold. The radii of the boundary are among those given. */
  boolean holds(double[] radius) {
    for (int node = 0; node < part.inner(); node++) {
      if (!holdsAt(node, radius)) {
        return false;
      }
    }
    return true;
  }

  boolean holdsAt(int node, double[] radius) {
    return radius[node] > Math.max(0, needed(node, radius))
        && radius[node] < Double.POSITIVE_INFINITY;
  }

  /** What a node's radius must exceed, given those of its successors. */
  double needed(int node, double[] radius) {
    return equations.isDecision(node)
        ? neededFor(widestOption(node, radius), radius)
        : neededByChance(node, radius);
  }

  double defect(int node) {
    return defect[node];
  }

  private double neededByChance(int node, double[] radius) {
    double terms = equations.end(node) - equations.first(node) + 7.0;
    double widestSuccessor = 1;
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      widestSuccessor = Math.max(widestSuccessor, radius[equations.target(edge)]);
    }
    double underflow = terms * 0x1p-1000 * widestSuccessor;
    return (defect[node]
            + DoubleSystem.successors(equations, node, coefficients, radius)
            + underflow)
        * (1 + terms * 0x1p-50);
  }

  /** The edge that asks for the greatest radius at a decision. NaN counts as greatest. */
  int widestOption(int node, double[] radius) {
    int widest = equations.first(node);
    for (int edge = widest + 1; edge < equations.end(node); edge++) {
      if (Double.compare(neededFor(edge, radius), neededFor(widest, radius)) > 0) {
        widest = edge;
      }
    }
    return widest;
  }

  private double neededFor(int edge, double[] radius) {
    return Math.nextUp(radius[equations.target(edge)] + excess[edge]);
  }

  /**
   * An upper bound on how much better than the decision's guess an option's guess is, so negative
   * for a clearly worse one. For the chosen option it also bounds how much worse.
   */
  double excess(int edge) {
    return excess[edge];
  }

  private double excess(Balls guess, int node, int edge, boolean chosen) {
    int target = equations.target(edge);
    double gap = equations.player(node).sign() * guess.gap(target, guess, node);
    return Math.nextUp((chosen ? Math.abs(gap) : gap) + guess.gapError(target, guess, node));
  }
}
