package dev.trueodds.solve.exact;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import java.util.BitSet;

/**
 * A component in which every cycle passes through one node, the hub. Each member is {@code known +
 * back * hub}, where {@code back} is its chance of reaching the hub; the hub's own equation then
 * has one unknown, and {@code hub = known / (1 - back)}. It takes no gcd.
 */
final class HubCycle {
  /** Up to this length, {@code back * hub} is cheaper than adding up the member's row again. */
  private static final int SHORT_LIMBS = 2;

  private final Components components;
  private final Equations equations;
  private final FactoredArithmetic arithmetic;
  private final Store store;
  private final int from;
  private final int[] order;

  /** Indexed, like {@code needed}, by a member's position in the component. */
  private final Factored[] known;

  private final Factored[] back;
  private final BitSet needed;

  /** The order must end in the hub. All values outside the component must be in the store. */
  HubCycle(
      Components components,
      int component,
      int[] order,
      FactoredArithmetic arithmetic,
      Store store) {
    this.components = components;
    this.equations = components.equations();
    this.arithmetic = arithmetic;
    this.store = store;
    this.order = order;
    from = components.from(component);
    known = new Factored[order.length];
    back = new Factored[order.length];
    needed = store.neededOutside(components, component);
  }

  void solve() {
    int hub = order[order.length - 1];
    needed.clear(index(hub));
    int[] lastUser = lastUsers();
    known[index(hub)] = Factored.ZERO;
    back[index(hub)] = Factored.ONE;
    for (int node : order) {
      express(node);
      // In a long cycle these are long numbers, so each is dropped after its last use.
      for (int edge = equations.first(node);
          edge < equations.end(node) && needed.isEmpty();
          edge++) {
        int successor = index(equations.target(edge));
        if (successor >= 0 && lastUser[successor] == node && successor != index(hub)) {
          known[successor] = back[successor] = Factored.ZERO;
        }
      }
    }

    store.set(hub, arithmetic.divideByComplement(known[index(hub)], back[index(hub)]));
    for (int i = 0; i < order.length - 1 && !needed.isEmpty(); i++) {
      store.set(order[i], member(order[i], store.get(hub)));
    }
  }

  private int[] lastUsers() {
    int[] lastUser = new int[order.length];
    for (int node : order) {
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (index(equations.target(edge)) >= 0) {
          lastUser[index(equations.target(edge))] = node;
        }
      }
    }
    return lastUser;
  }

  private void express(int node) {
    arithmetic.term(Factored.ONE, arithmetic.coefficient(equations.constant(node)));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      int target = equations.target(edge);
      arithmetic.term(
          arithmetic.coefficient(equations.weight(edge)),
          index(target) < 0 ? store.get(target) : known[index(target)]);
    }
    known[index(node)] = arithmetic.sum();
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      int successor = index(equations.target(edge));
      if (successor >= 0) {
        arithmetic.term(arithmetic.coefficient(equations.weight(edge)), back[successor]);
      }
    }
    back[index(node)] = arithmetic.sum();
  }

  private Factored member(int node, Factored hub) {
    Factored itsKnown = known[index(node)];
    Factored itsBack = back[index(node)];
    known[index(node)] = back[index(node)] = Factored.ZERO;
    if (itsBack.limbs.length <= SHORT_LIMBS) {
      return arithmetic.plus(itsKnown, itsBack, hub);
    }
    return TunedSolver.rowSum(equations, node, arithmetic, store);
  }

  /** Negative for a node outside the component. */
  private int index(int node) {
    return components.position(node) - from;
  }
}
