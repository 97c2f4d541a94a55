package dev.trueodds.candidate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Starts processes, and leaves none of them or their descendants behind, even on Ctrl-C. */
final class Children implements AutoCloseable {
  /** Set in each child's environment, so that processes which lose their parent can be found. */
  private static final String MARK = "TRUEODDS_RUN";

  private static final int MAX_ROUNDS = 200;

  /** How long after a child we may hear of a signal: as is waited for, and on a busy machine. */
  private static final long USUAL_LAG_NANOS = 250_000_000;

  private static final long LONGEST_LAG_NANOS = 2_000_000_000;

  private final String prefix = ProcessHandle.current().pid() + "-" + System.nanoTime() + "-";
  private final AtomicLong started = new AtomicLong();
  private final Map<String, Child> running = new ConcurrentHashMap<>();
  private final Thread onExit = new Thread(this::killAll);

  /** Starts share it. Killing all takes it alone, so that no start slips past. */
  private final ReadWriteLock gate = new ReentrantReadWriteLock();

  private final CountDownLatch closed = new CountDownLatch(1);
  private final AtomicLong closedAt = new AtomicLong();

  record Child(Process process, String mark) {
    void kill() {
      List<ProcessHandle> family = process.descendants().toList();
      process.toHandle().destroyForcibly();
      family.forEach(ProcessHandle::destroyForcibly);
      killMarked(mark);
    }
  }

  Children() {
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  Child start(List<String> command) throws IOException {
    String mark = prefix + started.incrementAndGet() + ".";
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put(MARK, mark);
    gate.readLock().lock();
    try {
      refuseIfClosed();
      Child child = new Child(builder.start(), mark);
      running.put(mark, child);
      return child;
    } finally {
      gate.readLock().unlock();
    }
  }

  /** Notes that a child has ended or was killed. */
  void forget(Child child) {
    running.remove(child.mark);
  }

  void refuseIfClosed() {
    if (closed.getCount() == 0) {
      throw new Halted(Halted.INTERRUPTED);
    }
  }

  /**
   * Whether a child that ended at this time may have died of our own interruption. A terminal
   * signals the whole group, and the child may be the first to hear of it.
   */
  boolean wasSignalledAt(long ended, boolean waits) {
    try {
      long wait = waits ? ended + USUAL_LAG_NANOS - System.nanoTime() : 0;
      return closed.await(wait, TimeUnit.NANOSECONDS) && closedAt.get() - ended < LONGEST_LAG_NANOS;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  private void killAll() {
    closedAt.compareAndSet(0, System.nanoTime());
    closed.countDown();
    gate.writeLock().lock();
    try {
      running.values().forEach(Child::kill);
      killMarked(prefix);
    } finally {
      gate.writeLock().unlock();
    }
  }

  /** Repeats, because a process may start another before it dies. */
  private static void killMarked(String mark) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<ProcessHandle> marked =
          ProcessHandle.allProcesses().filter(handle -> carries(handle, mark)).toList();
      if (marked.isEmpty()) {
        return;
      }
      marked.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static boolean carries(ProcessHandle handle, String mark) {
    try {
      return Files.readString(Path.of("/proc/" + handle.pid() + "/environ"), ISO_8859_1)
          .contains(MARK + "=" + mark);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void close() {
    killAll();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException ignored) {
      // The hook is already running.
    }
  }
}
