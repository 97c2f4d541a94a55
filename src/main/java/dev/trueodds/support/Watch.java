package dev.trueodds.support;

import dev.trueodds.model.RefusedException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What one thread is doing in a model's code. Only that thread writes it; a {@link Watchdog} reads
 * it without a lock, and acts only on what has stood still for seconds.
 */
public final class Watch {
  private static final ThreadLocal<Watch> CURRENT = ThreadLocal.withInitial(() -> new Watch(null));

  private static final AtomicInteger UNWATCHED_HELPERS = new AtomicInteger();

  final @Nullable Watchdog watchdog;
  @Nullable Thread thread;
  long beats;
  @Nullable String call;
  Object subject = "";
  private @Nullable Error swallowed;

  private Watch(@Nullable Watchdog watchdog) {
    this.watchdog = watchdog;
  }

  public static Watch current() {
    return CURRENT.get();
  }

  /** Puts this thread, and its helpers, under the watchdog. */
  static void reportTo(Watchdog watchdog) {
    CURRENT.set(new Watch(watchdog));
  }

  /** Puts this thread, which may have worked for another run, under the watchdog of a watch. */
  @SuppressWarnings("ReferenceEquality")
  static void follow(Watch leader) {
    if (current().watchdog != leader.watchdog) {
      CURRENT.set(new Watch(leader.watchdog));
    }
  }

  /** Marks the start of a call such as "the step". The subject's text says on what. */
  public void enter(String call, Object subject) {
    if (thread == null) {
      thread = Thread.currentThread();
      if (watchdog != null) {
        watchdog.add(this);
      }
    }
    this.call = call;
    this.subject = subject;
    swallowed = null;
    beats++;
  }

  /**
   * The threads that are helping this run. Those of a run that got stuck do not count against the
   * next.
   */
  AtomicInteger helpers() {
    return watchdog == null ? UNWATCHED_HELPERS : watchdog.helpers;
  }

  public boolean isInCall() {
    return call != null;
  }

  /** Keeps an error that is about to pass through the model's code, which may catch it. */
  public void keep(Error mistake) {
    swallowed = swallowed == null ? mistake : swallowed;
  }

  /** Shows that the work goes on, and throws again any error that was kept. */
  public void beat() {
    beats++;
    if (watchdog != null && watchdog.abandoned) {
      throw new RefusedException("nobody waits for this work");
    }
    if (swallowed != null) {
      throw swallowed;
    }
  }

  public void leave() {
    call = null;
    swallowed = null;
  }
}
