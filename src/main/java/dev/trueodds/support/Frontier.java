package dev.trueodds.support;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A breadth-first search on every core. Runs of numbered items are expanded side by side into
 * private buffers, and merged one at a time in the order of their numbers. So new items get the
 * numbers that one thread would give them.
 */
public final class Frontier {
  /** Fewer waiting items do not repay waking another thread. */
  private static final int WORTH_SHARING = 512;

  /** So many runs for each thread in a round keep the wait at its end short. */
  private static final int RUNS = 8;

  private Frontier() {}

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
   * Expands the first {@code start} items and all that they lead to, or throws what a batch threw.
   * In each round one task merges the runs of the round before, while the others expand new ones.
   */
  public static void search(int start, int threads, Supplier<Batch> batches) {
    Deque<Batch> free = new ArrayDeque<>();
    AtomicInteger known = new AtomicInteger(start);
    List<Batch> expanded = List.of();
    for (int claimed = 0; claimed < known.get() || !expanded.isEmpty(); ) {
      List<Batch> merging = expanded;
      int seen = known.get();
      int sharers = seen - claimed < WORTH_SHARING ? 1 : threads;
      int share = Math.max(WORTH_SHARING / 2, (seen - claimed) / (RUNS * sharers));
      List<Runnable> tasks = new ArrayList<>();
      tasks.add(() -> merging.forEach(batch -> known.set(batch.merge())));
      expanded = new ArrayList<>();
      while (claimed < seen && expanded.size() < (sharers == 1 ? 1 : RUNS * sharers)) {
        Batch batch = free.isEmpty() ? batches.get() : free.pop();
        int from = claimed;
        int to = from + Math.min(seen - from, Math.min(share, batch.appetite()));
        tasks.add(() -> batch.expand(from, to, seen));
        expanded.add(batch);
        claimed = to;
      }
      Parallel.each(sharers, tasks.size(), () -> task -> tasks.get(task).run());
      merging.forEach(free::push);
    }
  }
}
