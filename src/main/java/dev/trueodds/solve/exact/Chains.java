package dev.trueodds.solve.exact;

import dev.trueodds.equations.Equations;
import dev.trueodds.support.IntList;

/**
 * Runs of equations {@code x = c + p * next} that nobody else refers to. Composing their maps in a
 * balanced tree multiplies numbers of equal length, where going link by link is quadratic.
 */
final class Chains {
  private final Equations equations;
  private final FactoredArithmetic arithmetic;
  private final Store store;

  /** The map {@code x -> constant + weight * x}. */
  private record Affine(Factored constant, Factored weight) {}

  Chains(Equations equations, FactoredArithmetic arithmetic, Store store) {
    this.equations = equations;
    this.arithmetic = arithmetic;
    this.store = store;
  }

  /** Whether an acyclic node can wait until its one user asks for it. */
  boolean canWait(int node) {
    return equations.end(node) - equations.first(node) == 1 && store.hasOneUser(node);
  }

  /** The value of a node that is solved or waiting. */
  Factored value(int node) {
    if (store.has(node)) {
      return store.get(node);
    }
    IntList links = new IntList();
    int last = node;
    for (; !store.has(last); last = equations.target(equations.first(last))) {
      links.add(last);
    }
    store.set(node, apply(links, 0, store.get(last)));
    store.release(links.get(links.size() - 1));
    return store.get(node);
  }

  /** Applies the links from one on. Unlike their whole map, it needs no product of all weights. */
  private Factored apply(IntList links, int from, Factored last) {
    if (from == links.size()) {
      return last;
    }
    int middle = (from + links.size() + 1) >>> 1;
    Affine outer = compose(links, from, middle);
    return arithmetic.plus(outer.constant, outer.weight, apply(links, middle, last));
  }

  /** Recurses only to the logarithm of the length. */
  private Affine compose(IntList links, int from, int to) {
    if (to - from == 1) {
      int node = links.get(from);
      return new Affine(
          arithmetic.coefficient(equations.constant(node)),
          arithmetic.coefficient(equations.weight(equations.first(node))));
    }
    Affine outer = compose(links, from, (from + to) >>> 1);
    Affine inner = compose(links, (from + to) >>> 1, to);
    return new Affine(
        arithmetic.plus(outer.constant, outer.weight, inner.constant),
        outer.weight.times(inner.weight));
  }
}
