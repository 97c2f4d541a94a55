package dev.trueodds.source.prism;

import dev.trueodds.support.IntList;
import java.util.BitSet;

/** From where play can get to a goal, through the allowed states. */
final class Reach {
  private static final int MOST_SWEEPS = 8;

  private final StateSpace space;
  private final BitSet allowed;

  Reach(StateSpace space, BitSet allowed) {
    this.space = space;
    this.allowed = allowed;
  }

  /** Most edges lead to later states, so a few sweeps from the last state tend to find them all. */
  BitSet of(BitSet goal) {
    BitSet reaching = (BitSet) goal.clone();
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      if (!sweep(reaching)) {
        return reaching;
      }
    }
    int[] distance = distances(reaching);
    for (int state = 0; state < distance.length; state++) {
      reaching.set(state, distance[state] != Integer.MAX_VALUE);
    }
    return reaching;
  }

  private boolean sweep(BitSet reaching) {
    boolean grew = false;
    for (int state = reaching.previousClearBit(space.states.size() - 1);
        state >= 0;
        state = reaching.previousClearBit(state - 1)) {
      if (allowed.get(state) && leadsTo(state, reaching)) {
        reaching.set(state);
        grew = true;
      }
    }
    return grew;
  }

  private boolean leadsTo(int state, BitSet states) {
    for (int edge = space.firstEdge(state), end = space.firstEdge(state + 1); edge < end; edge++) {
      if (states.get(space.targets.get(edge))) {
        return true;
      }
    }
    return false;
  }

  /** For each state, the fewest steps to a goal state; or MAX_VALUE. */
  int[] distances(BitSet goal) {
    int[] starts = new int[space.states.size() + 2];
    for (int edge = 0; edge < space.targets.size(); edge++) {
      starts[space.targets.get(edge) + 2]++;
    }
    for (int i = 2; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    int[] sources = new int[space.targets.size()];
    int[] distance = new int[space.states.size()];
    IntList queue = new IntList();
    for (int state = 0; state < space.states.size(); state++) {
      for (int edge = space.firstEdge(state); edge < space.firstEdge(state + 1); edge++) {
        sources[starts[space.targets.get(edge) + 1]++] = state;
      }
      distance[state] = goal.get(state) ? 0 : Integer.MAX_VALUE;
      if (goal.get(state)) {
        queue.add(state);
      }
    }
    for (int head = 0; head < queue.size(); head++) {
      int state = queue.get(head);
      for (int at = starts[state]; at < starts[state + 1]; at++) {
        if (distance[sources[at]] == Integer.MAX_VALUE && allowed.get(sources[at])) {
          distance[sources[at]] = distance[state] + 1;
          queue.add(sources[at]);
        }
      }
    }
    return distance;
  }
}
