package dev.trueodds.solve.enclose;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.support.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encloses linear cycles whose loops all pass through one node, the hub. With the hub held at 0,
 * its row gives what is gained on one trip, and that is divided by the chance of leaving on it.
 */
final class HubCycles {
  private final Components components;
  private final Equations equations;
  private final Balls coefficients;
  private final Balls values;

  /** Each member's chance of leaving before it reaches the hub; 1 outside the cycle. */
  private @Nullable Balls leaving;

  /**
   * The chance of leaving is 1 less that of coming back, so the inner edges alone decide it. It is
   * kept for as long as one cycle after another has the same inner edges.
   */
  private final Balls hubLeaving = new Balls(1);

  private final Balls loopLeaving = new Balls(1);

  /** For each inner edge of the last cycle: its two ends, counted from the hub, and its weight. */
  private final IntList innerEdges = new IntList();

  HubCycles(Components components, Balls coefficients, Balls values) {
    this.components = components;
    this.equations = components.equations();
    this.coefficients = coefficients;
    this.values = values;
  }

  /** Writes the members' balls, or returns false if the cycle has no hub or nothing was proved. */
  boolean enclose(int component) {
    int from = components.from(component);
    int last = components.to(component) - 1;
    if (from == last && encloseLoop(components.member(last))) {
      return true;
    }
    if (!hasLastInnerEdges(from, last)) {
      if (!components.endsInHub(component)) {
        return false;
      }
      remember(from, last);
    }
    int hub = components.member(last);
    for (int at = from; at <= last; at++) {
      values.sumRow(equations, components.member(at), coefficients);
    }
    values.divide(hub, hubLeaving, 0);
    for (int at = from; at < last; at++) {
      values.sumRow(equations, components.member(at), coefficients);
    }
    return values.isFinite(hub);
  }

  /**
   * A node that refers only to itself, by a small fraction n / d, is left with the chance (d - n) /
   * d.
   */
  private boolean encloseLoop(int node) {
    Coefficients numbers = equations.coefficients();
    int back = equations.weight(equations.edgeTo(node, node));
    if (numbers.denominator(back) == 0) {
      return false;
    }
    loopLeaving.set(
        0,
        (double) numbers.denominator(back) - numbers.numerator(back),
        numbers.denominator(back),
        0);
    values.sumRow(equations, node, coefficients);
    values.divide(node, loopLeaving, 0);
    if (!values.isFinite(node)) {
      values.setExactly(node, 0);
      return false;
    }
    return true;
  }

  private boolean hasLastInnerEdges(int from, int last) {
    int matched = 0;
    for (int at = from; at <= last; at++) {
      int node = components.member(at);
      for (int edge = equations.first(node), end = equations.end(node); edge < end; edge++) {
        int target = components.position(equations.target(edge));
        if (target >= from) {
          if (matched == innerEdges.size()
              || innerEdges.get(matched) != last - at
              || innerEdges.get(matched + 1) != last - target
              || innerEdges.get(matched + 2) != equations.weight(edge)) {
            return false;
          }
          matched += 3;
        }
      }
    }
    return matched == innerEdges.size();
  }

  /** Sums the chance of leaving from non-negative terms, so that nothing cancels. */
  private void remember(int from, int last) {
    if (leaving == null) {
      leaving = new Balls(equations.size());
      Arrays.fill(leaving.high, 1);
    }
    innerEdges.truncate(0);
    leaving.setExactly(components.member(last), 0);
    for (int at = from; at <= last; at++) {
      int node = components.member(at);
      leaving.sumRow(equations, node, equations.exit(node), coefficients, leaving, node);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        int target = components.position(equations.target(edge));
        if (target >= from) {
          innerEdges.add(last - at);
          innerEdges.add(last - target);
          innerEdges.add(equations.weight(edge));
        }
      }
    }
    hubLeaving.copy(0, leaving, components.member(last));
    for (int at = from; at <= last; at++) {
      leaving.setExactly(components.member(at), 1);
    }
  }
}
