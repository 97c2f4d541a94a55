package dev.trueodds.source.states;

import dev.trueodds.support.Parallel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A breadth-first search on every core. Each thread expands a run of numbered items into a buffer
 * of its own, and merges it when the earlier runs have been. So new items get the numbers that one
 * thread would give them.
 */
public final class Frontier {
  /** Fewer waiting items are left until more have been merged. */
  private static final int FEWEST = 64;

  /** A turn takes microseconds, so an idle thread looks so many times before it begins to doze. */
  private static final int SPINS = 20_000;

  private static final long DOZE_NANOS = 20_000;

  private final int threads;

  // Runs are known by their first items: that of the next to be claimed, and of the next to be
  // merged.
  private final AtomicInteger unclaimed;
  private volatile int merged;
  private volatile int known;
  private volatile boolean failed;

  private Frontier(int from, int known, int threads) {
    unclaimed = new AtomicInteger(from);
    merged = from;
    this.known = known;
    this.threads = threads;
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
    Frontier frontier = new Frontier(from, known, threads);
    Parallel.each(threads, threads, () -> unused -> frontier.work(batches));
  }

  private void work(Supplier<Batch> batches) {
    try {
      Batch batch = batches.get();
      // Items are known before the run that found them counts as merged.
      for (int spins = 0, done = merged; !failed && done < known; done = merged) {
        int from = unclaimed.get();
        int seen = known;
        int to =
            from
                + Math.min(
                    seen - from,
                    Math.min(batch.appetite(), Math.max(FEWEST, (seen - done) / threads)));
        // A short run goes to the thread that has just merged, or to one that has long been idle.
        if (to > from
            && (seen - from >= FEWEST || (from == done && spins % SPINS == 0))
            && unclaimed.compareAndSet(from, to)) {
          batch.expand(from, to, seen);
          merge(batch, from, to);
          spins = 0;
        } else {
          spins = idle(spins);
        }
      }
    } catch (RuntimeException | Error e) {
      failed = true;
      throw e;
    }
  }

  private void merge(Batch batch, int from, int to) {
    for (int spins = 0; merged != from && !failed; ) {
      spins = idle(spins);
    }
    if (!failed) {
      known = batch.merge();
      merged = to;
    }
  }

  private static int idle(int spins) {
    if (spins < SPINS) {
      Thread.onSpinWait();
    } else {
      LockSupport.parkNanos(DOZE_NANOS);
    }
    return Math.min(SPINS, spins + 1);
  }
}
