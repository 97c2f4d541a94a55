package dev.trueodds.source.prism;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.states.Frontier;
import java.util.Arrays;

/**
 * Works out the choices of a run of states into a {@link Findings}. A state that fails, or that
 * overflows the buffer, is left for the merge, so that errors and limits are met in order.
 */
final class Expander implements Frontier.Batch {
  private static final int MOST_STATES = 4096;

  private final StateSpace space;
  private final Groups groups;
  private final Findings found;
  private final Firings[] firings;
  private final long[] state;
  private final long[] candidates;

  // For each part of the group in hand: its enabled commands, from ends[part] on, and its pick.
  private final int[] ends;
  private final int[] enabled;
  private final Firings.Firing[] fired;
  private final Rule.Branches[] branches;
  private final Rule.Branches[] picked;

  /** The state after the updates of so many parts. */
  private final long[][] updated;

  private int maker;
  private boolean chosen;
  private boolean merging;
  private int next;
  private int end;
  private int appetite = MOST_STATES;

  private static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  Expander(StateSpace space, Groups groups) {
    this.space = space;
    this.groups = groups;
    int words = space.states.words();
    int count = groups.rules.size();
    int[] values = space.newValues();
    found = new Findings(space);
    firings = new Firings[count];
    Arrays.setAll(
        firings, i -> new Firings(groups.rules.get(i), words, found.coefficients, values));
    candidates = groups.sieve.newSet();
    ends = new int[groups.widest + 1];
    enabled = new int[count];
    fired = new Firings.Firing[count];
    branches = new Rule.Branches[count];
    picked = new Rule.Branches[groups.widest];
    updated = new long[groups.widest + 1][words];
    state = updated[0];
  }

  @Override
  public int appetite() {
    return appetite;
  }

  @Override
  public void expand(int from, int to, int known) {
    merging = false;
    end = to;
    try {
      for (next = from; next < end; next++) {
        expand(next);
      }
    } catch (Overflow | RefusedException | StackOverflowError e) {
      found.dropLastState();
    }
    appetite = Math.max(1, Math.min(MOST_STATES, found.statesThatFit()));
    found.lookUp(known);
  }

  @Override
  public int merge() {
    merging = true;
    try {
      for (; next < end; next++) {
        expand(next);
      }
    } catch (TooLargeException e) {
      throw e;
    } catch (RefusedException e) {
      found.flush();
      throw space.inState(e, next);
    }
    found.flush();
    return space.states.size();
  }

  private void expand(int number) {
    found.addState();
    chosen = false;
    space.states.read(number, state);
    groups.sieve.sift(state, candidates);
    for (int rule = Sieve.next(candidates, 0); rule < firings.length; ) {
      int[] parts = groups.parts[rule];
      if (isEnabled(parts)) {
        combine(0, parts.length - 1);
      }
      rule = Sieve.next(candidates, parts[parts.length - 1]);
    }
    if (!chosen) {
      found.addChoice(StateSpace.DEADLOCK);
      addEdge(state, Coefficients.ONE);
    }
  }

  /** Whether each part of a group has an enabled command. If so, they are all fired. */
  private boolean isEnabled(int[] parts) {
    int count = 0;
    for (int part = 1; part < parts.length; part++) {
      for (int rule = Sieve.next(candidates, parts[part - 1]);
          rule < parts[part];
          rule = Sieve.next(candidates, rule + 1)) {
        Firings.Firing firing = firings[rule].in(state);
        if (firing != null) {
          enabled[count] = rule;
          fired[count++] = firing;
        }
      }
      if (count == ends[part - 1]) {
        return false;
      }
      ends[part] = count;
    }
    for (int i = 0; i < count; i++) {
      branches[i] = firings[enabled[i]].branches(fired[i], state);
    }
    return true;
  }

  /** Recurses over the modules that synchronise, not over states. */
  private void combine(int part, int parts) {
    for (int i = ends[part]; i < ends[part + 1]; i++) {
      picked[part] = branches[i];
      maker = part == 0 ? enabled[i] : maker;
      if (part + 1 < parts) {
        combine(part + 1, parts);
      } else {
        chosen = true;
        found.addChoice(maker);
        branch(0, parts, Coefficients.ONE);
      }
    }
  }

  /** Modules write different variables, so their updates are independent. */
  private void branch(int part, int parts, int weight) {
    int[] weights = picked[part].weights();
    long[] changes = picked[part].changes();
    long[] before = updated[part];
    long[] after = updated[part + 1];
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] != Coefficients.ZERO) {
        for (int word = 0, at = 2 * i * after.length; word < after.length; word++, at += 2) {
          after[word] = (before[word] & ~changes[at]) | changes[at + 1];
        }
        int product = found.coefficients.times(weight, weights[i]);
        if (part + 1 < parts) {
          branch(part + 1, parts, product);
        } else {
          addEdge(after, product);
        }
      }
    }
  }

  private void addEdge(long[] successor, int weight) {
    if (found.isFull()) {
      if (!merging) {
        throw new Overflow();
      }
      found.flush();
    }
    found.addEdge(successor, weight);
  }
}
