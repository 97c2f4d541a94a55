package dev.trueodds.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share one short job after another. A job that is likely to be over before they would
 * wake is left to the caller alone, so the results must not depend on who does what.
 */
public final class Crew implements AutoCloseable {
  private static final long WORTH_SHARING_NANOS = 150_000;

  /** Each thread comes back for more items about so many times in a job. */
  private static final int HELPINGS = 16;

  private final Supplier<IntConsumer> workers;
  private final IntConsumer own;
  private final int threads;
  private final List<Thread> helpers = new ArrayList<>();
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** It advances at the start and at the end of each shared job. */
  private final Phaser phaser = new Phaser(1);

  private int end;
  private int helping;
  private double nanosPerItem = WORTH_SHARING_NANOS / 2.0;

  /** The supplier makes one worker for each thread, on the caller's thread. */
  public Crew(int threads, Supplier<IntConsumer> workers) {
    this.threads = threads;
    this.workers = workers;
    own = workers.get();
  }

  /** Hands each item from one up to another to some worker, and returns when all are done. */
  public void run(int from, int to) {
    boolean shared =
        threads > 1 && to - from > 1 && (to - from) * nanosPerItem >= WORTH_SHARING_NANOS;
    next.set(from);
    end = to;
    helping = shared ? Math.max(1, (to - from) / (HELPINGS * threads)) : to - from;
    if (shared) {
      while (helpers.size() + 1 < threads) {
        IntConsumer worker = workers.get();
        phaser.register();
        helpers.add(Parallel.start(() -> help(worker)));
      }
      phaser.arriveAndAwaitAdvance();
    }
    long started = System.nanoTime();
    int done = work(own);
    nanosPerItem = done == 0 ? nanosPerItem : (double) (System.nanoTime() - started) / done;
    if (shared) {
      phaser.arriveAndAwaitAdvance();
    }
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw Parallel.rethrown(thrown);
    }
  }

  private void help(IntConsumer worker) {
    while (phaser.arriveAndAwaitAdvance() >= 0 && !phaser.isTerminated()) {
      work(worker);
      phaser.arriveAndAwaitAdvance();
    }
  }

  private int work(IntConsumer worker) {
    int done = 0;
    try {
      for (int item = next.getAndAdd(helping);
          item < end && failure.get() == null;
          item = next.getAndAdd(helping)) {
        for (int last = Math.min(end, item + helping); item < last; item++, done++) {
          worker.accept(item);
        }
      }
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
    return done;
  }

  @Override
  public void close() {
    phaser.forceTermination();
    helpers.forEach(Parallel::join);
  }
}
