package dev.trueodds.support;

import dev.trueodds.model.RefusedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
    Parallel.<Integer>drain(
        Math.min(threads(), count),
        () -> next.get() < count ? next.getAndIncrement() : null,
        () -> i -> results.set(i, task.apply(i)));
    return results;
  }

  /**
   * Gives each thread a worker of its own, and deals them items until the source gives null. One
   * thread at a time reads the source, and none after a failure. Every item that was dealt is
   * finished, so what is thrown is the earliest failure, of a worker or of the source.
   */
  public static <T> void drain(
      int threads, Supplier<@Nullable T> source, Supplier<Consumer<T>> workers) {
    Dealer<T> dealer = new Dealer<>(source);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      Consumer<T> worker = workers.get();
      helpers.add(start(() -> dealer.feed(worker)));
    }
    dealer.feed(workers.get());
    helpers.forEach(Parallel::join);
    if (dealer.failure != null) {
      throw rethrown(dealer.failure);
    }
  }

  private static final class Dealer<T> {
    private final Supplier<@Nullable T> source;
    private long dealt;
    private long failedAt = Long.MAX_VALUE;
    private @Nullable Throwable failure;

    Dealer(Supplier<@Nullable T> source) {
      this.source = source;
    }

    void feed(Consumer<T> worker) {
      while (true) {
        long place;
        T item;
        synchronized (this) {
          place = dealt++;
          item = failure == null ? read(place) : null;
        }
        if (item == null) {
          return;
        }
        try {
          worker.accept(item);
        } catch (RuntimeException | Error e) {
          fail(place, e);
        }
      }
    }

    private @Nullable T read(long place) {
      try {
        return source.get();
      } catch (RuntimeException | Error e) {
        fail(place, e);
        return null;
      }
    }

    private synchronized void fail(long place, Throwable thrown) {
      if (place < failedAt) {
        failedAt = place;
        failure = thrown;
      }
    }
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
