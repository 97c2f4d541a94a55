package dev.trueodds.solve.exact;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.equations.order.EliminationOrder;
import dev.trueodds.equations.order.Waves;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.solve.game.Valuation;
import dev.trueodds.support.Control;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Remedy;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;

/** Solves the components of a {@link FiniteGame} in turn, each by the cheapest method that fits. */
public final class TunedSolver implements Valuation {
  /** Elimination beats lifting up to this size, and while it takes so few steps for each member. */
  private static final int SMALL_CYCLE = 12;

  private static final int NARROW_WORK = 40;
  private static final double MAX_WORK = 1e12;

  /** Values of so many limbs repay sharing them out. */
  private static final int LONG_LIMBS = 24;

  /** The JIT has the other cores until the values that were made add up to so many limbs. */
  private static final long WARM_LIMBS = 16_000_000;

  private static final int WINDOW = 1 << 16;

  private final Components components;
  private final Equations equations;
  private final FactoredArithmetic arithmetic;
  private final Store store;
  private final Chains chains;
  private final Part.Cutter cutter;
  private final int[] policy;
  private final Progress progress;
  private int truncationBits;

  private TunedSolver(
      Components components,
      Store store,
      int[] policy,
      FactoredArithmetic arithmetic,
      Progress progress) {
    this.components = components;
    this.equations = components.equations();
    this.arithmetic = arithmetic;
    this.policy = policy;
    this.progress = progress;
    this.store = store;
    chains = new Chains(equations, arithmetic, store);
    cutter = new Part.Cutter(equations);
  }

  private TunedSolver(Components components, int[] wanted, int[] policy, Progress progress) {
    this(
        components,
        new Store(components, wanted),
        policy,
        new FactoredArithmetic(components.equations().coefficients()),
        progress);
  }

  /**
   * Solves for the wanted nodes, which the components must reach.
   *
   * @param policy the edges to try first; on return, optimal edges at the decisions reached
   */
  public static TunedSolver solve(
      Components components, int[] wanted, int[] policy, Progress progress) {
    return solve(components, wanted, policy, Long.MAX_VALUE, progress);
  }

  /** As above, but throws {@link TooLongException} once a fraction passes about so many bits. */
  public static TunedSolver solve(
      Components components, int[] wanted, int[] policy, long maxBits, Progress progress) {
    TunedSolver solver = new TunedSolver(components, wanted, policy, progress);
    solver.arithmetic.maxBits = maxBits;
    // The length of a value on the way depends on the order, so a limit on it needs one thread.
    return maxBits == Long.MAX_VALUE ? solver.runOnEveryCore() : solver.run();
  }

  /**
   * As {@link #solve}, but cuts each component's values to multiples of {@code 2^-bits}. A value
   * moves no more than the values it depends on do, so the error is below {@code 2^-bits} times the
   * number of components.
   */
  public static TunedSolver solveTruncated(
      Components components, int[] wanted, int[] policy, int bits, Progress progress) {
    TunedSolver solver = new TunedSolver(components, wanted, policy, progress);
    solver.truncationBits = bits;
    return solver.run();
  }

  /** Solves all of a part, given the values of its boundary. */
  public static TunedSolver solve(Part part, IntFunction<Rational> boundary, int[] policy) {
    FactoredArithmetic arithmetic = new FactoredArithmetic(part.equations().coefficients());
    return solveAll(
        part,
        Components.of(part.equations()),
        node -> arithmetic.base().of(boundary.apply(node)),
        policy,
        arithmetic,
        Progress.NONE);
  }

  /** Solves side by side from the first component on, whether or not that pays. */
  static TunedSolver solveInWaves(Components components, int[] wanted, int[] policy, int window) {
    return new TunedSolver(components, wanted, policy, Progress.NONE).runInWaves(0, window);
  }

  private static TunedSolver solveAll(
      Part part,
      Components system,
      IntFunction<Factored> boundary,
      int[] policy,
      FactoredArithmetic arithmetic,
      Progress progress) {
    int[] all = Components.upTo(part.size());
    TunedSolver solver =
        new TunedSolver(system, new Store(system, all), policy, arithmetic, progress);
    for (int node = part.inner(); node < part.size(); node++) {
      solver.store.set(node, boundary.apply(node));
    }
    return solver.run();
  }

  /** The value of a wanted node, in lowest terms. */
  public Rational value(int node) {
    return arithmetic.base().reduce(store.get(node));
  }

  @Override
  public int compare(int first, int second) {
    return first == second ? 0 : arithmetic.compare(store.get(first), store.get(second));
  }

  @Override
  public int signum(int node) {
    return store.get(node).sign;
  }

  private TunedSolver run() {
    for (int c = 0; c < components.count(); c++) {
      visit(c);
    }
    return this;
  }

