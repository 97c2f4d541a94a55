package dev.trueodds.support;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.RefusedException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs work on a thread of its own, and refuses it if one call to a model's code does not return.
 * Java cannot stop a thread, so a stuck one is left behind as a daemon.
 */
public final class Watchdog {
  public static final double DEFAULT_SECONDS = 20;

  /** Time is counted in ticks, so a pause of the whole process is not held against the model. */
  private static final int TICK_MILLIS = 100;

  private final Map<Watch, Stall> watches = new ConcurrentHashMap<>();
  private final double seconds;
  final AtomicInteger helpers = new AtomicInteger();

  /** Whether nobody waits for the work any more, so that it stops at its next beat. */
  volatile boolean abandoned;

  private static final class Stall {
    long beats;
    int ticks;
  }

  private static volatile boolean leftAThread;

  /** Whether a call has ever been given up, which may still be running. */
  public static boolean hasLeftAThread() {
    return leftAThread;
  }

  private Watchdog(double seconds) {
    this.seconds = seconds;
  }

  /** Returns or throws what the work does. One call may take so many seconds. */
  public static <T> T run(double seconds, Callable<T> work) {
    return requireNonNull(run(seconds, Long.MAX_VALUE, work));
  }

  /**
   * As {@link #run} under the present limit on a call, but gives nothing if all of the work takes
   * over so many seconds.
   */
  public static <T> Optional<T> within(int seconds, Callable<T> work) {
    Watchdog outer = Watch.current().watchdog;
    return Optional.ofNullable(
        run(
            outer == null ? Double.POSITIVE_INFINITY : outer.seconds,
            seconds * 1000L / TICK_MILLIS,
            work));
  }

  private static <T> @Nullable T run(double seconds, long ticks, Callable<T> work) {
    Watchdog watchdog = new Watchdog(seconds);
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              Watch.reportTo(watchdog);
              return work.call();
            });
    Thread thread = new Thread(task, "trueodds");
    thread.setDaemon(true);
    thread.start();
    for (long tick = 0; tick < ticks; tick++) {
      try {
        return task.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillWorking) {
        watchdog.watches.forEach(watchdog::tick);
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
      } catch (InterruptedException e) {
        thread.interrupt();
        Thread.currentThread().interrupt();
        throw new RefusedException("interrupted", e);
      }
    }
    watchdog.abandoned = true;
    return null;
  }

  void add(Watch watch) {
    watches.put(watch, new Stall());
  }

  private void tick(Watch watch, Stall stall) {
    String call = watch.call;
    Thread thread = requireNonNull(watch.thread);
    if (!thread.isAlive()) {
      watches.remove(watch);
    } else if (call == null || watch.beats != stall.beats) {
      stall.beats = watch.beats;
      stall.ticks = 0;
    } else if (++stall.ticks * (double) TICK_MILLIS >= 1000 * seconds) {
      abandoned = true;
      leftAThread = true;
      throw new Refusal(
          call
              + " has not returned after "
              + BigDecimal.valueOf(seconds).stripTrailingZeros().toPlainString()
              + " s on the input "
              + watch.subject
              + place(thread.getStackTrace()),
          Remedy.of("; if it needs longer, raise ", Control.CALL_LIMIT));
    }
  }

  /** Whether a class is of a copy of the model. */
  public static boolean isUsers(Class<?> type) {
    return type.getClassLoader() != null && "model".equals(type.getClassLoader().getName());
  }

  /** The innermost line of the user's own code, as " at File.java:7"; empty if there is none. */
  public static String place(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      String owner = frame.getClassName();
      boolean ours = owner.startsWith("dev.trueodds.") || owner.startsWith("org.apache.");
      if (frame.getModuleName() == null && (!ours || "model".equals(frame.getClassLoaderName()))) {
        return " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return "";
  }
}
