package dev.trueodds.ask;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Incoming;
import dev.trueodds.equations.Player;
import dev.trueodds.number.Rational;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.OptionalInt;

/** The most that a player could collect from each node of a chain, if chance went their way. */
final class Extremes {
  private static final int NONE = -1;

  private final Equations play;
  private final Player player;
  private final Rational[] best;

  /** The successor that gave each node its total. A cycle of these gains on every round. */
  private final int[] via;

  private int gainingNode = NONE;

  /**
   * Bellman and Ford with a queue. Each component is searched for a gaining cycle once in as many
   * gains as it has members, so that the search at most doubles the work.
   */
  Extremes(Components components, Player player) {
    play = components.equations();
    this.player = player;
    best = new Rational[play.size()];
    via = new int[play.size()];
    Arrays.fill(via, NONE);
    Incoming incoming = new Incoming(play, components::reaches);
    int[] searched = new int[play.size()];
    BitSet waiting = new BitSet();
    for (int c = 0; c < components.count() && gainingNode == NONE; c++) {
      int[] members = components.members(c);
      Deque<Integer> queue = new ArrayDeque<>();
      for (int member : members) {
        queue.add(member);
        waiting.set(member);
      }
      for (long gains = 0; !queue.isEmpty() && gainingNode == NONE; ) {
        int node = queue.remove();
        waiting.clear(node);
        if (!improve(node)) {
          continue;
        }
        for (int slot = incoming.first(node); slot < incoming.end(node); slot++) {
          int source = incoming.source(slot);
          if (components.position(source) < components.to(c) && !waiting.get(source)) {
            queue.add(source);
            waiting.set(source);
          }
        }
        if (++gains % members.length == 0 && gains > members.length) {
          gainingNode = onCycle(members, searched);
        }
      }
    }
  }

  /** A node that play can go round through, gaining each time. If there is one, no total holds. */
  OptionalInt gainingNode() {
    return gainingNode == NONE ? OptionalInt.empty() : OptionalInt.of(gainingNode);
  }

  Rational from(int node) {
    return best[node];
  }

  private boolean improve(int node) {
    Rational onward = play.ends(node) ? Rational.ZERO : null;
    int successor = NONE;
    for (int edge = play.first(node); edge < play.end(node); edge++) {
      Rational next = best[play.target(edge)];
      if (next != null && (onward == null || player.sign() * next.compareTo(onward) > 0)) {
        onward = next;
        successor = play.target(edge);
      }
    }
    Rational total =
        onward == null ? null : onward.add(play.coefficients().get(play.constant(node)));
    if (total == null || total.equals(best[node])) {
      return false;
    }
    best[node] = total;
    via[node] = successor;
    return true;
  }

  /** The least node of a cycle of {@link #via}. Only members are marked as not yet walked. */
  private int onCycle(int[] members, int[] marks) {
    Arrays.stream(members).forEach(member -> marks[member] = NONE);
    for (int from : members) {
      int node = from;
      for (; node != NONE && marks[node] == NONE; node = via[node]) {
        marks[node] = from + 1;
      }
      if (node != NONE && marks[node] == from + 1) {
        int least = node;
        for (int other = via[node]; other != node; other = via[other]) {
          least = Math.min(least, other);
        }
        return least;
      }
    }
    return NONE;
  }
}
