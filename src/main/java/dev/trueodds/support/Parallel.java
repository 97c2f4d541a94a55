package dev.trueodds.support;

import dev.trueodds.model.RefusedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/** Runs independent tasks on every core, with the results in order. */
public final class Parallel {
  private static final AtomicInteger HELPERS = new AtomicInteger();

  private Parallel() {}

  public static int threads() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Maps 0 to {@code count - 1}. If tasks fail, throws what the earliest of them threw. */
  public static <T> List<T> map(int count, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(count, null));
    AtomicInteger next = new AtomicInteger();
    SortedMap<Integer, Throwable> failures = Collections.synchronizedSortedMap(new TreeMap<>());
    Runnable worker =
        () -> {
          for (int i = 0; failures.isEmpty() && (i = next.getAndIncrement()) < count; ) {
            try {
              results.set(i, task.apply(i));
            } catch (RuntimeException | Error e) {
              failures.put(i, e);
            }
          }
        };
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(threads(), count); i++) {
      helpers.add(start(worker));
    }
    worker.run();
    helpers.forEach(Parallel::join);
    if (failures.isEmpty()) {
      return results;
    }
    throw rethrown(failures.values().iterator().next());
  }

  /** How many threads one more task may use, its own included, and leave no core overbooked. */
  public static int available() {
    return Math.max(1, threads() - HELPERS.get());
  }

  static Thread start(Runnable work) {
    HELPERS.incrementAndGet();
    Thread helper =
        new Thread(
            () -> {
              try {
                work.run();
              } finally {
                HELPERS.decrementAndGet();
              }
            },
            "trueodds-worker");
    helper.setDaemon(true);
    helper.start();
    return helper;
  }

  /** Throws an error, and returns anything else for the caller to throw. */
  static RuntimeException rethrown(Throwable unchecked) {
    if (unchecked instanceof Error error) {
      throw error;
    }
    return (RuntimeException) unchecked;
  }

  static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RefusedException("interrupted", e);
    }
  }
}
