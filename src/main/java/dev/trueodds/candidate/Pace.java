package dev.trueodds.candidate;

import java.time.Duration;

/**
 * How long a stream takes to start and for each input, and so how many inputs a run is given and
 * how long it may last. A wrong estimate costs only time. Thread-safe.
 */
final class Pace {
  static final int FIRST_RUN = 16;
  static final int LONGEST_RUN = 1 << 18;

  private static final double NANOS_A_RUN = 5e8;
  private static final long SLOW_START_NANOS = 100_000_000;

  /** A run should last at least so many times its start. */
  private static final int STARTS_A_RUN = 10;

  /** The least time of a good run of one input; 0 before the first. */
  private long alone;

  private boolean aloneWasDealt;

  /** The last good run of several inputs, but for a shorter one that was mostly its start. */
  private long lastNanos;

  private int lastRun;
  private int longestRun;

  synchronized void note(int inputs, long nanos) {
    if (inputs == 1) {
      alone = alone == 0 ? nanos : Math.min(alone, nanos);
    } else if (inputs >= lastRun || nanos > 2 * alone) {
      lastNanos = nanos;
      lastRun = inputs;
      longestRun = Math.max(longestRun, inputs);
    }
  }

  synchronized boolean knowsStart() {
    return alone > 0;
  }

  synchronized boolean startsSlowly() {
    return alone > SLOW_START_NANOS;
  }

  /** A twentieth of a run is taken to be noise. */
  private double nanosAnInput() {
    return lastRun == 0
        ? NANOS_A_RUN / FIRST_RUN
        : Math.max((double) (lastNanos - alone), lastNanos / 20.0) / lastRun;
  }

  /** How many of the inputs that are left go to the next run. The first times the start. */
  synchronized int nextRun(int left) {
    if (!aloneWasDealt && left > FIRST_RUN) {
      aloneWasDealt = true;
      return 1;
    }
    double worthwhile = Math.max(NANOS_A_RUN, STARTS_A_RUN * (double) alone) / nanosAnInput();
    double trusted = lastRun == 0 ? FIRST_RUN : (startsSlowly() ? 64.0 : 8.0) * longestRun;
    return (int) Math.min(Math.min(left, LONGEST_RUN), Math.max(2, Math.min(worthwhile, trusted)));
  }

  /**
   * How many inputs to hand over together, so that starting takes little of the time. The last
   * piece may overshoot it, and should still fit one run.
   */
  synchronized int appetite() {
    return startsSlowly()
        ? (int) Math.min(LONGEST_RUN * 0.75, 4 * STARTS_A_RUN * (double) alone / nanosAnInput())
        : 0;
  }

  /** What a run of so many inputs may take beyond the time limit. */
  synchronized Duration allowance(int inputs) {
    return Duration.ofNanos(inputs == 1 ? 0 : (long) (2 * alone + 4 * nanosAnInput() * inputs));
  }
}
