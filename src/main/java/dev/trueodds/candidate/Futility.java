package dev.trueodds.candidate;

import dev.trueodds.inputs.Input;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to give up on a program of which no run of the least size has gone well: one input,
 * or for a stream that answers one, two. Tracing its faults would cost a process or a time limit
 * for every input. The first inputs may be special, so some from across the domain must fail too.
 * Thread-safe.
 */
final class Futility {
  private static final int MANY_FAILURES = 40;
  private static final int SLOW_FAILURES = 2;
  private static final long PATIENCE_NANOS = 4_000_000_000L;

  private final Object trial = new Object();
  private final int enough;
  private volatile List<Input> scattered = List.of();
  private volatile int longestGood;
  private volatile @Nullable Halted givenUp;
  private int failures;
  private long wasted;
  private String last = "";

  /** A good run of {@code enough} inputs shows that the program is worth running. */
  Futility(int enough) {
    this.enough = enough;
  }

  void witnesses(List<Input> inputs) {
    scattered = List.copyOf(inputs);
  }

  void wentWell(int inputs) {
    if (longestGood < enough) {
      synchronized (this) {
        if (inputs > longestGood) {
          longestGood = inputs;
          failures = 0;
          wasted = 0;
        }
      }
    }
  }

  /** Notes a fault that shows in a run of so many inputs, and in no part of it. */
  synchronized void failed(int inputs, long nanos, String how) {
    if (inputs > longestGood) {
      failures++;
      wasted += nanos;
      last = how;
    }
  }

  private synchronized boolean isInDoubt() {
    return longestGood < enough
        && !scattered.isEmpty()
        && (failures >= MANY_FAILURES || (failures >= SLOW_FAILURES && wasted >= PATIENCE_NANOS));
  }

  private synchronized Halted verdict() {
    return new Halted(
        "it was stopped early, as every run of "
            + (longestGood == 0 ? "one input" : "several inputs")
            + " failed, and so did "
            + UserText.count(scattered.size() / (longestGood + 1), "run")
            + " from across the domain: "
            + last);
  }

  /** Throws {@link Halted} if it is time to give up. Others wait while the witnesses are tried. */
  void check(Predicate<List<Input>> goesWell) {
    if (givenUp == null && !isInDoubt()) {
      return;
    }
    synchronized (trial) {
      if (givenUp == null && isInDoubt()) {
        int size = longestGood + 1;
        boolean hope =
            Parallel.map(
                    scattered.size() / size,
                    i -> goesWell.test(scattered.subList(i * size, (i + 1) * size)))
                .contains(true);
        if (hope) {
          wentWell(size);
        } else if (isInDoubt()) {
          givenUp = verdict();
        }
      }
      if (givenUp != null) {
        throw givenUp;
      }
    }
  }
}