  private TunedSolver runOnEveryCore() {
    long limbs = 0;
    for (int c = 0; c < components.count(); c++) {
      visit(c);
      int node = components.member(components.to(c) - 1);
      int length = store.has(node) ? store.get(node).limbs.length : 0;
      limbs += length;
      if (length >= LONG_LIMBS && limbs > WARM_LIMBS && Parallel.available() > 1) {
        return runInWaves(c + 1, WINDOW);
      }
    }
    return this;
  }

  private TunedSolver runInWaves(int first, int window) {
    Progress quiet = progress.quiet();
    new Waves(components, first, window, c -> true)
        .solve(
            this::visit,
            () -> new TunedSolver(components, store, policy, arithmetic.twin(), quiet)::visit,
            progress,
            Progress.SOLVING);
    return this;
  }

  private void visit(int c) {
    int node = components.member(components.to(c) - 1);
    if (!store.has(node)
        && (components.isCyclic(c) || truncationBits > 0 || !chains.canWait(node))) {
      solveComponent(c, node);
    }
  }

  private void solveComponent(int c, int last) {
    int from = components.from(c);
    for (int at = from; at < components.to(c); at++) {
      int node = components.member(at);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (components.position(equations.target(edge)) < from) {
          chains.value(equations.target(edge));
        }
      }
    }
    switch (components.kind(c)) {
      case SUM -> store.set(last, rowSum(equations, last, arithmetic, store));
      case CHOICE -> store.set(last, best(last));
      case GAME -> solveGame(cutter.cut(components.members(c)));
      case CLOSED ->
          Arrays.stream(components.members(c)).forEach(member -> store.set(member, Factored.ZERO));
      case CYCLE -> solveCycle(c);
    }
    if (c % 64 == 0 || components.to(c) - from > 8) {
      progress.advance(Progress.SOLVING, components.to(c), components.reached());
    }
    for (int at = from; at < components.to(c); at++) {
      int node = components.member(at);
      if (truncationBits > 0 && store.has(node)) {
        store.set(node, arithmetic.truncate(store.get(node), truncationBits));
      }
      store.release(node);
    }
  }

  static Factored rowSum(
      Equations equations, int node, FactoredArithmetic arithmetic, Store store) {
    arithmetic.term(Factored.ONE, arithmetic.coefficient(equations.constant(node)));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      arithmetic.term(
          arithmetic.coefficient(equations.weight(edge)), store.get(equations.target(edge)));
    }
    return arithmetic.sum();
  }

  private Factored best(int node) {
    int best = equations.first(node);
    for (int edge = best + 1; edge < equations.end(node); edge++) {
      if (equations.player(node).sign() * compare(equations.target(edge), equations.target(best))
          > 0) {
        best = edge;
      }
    }
    policy[node] = best;
    return store.get(equations.target(best));
  }

  private void solveCycle(int c) {
    EliminationOrder order = EliminationOrder.of(components, c, cutter, MAX_WORK);
    if (order.endsInHub()) {
      new HubCycle(components, c, order.nodes(), arithmetic, store).solve();
      return;
    }
    int size = order.nodes().length;
    if (order.work() > MAX_WORK) {
      throw new TooLargeException(
          "a cycle of " + size + " states is too tangled to solve exactly",
          Remedy.of("; for its value alone, ", Control.BOUNDS, " at up to 12 digits may still do"));
    }
    Part part = cutter.cut(order.nodes());
    Factored[] values = new Factored[part.size() + 1];
    for (int node = size; node < part.size(); node++) {
      values[node] = store.get(part.original(node));
    }
    values[part.size()] = Factored.ONE;
    if (size <= SMALL_CYCLE || order.work() <= (double) NARROW_WORK * size) {
      BitSet outside = store.neededOutside(components, c);
      BitSet needed = new BitSet();
      for (int node = 0; node < size; node++) {
        needed.set(
            node, outside.get(components.position(part.original(node)) - components.from(c)));
      }
      Elimination.solve(part, needed, values, arithmetic, size > 1000 ? progress : Progress.NONE);
    } else {
      Lifting.solve(part, values, arithmetic, size > 1000 ? progress : Progress.NONE);
    }
    for (int node = 0; node < size; node++) {
      if (values[node] != null) {
        store.set(part.original(node), values[node]);
      }
    }
  }

  private void solveGame(Part part) {
    int[] local = part.localPolicy(policy);
    TunedSolver best =
        new StrategyIteration(part.equations(), local)
            .run(
                linear ->
                    solveAll(
                        part,
                        linear,
                        node -> store.get(part.original(node)),
                        local,
                        arithmetic,
                        part.size() > 10_000 ? progress : Progress.NONE),
                Long.MAX_VALUE);
    part.exportPolicy(local, policy);
    for (int node = 0; node < part.inner(); node++) {
      store.set(part.original(node), best.store.get(node));
    }
  }
}
