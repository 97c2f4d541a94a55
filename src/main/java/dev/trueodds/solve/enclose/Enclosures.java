package dev.trueodds.solve.enclose;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.GameSystem;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.Player;
import dev.trueodds.equations.order.Waves;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.exact.TunedSolver;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.solve.modular.Substitution;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A proven ball round the value of every node that the components of a {@link FiniteGame} reach.
 */
public final class Enclosures {
  private static final long CHECKING_PRIME = 2_038_074_743;
  private static final String TASK = "enclosing";
  private static final int COSTLY_NODES = 32;

  private final Components components;
  private final Equations equations;
  private final Balls coefficients;
  private final Balls values;
  private final int[] policy;
  private final Part.Cutter cutter;

  private final HubCycles hubs;

  private Enclosures(Components components) {
    this.components = components;
    equations = components.equations();
    coefficients = Balls.of(equations.coefficients());
    values = new Balls(equations.size());
    policy = StrategyIteration.firstOptions(equations);
    cutter = new Part.Cutter(equations);
    hubs = new HubCycles(components, coefficients, values);
  }

  public static Enclosures of(Components components, Progress progress) {
    Enclosures enclosures = new Enclosures(components);
    if (enclosures.hasSeveralCostly()) {
      new Waves(components, 0, Integer.MAX_VALUE, enclosures::isCostly)
          .solve(enclosures::enclose, enclosures::verifier, progress, TASK);
      return enclosures;
    }
    for (int c = 0; c < components.count(); c++) {
      enclosures.enclose(c);
      if (c % 256 == 0) {
        progress.advance(TASK, components.to(c), components.reached());
      }
    }
    return enclosures;
  }

  /** A hub's enclosure depends a little on the one before, so hubs keep their order. */
  private boolean isCostly(int c) {
    return components.size(c) >= COSTLY_NODES
        && switch (components.kind(c)) {
          case GAME -> true;
          case CYCLE -> !components.endsInHub(c);
          default -> false;
        };
  }

  private boolean hasSeveralCostly() {
    int count = 0;
    for (int c = components.nextCycle(0); c >= 0 && count < 2; c = components.nextCycle(c + 1)) {
      count += isCostly(c) ? 1 : 0;
    }
    return count == 2;
  }

  private IntConsumer verifier() {
    Part.Cutter own = new Part.Cutter(equations);
    return c -> verify(c, own);
  }

  /** The balls, indexed by node. */
  public Balls values() {
    return values;
  }

  /** The edges that look best. They are a guess, where options lie within the radii. */
  public int[] policy() {
    return policy;
  }

  /** Whether a decision's option is proven strictly worse than the one that looks best. */
  public boolean isWorse(int node, int edge) {
    int best = equations.target(policy[node]);
    int other = equations.target(edge);
    return equations.player(node) == Player.MAX
        ? values.surelyAbove(best, other)
        : values.surelyAbove(other, best);
  }

  private void enclose(int c) {
    int node = components.member(components.from(c));
    switch (components.kind(c)) {
      case SUM -> values.sumRow(equations, node, coefficients);
      case CHOICE -> decide(node);
      case GAME -> verify(c, cutter);
      case CLOSED ->
          Arrays.stream(components.members(c)).forEach(member -> values.setExactly(member, 0));
      case CYCLE -> {
        if (!hubs.enclose(c)) {
          verify(c, cutter);
        }
      }
    }
  }

  private void verify(int c, Part.Cutter parts) {
    Part part = parts.cut(components.members(c));
    int[] local = part.localPolicy(policy);
    if (!new VerifiedCycle(part, coefficients, values, local).enclose(values)) {
      solveExactly(part, local);
    }
    part.exportPolicy(local, policy);
  }

  /** The best middle, compared exactly, with the widest radius among the options that may win. */
  private void decide(int node) {
    int sign = equations.player(node).sign();
    for (int edge = equations.first(node) + 1; edge < equations.end(node); edge++) {
      int best = equations.target(policy[node]);
      int other = equations.target(edge);
      double lead =
          values.high[other] != values.high[best]
              ? values.high[other] - values.high[best]
              : values.low[other] - values.low[best];
      if (sign * lead > 0) {
        policy[node] = edge;
      }
    }
    values.copy(node, values, equations.target(policy[node]));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      if (!isWorse(node, edge)) {
        values.radius[node] = Math.max(values.radius[node], values.radius[equations.target(edge)]);
      }
    }
  }

  /**
   * Solves the part exactly from the middles of its boundary. A value is an average of boundary
   * values under some policy, so it moves by no more than the widest of their radii. The solver is
   * not taken on trust: its values are checked by substitution and by comparison.
   */
  private void solveExactly(Part part, int[] local) {
    double widest = equations instanceof GameSystem ? 0 : Double.POSITIVE_INFINITY;
    for (int node = part.inner(); node < part.size(); node++) {
      int outer = part.original(node);
      widest =
          Math.max(
              widest, values.isFinite(outer) ? values.radius[outer] : Double.POSITIVE_INFINITY);
    }
    Rational[] exact = new Rational[part.size()];
    Arrays.fill(exact, Rational.ZERO);
    if (Double.isFinite(widest)) {
      Arrays.setAll(
          exact, TunedSolver.solve(part, node -> values.middle(part.original(node)), local)::value);
      check(part, local, exact);
    }
    for (int node = 0; node < part.inner(); node++) {
      values.set(part.original(node), exact[node], widest);
    }
  }

  private static void check(Part part, int[] local, Rational[] exact) {
    Equations game = part.equations();
    BigInteger prime = BigInteger.valueOf(CHECKING_PRIME);
    while (divides(prime, exact)) {
      prime = prime.nextProbablePrime();
    }
    long[] residues = new long[exact.length];
    for (int node = 0; node < exact.length; node++) {
      residues[node] = exact[node].mod(prime).longValue();
    }
    Substitution substitution = new Substitution(game.under(local), prime.longValue());
    for (int node = 0; node < part.inner(); node++) {
      substitution.require(node, residues);
      for (int edge = game.first(node); game.isDecision(node) && edge < game.end(node); edge++) {
        if (game.player(node).sign() * exact[game.target(edge)].compareTo(exact[node]) > 0) {
          throw new IllegalStateException("a solver passed over a better option");
        }
      }
    }
  }

  private static boolean divides(BigInteger prime, Rational[] values) {
    return Arrays.stream(values).anyMatch(value -> value.denominator().mod(prime).signum() == 0);
  }
}
