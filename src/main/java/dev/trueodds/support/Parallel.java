package dev.trueodds.support;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.RefusedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way to work on every core: the caller and pooled helpers drain a source of items. */
public final class Parallel {

  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          work -> {
            Thread helper = new Thread(work, "trueodds-worker");
            helper.setDaemon(true);
            return helper;
          });

  private Parallel() {}

  public static int threads() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Maps 0 to {@code count - 1}. If tasks fail, throws what the earliest of them threw. */
  public static <T> List<T> map(int count, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(count, null));
    each(Math.min(threads(), count), count, () -> i -> results.set(i, task.apply(i)));
    return results;
  }

  /** Deals 0 to {@code count - 1} as {@link #drain} does. */
  public static void each(int threads, int count, Supplier<Consumer<Integer>> workers) {
    AtomicInteger next = new AtomicInteger();
    drain(threads, () -> next.get() < count ? next.getAndIncrement() : null, workers);
  }

  /**
   * Gives each thread a worker of its own, and deals them items until the source gives null. One
   * thread at a time reads the source, and none after a failure. Every item that was dealt is
   * finished, so what is thrown is the earliest failure, of a worker or of the source.
   */
  public static <T> void drain(
      int threads, Supplier<@Nullable T> source, Supplier<Consumer<T>> workers) {
    Dealer<T> dealer = new Dealer<>(source);
    Watch leader = Watch.current();
    List<Future<?>> helpers = new ArrayList<>();
    leader.helpers().addAndGet(Math.max(0, threads - 1));
    try {
      for (int i = 1; i < threads; i++) {
        Consumer<T> worker = workers.get();
        helpers.add(
            POOL.submit(
                () -> {
                  Watch.follow(leader);
                  dealer.feed(worker);
                }));
      }
      dealer.feed(workers.get());
      for (Future<?> helper : helpers) {
        helper.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      dealer.fail(-1, new RefusedException("interrupted", e));
    } catch (ExecutionException | RuntimeException | Error e) {
      dealer.fail(-1, e instanceof ExecutionException ? requireNonNull(e.getCause()) : e);
    } finally {
      leader.helpers().addAndGet(-Math.max(0, threads - 1));
    }
    if (dealer.failure instanceof Error error) {
      throw error;
    } else if (dealer.failure != null) {
      throw (RuntimeException) dealer.failure;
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
    return Math.max(1, threads() - Watch.current().helpers().get());
  }
}
