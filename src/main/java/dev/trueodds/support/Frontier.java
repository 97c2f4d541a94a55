package dev.trueodds.support;

import dev.trueodds.model.RefusedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first search on every core. Runs of numbered items are expanded side by side into
 * private buffers, and merged one at a time in the order of their numbers. So new items get the
 * numbers that one thread would give them.
 */
public final class Frontier {
  /** Fewer waiting items do not repay waking another thread. */
  private static final int WORTH_SHARING = 512;

  /** A buffer for one run of items at a time. */
  public interface Batch {
    /** How many items it would like next. */
    int appetite();

    /** Expands some of the {@code known} items. It may read only what earlier merges have made. */
    void expand(int from, int to, int known);

    /** Adds the results to the whole, and returns how many items are known now. */
    int merge();
  }

  private static final class Slot {
    final Batch batch;
    int from;
    int to;
    int known;
    boolean expanded;

    Slot(Batch batch) {
      this.batch = batch;
    }
  }

  private final Supplier<Batch> batches;
  private final int threads;
  private final Deque<Slot> taken = new ArrayDeque<>();
  private final Deque<Slot> free = new ArrayDeque<>();
  private final List<Thread> helpers = new ArrayList<>();
  private int claimed;
  private int known;
  private int sleepers;
  private boolean merging;
  private @Nullable Throwable failure;

  private Frontier(int known, int threads, Supplier<Batch> batches) {
    this.known = known;
    this.threads = threads;
    this.batches = batches;
  }

  /**
   * Expands the first {@code known} items and all that they lead to, or throws what a batch threw.
   */
  public static void search(int known, int threads, Supplier<Batch> batches) {
    Frontier frontier = new Frontier(known, threads, batches);
    frontier.work();
    frontier.helpers.forEach(Parallel::join);
    if (frontier.failure != null) {
      throw Parallel.rethrown(frontier.failure);
    }
  }

  private void work() {
    try {
      for (Slot slot = next(); slot != null; slot = next()) {
        if (slot.expanded) {
          merged(slot, slot.batch.merge());
        } else {
          slot.batch.expand(slot.from, slot.to, slot.known);
          expanded(slot);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new RefusedException("interrupted", e));
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  /** A slot to merge if it is expanded, and else to expand; null at the end. */
  private synchronized @Nullable Slot next() throws InterruptedException {
    while (failure == null && (claimed < known || !taken.isEmpty())) {
      if (!merging && !taken.isEmpty() && taken.getFirst().expanded) {
        merging = true;
        return taken.getFirst();
      }
      if (taken.isEmpty() || isWorthSharing()) {
        return claim();
      }
      sleepers++;
      wait();
      sleepers--;
    }
    notifyAll();
    return null;
  }

  private boolean isWorthSharing() {
    return known - claimed >= WORTH_SHARING && taken.size() < 2 * threads;
  }

  private Slot claim() {
    Slot slot = free.isEmpty() ? new Slot(batches.get()) : free.pop();
    int fairShare = Math.max(WORTH_SHARING, (known - claimed) / threads);
    slot.from = claimed;
    claimed += Math.min(known - claimed, Math.min(fairShare, slot.batch.appetite()));
    slot.to = claimed;
    slot.known = known;
    slot.expanded = false;
    taken.add(slot);
    if (isWorthSharing() && sleepers == 0 && helpers.size() + 1 < threads) {
      helpers.add(Parallel.start(this::work));
    }
    return slot;
  }

  private synchronized void expanded(Slot slot) {
    slot.expanded = true;
  }

  private synchronized void merged(Slot slot, int nowKnown) {
    known = nowKnown;
    merging = false;
    taken.removeFirst();
    free.push(slot);
    if (sleepers > 0 && isWorthSharing()) {
      notifyAll();
    }
  }

  private synchronized void fail(Throwable thrown) {
    failure = failure == null ? thrown : failure;
    notifyAll();
  }
}
