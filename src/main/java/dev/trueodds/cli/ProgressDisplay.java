package dev.trueodds.cli;

import dev.trueodds.support.Progress;
import dev.trueodds.support.Wording;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress on standard error, once the work has taken a noticeable time: on a terminal, a bar. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final long QUIET_NANOS = 700_000_000;
  private static final int WIDTH = 78;
  private static final int TICK_MILLIS = 500;
  private static final int EARLY_SECONDS = 3;
  private static final int SLOW_SECONDS = 10;

  private final Terminal terminal;
  private final long started = System.nanoTime();
  private @Nullable ProgressBar bar;
  private String task = "";
  private volatile long nextWordNanos = 30_000_000_000L;
  private int solving;
  private long solvingSince;
  private boolean watching;
  private boolean advises;
  private volatile double shareSolved;
  private final Set<String> noted = ConcurrentHashMap.newKeySet();

  ProgressDisplay(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void advance(String newTask, long done, long total) {
    if (newTask.equals(SOLVING)) {
      shareSolved = (double) done / total;
    }
    if (terminal.interactive() && System.nanoTime() - started > QUIET_NANOS) {
      show(newTask, done, total);
    } else if (System.nanoTime() - started > nextWordNanos) {
      stillWorking(newTask, done, total);
    }
  }

  /** Where there is no bar, a long run shows a sign of life each time that its age doubles. */
  private synchronized void stillWorking(String what, long done, long total) {
    if (System.nanoTime() - started > nextWordNanos) {
      nextWordNanos = 2 * (System.nanoTime() - started);
      terminal.say("trueodds: still " + what + ": " + done + (total < 0 ? "" : " of " + total));
    }
  }

  private synchronized void show(String newTask, long done, long total) {
    if (bar == null || !task.equals(newTask)) {
      close();
      task = newTask;
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(
                  new DelegatingProgressBarConsumer(
                      line -> terminal.err().print("\r" + line), WIDTH))
              .build();
    }
    bar.maxHint(total).stepTo(done);
  }

  /** Only a user who asked for the fraction can be told of a quicker way. */
  synchronized void adviseOnSlowFractions() {
    advises = true;
  }

  /** Fractions grow as a solve goes on, so the time goes about as the square of the share done. */
  @Override
  public synchronized void solvingExactly(boolean begins) {
    solving += begins ? 1 : -1;
    shareSolved = 0;
    if (advises && begins && solving == 1) {
      solvingSince = System.nanoTime();
      if (!watching) {
        watching = true;
        Thread timer = new Thread(this::warnIfSlow, "trueodds-timer");
        timer.setDaemon(true);
        timer.start();
      }
    }
  }

  private synchronized void warnIfSlow() {
    try {
      for (wait(TICK_MILLIS); solving > 0; wait(TICK_MILLIS)) {
        double seconds = (System.nanoTime() - solvingSince) / 1e9;
        if (seconds > EARLY_SECONDS && seconds > SLOW_SECONDS * shareSolved * shareSolved) {
          note(
              "the exact fraction may take over "
                  + SLOW_SECONDS
                  + " s; solve with plain decimals, --bounds, --mod or --no-exact is far quicker, where it can do without the fraction");
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    watching = false;
  }

  @Override
  public void note(String message) {
    if (noted.add(message)) {
      close();
      terminal.say("trueodds: " + message);
    }
  }

  @Override
  public Wording wording() {
    return Flags.WORDING;
  }

  /** Takes the bar off the screen. */
  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      terminal.err().print("\r" + " ".repeat(WIDTH) + "\r");
    }
  }
}
