package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The least and the most that a play can have collected on coming to each node. Totals in a range
 * need every cycle to pay 0 in all, so within a component they differ by fixed amounts.
 */
final class Collected {
  private final Explored explored;
  private final Explored.Detail detail;
  private final Interval range;
  private final Equations equations;
  private final @Nullable Interval[] before;

  /** Refuses a game in which an explored play leaves the range. */
  Collected(Explored explored, Explored.Detail detail, BitSet frontier, Interval range) {
    this.explored = explored;
    this.detail = detail;
    this.range = range;
    equations = explored.equations();
    before = new Interval[equations.size()];
    before[explored.starts()[0]] = new Interval(Rational.ZERO, Rational.ZERO);
    Components components = Components.of(equations, explored.starts());
    for (int c = components.count() - 1; c >= 0; c--) {
      int[] members = components.members(c);
      if (components.isCyclic(c)) {
        level(members);
      }
      for (int node : members) {
        Interval after = shifted(at(node), pays(node));
        boolean last =
            !frontier.get(node)
                && !detail.at(node).discards()
                && (equations.ends(node) || (members[0] == node && components.isClosed(c)));
        if (last && !(range.contains(after.lower()) && range.contains(after.upper()))) {
          throw broken(
              node,
              "a play ends with the total "
                  + Decimals.abridged(
                      range.contains(after.lower()) ? after.upper() : after.lower()));
        }
        for (int edge = equations.first(node); edge < equations.end(node); edge++) {
          before[equations.target(edge)] = hull(before[equations.target(edge)], after);
        }
      }
    }
  }

  Interval at(int node) {
    return requireNonNull(before[node]);
  }

  private Rational pays(int node) {
    return detail.at(node).total(requireNonNull(detail.quantity()));
  }

  private static Interval shifted(Interval interval, Rational by) {
    return by.signum() == 0 ? interval : interval.plus(new Interval(by, by));
  }

  private static Interval hull(@Nullable Interval one, Interval other) {
    return one == null
        ? other
        : new Interval(one.lower().min(other.lower()), one.upper().max(other.upper()));
  }

  /** Gives each member of a cycle what can come in at any of them. */
  private void level(int[] members) {
    Map<Integer, Rational> offsets = new HashMap<>(Map.of(members[0], Rational.ZERO));
    Set<Integer> inside = IntStream.of(members).boxed().collect(Collectors.toSet());
    Interval first = null;
    for (Deque<Integer> waiting = new ArrayDeque<>(offsets.keySet()); !waiting.isEmpty(); ) {
      int node = waiting.remove();
      Rational offset = requireNonNull(offsets.get(node));
      first = before[node] == null ? first : hull(first, shifted(at(node), offset.negate()));
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        int target = equations.target(edge);
        Rational next = offset.add(pays(node));
        if (inside.contains(target) && offsets.putIfAbsent(target, next) == null) {
          waiting.add(target);
        }
        if (inside.contains(target) && !next.equals(offsets.get(target))) {
          throw broken(node, "play can go round and gain or lose each time");
        }
      }
    }
    for (int node : members) {
      before[node] = shifted(requireNonNull(first), requireNonNull(offsets.get(node)));
    }
  }

  private RefusedException broken(int node, String how) {
    return new RefusedException(
        "the quantity %s is declared to lie from %s to %s, but %s. A shortest path to that state: %s"
            .formatted(
                UserText.quote(requireNonNull(detail.quantity())),
                range.lower(),
                range.upper(),
                how,
                explored.names().path(node)));
  }
}
