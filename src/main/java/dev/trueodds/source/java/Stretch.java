package dev.trueodds.source.java;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Payoff;
import dev.trueodds.equations.PayoffNodes;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.replay.OddsCache;
import dev.trueodds.source.java.replay.Replay;
import dev.trueodds.source.java.replay.Scoring;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.source.states.Frontier;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Watch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Plays the steps of a run of states on any thread, into rows, states and coefficients of its own.
 * Merging then makes each node in the order in which one thread would have. It takes only frozen
 * states, and reports no mistake: from the first step that it cannot do, the explorer goes on
 * alone.
 */
final class Stretch implements Frontier.Batch {
  /** A run aims at so many branches, whose rows stay in a core's cache. */
  private static final int USUAL_BRANCHES = 1 << 12;

  private static final int MOST_BRANCHES = 1 << 24;

  /** So many table entries are fetched together. */
  private static final int STRIDE = 128;

  /** Ends the search, at a state that was not expanded. */
  static final class HandedBack extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Explorer explorer;
  private final Coefficients coefficients = Coefficients.scratch();
  private final EquationsBuilder rows = new EquationsBuilder(coefficients);
  private final ValueTable states;
  private final @Nullable PayoffNodes payoffs;
  private final Replay replay;
  private final Replay.Stepping step;
  private final long varying;

  /** Node i here is the explorer's {@code from + i}. Those up to {@code done} were expanded. */
  private int from;

  private int done;
  private int to;

  // After each of those nodes: how many nodes there were here, and how many branches its step had.
  private final IntList made = new IntList();
  private final IntList branches = new IntList();

  private @Nullable Object[] sources = {};
  private int[] hashes = new int[0];
  private int[] renumbered = new int[0];
  private int[] knownIds = new int[0];
  private final IntList inner = new IntList();
  private int keysTaken;
  private int appetite = 16;

  /** Takes what was prefetched, so that the compiler keeps those reads. */
  long fetched;

  Stretch(Explorer explorer, long varying, OddsCache.Shared odds) {
    this.explorer = explorer;
    this.varying = varying;
    step = explorer.step;
    states = explorer.states.annex(rows::newNode);
    Scoring scoring = explorer.scoring(rows);
    payoffs = scoring.payoffs();
    replay =
        new Replay(
            rows,
            states,
            new OddsCache(coefficients, explorer.copy, explorer.budget, odds),
            scoring,
            explorer.budget);
  }

  @Override
  public int appetite() {
    return appetite;
  }

  @Override
  public void expand(int first, int end, int known) {
    from = first;
    to = end;
    clear();
    long before = replay.branches();
    Watch watch = Place.enter(() -> explorer.placeAt(done));

    try {
      done = from;
      sources = explorer.states.frozenRun(from, to);
      for (Object state : sources) {
        if (replay.branches() - before > MOST_BRANCHES
            || (InputReads.of(step.model()) & varying) != 0) {
          break;
        }
        play(state);
        done++;
      }
    } catch (RuntimeException | Error e) {
      explorer.copy.forgetEffect();
    } finally {
      watch.leave();
    }
    appetite =
        (int)
            Math.min(
                USUAL_BRANCHES,
                1 + (long) USUAL_BRANCHES * (to - from) / (replay.branches() - before + 1));
    hashes = states.hashes(hashes);
  }

  private void clear() {
    coefficients.dropLoose();
    rows.clear();
    rows.newNodes(to - from);
    states.clear();
    made.truncate(0);
    branches.truncate(0);
    if (payoffs != null) {
      payoffs.clear();
    }
  }

  private void play(@Nullable Object state) {
    long before = replay.branches();
    if (state != null) {
      replay.expand(done - from, state, step, done % Explorer.CONFIRMED_SHARE == 0);
    }
    made.add(rows.nodeCount());
    branches.add((int) (replay.branches() - before));
  }

  @Override
  public int merge() {
    renumbered = renumbered.length < rows.nodeCount() ? new int[2 * rows.nodeCount()] : renumbered;
    knownIds =
        knownIds.length < coefficients.size()
            ? Arrays.copyOf(knownIds, 2 * coefficients.size())
            : knownIds;
    keysTaken = 0;
    for (int own = 0; own < done - from; own++) {
      if (branches.get(own) > 0) {
        merge(own);
      }
    }
    explorer.mergedUpTo(done, replay.everDiscarded());
    if (done < to) {
      throw new HandedBack();
    }
    return explorer.rows.nodeCount();
  }

  private void merge(int own) {
    EquationsBuilder whole = explorer.rows;
    for (int node = own == 0 ? to - from : made.get(own - 1), end = made.get(own);
        node < end;
        node++) {
      renumbered[node] = states.has(node) ? takeState(node, own) : takeInner(node);
    }
    whole.take(from + own, rows, own, renumbered, knownIds);
    while (inner.size() > 0) {
      int node = inner.removeLast();
      whole.take(renumbered[node], rows, node, renumbered, knownIds);
    }
    explorer.tookOver(from + own, branches.get(own));
  }

  @SuppressWarnings(
      "ReferenceEquality") // a step that stays mostly returns the state that it was given
  private int takeState(int node, int own) {
    if (keysTaken % STRIDE == 0) {
      fetched +=
          explorer.states.prefetch(hashes, keysTaken, Math.min(states.size(), keysTaken + STRIDE));
    }
    int key = keysTaken++;
    return states.find(node) == sources[own]
        ? from + own
        : explorer.states.take(states, key, hashes[key]);
  }

  /** Nodes that only pay, or only end the game, may be there already. */
  private int takeInner(int node) {
    Payoff payoff = payoffs == null ? null : payoffs.payoffs().get(node);
    if (payoff != null) {
      return requireNonNull(explorer.scoring().payoffs())
          .before(payoff, rows.onlyEnds(node) ? -1 : renumbered[rows.firstTarget(node)]);
    }
    if (rows.onlyEnds(node)) {
      return explorer.rows.endingLike(rows, node);
    }
    inner.add(node);
    return explorer.rows.newNode();
  }
}
