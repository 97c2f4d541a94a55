package dev.trueodds.source.states;

import static java.util.Objects.requireNonNull;

import dev.trueodds.support.Parallel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first search on every core. Runs of numbered items are expanded side by side into
 * private buffers, and merged one at a time in the order of their numbers. So new items get the
 * numbers that one thread would give them.
 */
public final class Frontier {
  /** Fewer waiting items are left until more have been merged. */
  private static final int FEWEST = 64;

  /** A turn takes microseconds, so an idle thread looks so many times before it begins to doze. */
  private static final int SPINS = 4000;

  private static final long DOZE_NANOS = 100_000;

  private final int threads;
  private final Supplier<Batch> batches;
  private final Deque<Batch> free = new ArrayDeque<>();

  /** The runs that were claimed and are not merged yet, in order. */
  private final Deque<Run> claimed = new ArrayDeque<>();

  private int next;
  private int known;
  private boolean merging;
  private volatile boolean over;

  /** Changes when there may be work for an idle thread. */
  private volatile int news;

  private static final class Run {
    final Batch batch;
    final int from;
    final int to;
    final int known;
    boolean expanded;

    Run(Batch batch, int from, int to, int known) {
      this.batch = batch;
      this.from = from;
      this.to = to;
      this.known = known;
    }
  }

  private Frontier(int next, int known, int threads, Supplier<Batch> batches) {
    this.next = next;
    this.known = known;
    this.threads = threads;
    this.batches = batches;
  }

  /** A buffer for one run of items at a time. */
  public interface Batch {
    /** How many items it would like next. */
    int appetite();

    /** Expands some of the {@code known} items. It may read only what earlier merges have made. */
    void expand(int from, int to, int known);

    /** Adds the results to the whole, and returns how many items are known now. */
    int merge();
  }

  /**
   * Expands the known items from one on, and all that they lead to, or throws what a batch threw.
   */
  public static void search(int from, int known, int threads, Supplier<Batch> batches) {
    Frontier frontier = new Frontier(from, known, threads, batches);
    Parallel.each(threads, threads, () -> unused -> frontier.work());
  }

  private void work() {
    try {
      for (Run run = null; !over; ) {
        int heard = news;
        boolean merges = run != null && run.expanded;
        if (run != null && !merges) {
          run.batch.expand(run.from, run.to, run.known);
        }
        run = exchange(run, merges ? requireNonNull(run).batch.merge() : 0);
        for (int spins = 0; run == null && news == heard && !over; spins++) {
          if (spins < SPINS) {
            Thread.onSpinWait();
          } else {
            LockSupport.parkNanos(DOZE_NANOS);
          }
        }
      }
    } finally {
      over = true;
    }
  }

  /**
   * Takes back a run, with the count that its merge gave, and hands out one to merge or to expand.
   */
  @SuppressWarnings("NonAtomicVolatileUpdate") // it is written only here
  private synchronized @Nullable Run exchange(@Nullable Run done, int count) {
    if (done != null && done.expanded) {
      free.push(claimed.remove().batch);
      known = count;
      merging = false;
    } else if (done != null) {
      done.expanded = true;
    }
    Run run = null;
    if (!merging && !claimed.isEmpty() && claimed.element().expanded) {
      merging = true;
      run = claimed.element();
    } else if (hasRun() || (claimed.isEmpty() && next < known)) {
      Batch batch = free.isEmpty() ? batches.get() : free.pop();
      int share = Math.min(batch.appetite(), Math.max(FEWEST, (known - next) / threads));
      run = new Run(batch, next, next + Math.min(known - next, share), known);
      next = run.to;
      claimed.add(run);
    }
    if (hasRun()) {
      news++;
    }
    if (claimed.isEmpty()) {
      over = true;
    }
    return run;
  }

  private boolean hasRun() {
    return known - next >= FEWEST && claimed.size() <= threads;
  }
}
