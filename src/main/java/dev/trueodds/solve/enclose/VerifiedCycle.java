package dev.trueodds.solve.enclose;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.solve.game.Valuation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encloses the values of a cycle, decisions included: it guesses the values and a radius by any
 * means, and only the {@link CycleProof} of them has to be right.
 */
final class VerifiedCycle {
  private static final int MOST_SWEEPS = 60;

  /** The sweeps stop when so many in a row have changed no decision. */
  private static final int QUIET_SWEEPS = 3;

  private static final int MAX_POLICIES = 300;
  private static final int MAX_RADIUS_GUESSES = 40;

  /** So many sweeps grow the radii that fall short, before they are solved for again. */
  private static final int WIDENING_SWEEPS = 4;

  /** Room left in each inequality for the rounding of the guess, relative to the radius. */
  private static final double SLACK = 0x1p-34;

  private final Part part;
  private final Equations equations;
  private final Balls coefficients;
  private final int[] policy;

  /** The guess, with radius 0; on the boundary, the middles of the known balls. */
  private final Balls guess;

  private final double[] boundaryRadius;
  private final Balls scratch = new Balls(1);

  /** Changes {@code policy}, a policy of the part, to the best one that it finds. */
  VerifiedCycle(Part part, Balls coefficients, Balls known, int[] policy) {
    this.part = part;
    this.equations = part.equations();
    this.coefficients = coefficients;
    this.policy = policy;
    guess = new Balls(part.size());
    boundaryRadius = new double[part.size()];
    for (int node = part.inner(); node < part.size(); node++) {
      guess.copy(node, known, part.original(node));
      boundaryRadius[node] = guess.radius[node];
      guess.radius[node] = 0;
    }
  }

  /** Writes the members' balls, or returns false if nothing could be proved. */
  boolean enclose(Balls into) {
    warmUp();
    DoubleSystem system =
        new StrategyIteration(equations, policy).run(this::evaluate, MAX_POLICIES).system;
    double[] radius = prove(system);
    for (int node = 0; node < part.inner() && radius != null; node++) {
      into.copy(part.original(node), guess, node);
      into.radius[part.original(node)] = radius[node];
    }
    return radius != null;
  }

  /** Sweeps carry values across the whole cycle, which saves rounds of strategy iteration. */
  private void warmUp() {
    double[] x = guess.high.clone();
    boolean decides = false;
    boolean pays = false;
    for (int node = 0; node < part.inner(); node++) {
      decides |= equations.isDecision(node);
      pays |= !equations.ends(node) && equations.constant(node) != Coefficients.ZERO;
    }
    // Rewards add up slowly from 0, where the boundary's values may be large.
    if (pays) {
      Arrays.fill(x, 0, part.inner(), Arrays.stream(x, part.inner(), x.length).average().orElse(0));
    }
    for (int sweep = 0, quiet = 0;
        decides && sweep < MOST_SWEEPS && quiet < QUIET_SWEEPS;
        sweep++) {
      quiet = sweep(x) ? 0 : quiet + 1;
    }
  }

  /** Returns whether it changed a decision. */
  private boolean sweep(double[] x) {
    boolean changed = false;
    for (int node = 0; node < part.inner(); node++) {
      if (!equations.isDecision(node)) {
        x[node] =
            coefficients.high[equations.constant(node)]
                + DoubleSystem.successors(equations, node, coefficients, x);
        continue;
      }
      double best = x[equations.target(policy[node])];
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (equations.player(node).sign() * (x[equations.target(edge)] - best)
            > 0x1p-46 * Math.abs(best)) {
          policy[node] = edge;
          best = x[equations.target(edge)];
          changed = true;
        }
      }
      x[node] = best;
    }
    return changed;
  }

  /** The guess under one policy. Values that differ only by rounding noise count as equal. */
  private final class Evaluation implements Valuation {
    final DoubleSystem system;

    Evaluation(DoubleSystem system) {
      this.system = system;
    }

    @Override
    public int compare(int first, int second) {
      double gap = guess.gap(first, guess, second);
      return Math.abs(gap) <= 0x1p-80 * Math.abs(guess.high[first]) + Balls.TINY
          ? 0
          : (int) Math.signum(gap);
    }

    @Override
    public int signum(int node) {
      return (int) Math.signum(guess.high[node]);
    }
  }

  /**
   * Solves in doubles, then once more for the residual, which doubles the number of right digits.
   */
  private Evaluation evaluate(Components components) {
    Equations linear = components.equations();
    DoubleSystem system = new DoubleSystem(components, coefficients);

    double[] rightSide = guess.high.clone();
    for (int node = 0; node < part.inner(); node++) {
      rightSide[node] = coefficients.high[linear.constant(node)];
    }
    double[] rough = system.solve(rightSide);
    for (int node = 0; node < part.inner(); node++) {
      guess.setExactly(node, rough[node]);
    }
    double[] residual = new double[part.size()];
    for (int node = 0; node < part.inner(); node++) {
      guess.sumRow(linear, node, linear.constant(node), coefficients, scratch, 0);
      residual[node] = scratch.gap(0, guess, node);
    }
    double[] correction = system.solve(residual);
    for (int node = 0; node < part.inner(); node++) {
      guess.normalise(node, rough[node], correction[node]);
    }
    return new Evaluation(system);
  }

  /** Returns radii for which the proof holds, or null. */
  private double @Nullable [] prove(DoubleSystem underPolicy) {
    CycleProof proof = new CycleProof(part, coefficients, guess, policy);
    // Where options nearly tie, the radius must follow whichever has the widest one.
    int[] widest = policy.clone();
    DoubleSystem system = underPolicy;
    for (int attempt = 0; attempt < MAX_RADIUS_GUESSES; attempt++) {
      double[] radius = guessRadius(system, proof, widest);
      int[] before = widest.clone();
      for (int sweep = 0; sweep < WIDENING_SWEEPS; sweep++) {
        if (!widen(proof, radius, widest)) {
          return proof.holds(radius) ? radius : null;
        }
      }
      if (Arrays.equals(widest, before)) {
        return null;
      }
      system = new DoubleSystem(Components.of(equations.under(widest)), coefficients);
    }
    return null;
  }

  /** Grows each radius that is too small, and returns whether there was any. */
  private boolean widen(CycleProof proof, double[] radius, int[] widest) {
    boolean grew = false;
    for (int node = 0; node < part.inner(); node++) {
      if (!proof.holdsAt(node, radius)) {
        widest[node] = equations.isDecision(node) ? proof.widestOption(node, radius) : widest[node];
        radius[node] = proof.needed(node, radius) * (1 + SLACK) + Balls.TINY;
        grew = true;
      }
    }
    return grew;
  }

  private double[] guessRadius(DoubleSystem system, CycleProof proof, int[] widest) {
    double[] rightSide = boundaryRadius.clone();
    for (int node = 0; node < part.inner(); node++) {
      rightSide[node] =
          equations.isDecision(node) ? proof.excess(widest[node]) + Balls.TINY : proof.defect(node);
    }
    double[] tight = system.solve(rightSide);
    for (int node = 0; node < part.inner(); node++) {
      rightSide[node] += SLACK * (Math.abs(tight[node]) + Math.abs(rightSide[node]));
    }
    double[] radius = boundaryRadius.clone();
    System.arraycopy(system.solve(rightSide), 0, radius, 0, part.inner());
    return radius;
  }
}
