package dev.trueodds.solve.exact;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * The values solved so far. Each is dropped when the last equation that refers to it is done.
 * Components that do not lead to each other may use it at once.
 */
final class Store {
  private final Equations equations;
  private final @Nullable Factored[] values;

  /** How many unfinished equations refer to a node; a wanted node has one more, which stays. */
  private final AtomicIntegerArray users;

  private final BitSet wanted = new BitSet();

  Store(Components components, int[] wantedNodes) {
    equations = components.equations();
    values = new Factored[equations.size()];
    int[] counts = new int[equations.size()];
    for (int at = 0; at < components.reached(); at++) {
      int node = components.member(at);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        counts[equations.target(edge)]++;
      }
    }
    for (int node : wantedNodes) {
      wanted.set(node);
      counts[node]++;
    }
    users = new AtomicIntegerArray(counts);
  }

  boolean has(int node) {
    return values[node] != null;
  }

  Factored get(int node) {
    return requireNonNull(values[node]);
  }

  void set(int node, Factored value) {
    values[node] = value;
  }

  /** Whether just one equation refers to the node, and nobody else wants it. */
  boolean hasOneUser(int node) {
    return users.get(node) == 1 && !wanted.get(node);
  }

  /** Notes that the node's equation is done with its successors. */
  void release(int node) {
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      if (users.decrementAndGet(equations.target(edge)) == 0) {
        values[equations.target(edge)] = null;
      }
    }
  }

  /** For each member of a component, whether anything outside it needs the member's value. */
  BitSet neededOutside(Components components, int component) {
    int from = components.from(component);
    int[] inside = new int[components.to(component) - from];
    for (int at = from; at < components.to(component); at++) {
      int node = components.member(at);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        int index = components.position(equations.target(edge)) - from;
        if (index >= 0) {
          inside[index]++;
        }
      }
    }
    BitSet needed = new BitSet(inside.length);
    for (int i = 0; i < inside.length; i++) {
      needed.set(i, users.get(components.member(from + i)) > inside[i]);
    }
    return needed;
  }
}
