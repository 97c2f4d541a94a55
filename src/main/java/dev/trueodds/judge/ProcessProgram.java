package dev.trueodds.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.Rational;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.InputText;
import dev.trueodds.problem.Signature;
import dev.trueodds.problem.UserText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A command, run without a shell with the input on its standard input. Close it when done. */
public final class ProcessProgram implements Program, AutoCloseable {
  static final int MAX_OUTPUT = 1 << 20;
  private static final int KEPT_ERRORS = 4096;

  /** Set in each run's environment, so that processes which lose their parent can be found. */
  private static final String MARK = "TRUEODDS_RUN";

  private static final long DRAIN_MILLIS = 500;

  private final List<String> command;
  private final Signature signature;
  private final Duration timeLimit;
  private final String prefix = ProcessHandle.current().pid() + "-" + System.nanoTime() + "-";
  private final AtomicLong runs = new AtomicLong();
  private final Set<Process> running = ConcurrentHashMap.newKeySet();
  private final Thread onExit = new Thread(this::killAll);
  private final ExecutorService pumps =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "trueodds-pipe");
            thread.setDaemon(true);
            return thread;
          });
  private boolean closed;

  public ProcessProgram(List<String> command, Signature signature, Duration timeLimit) {
    this.command = List.copyOf(command);
    this.signature = signature;
    this.timeLimit = timeLimit;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  @Override
  public Output run(Input input) {
    String mark = prefix + runs.incrementAndGet() + ".";
    Process process = start(mark);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    pumps.execute(() -> feed(process, (signature.text(input) + "\n").getBytes(UTF_8)));
    CountDownLatch drained = new CountDownLatch(2);
    pumps.execute(
        () -> drain(process.getErrorStream(), err, KEPT_ERRORS, () -> keepEnds(err), drained));
    pumps.execute(
        () -> drain(process.getInputStream(), out, MAX_OUTPUT, () -> kill(process, mark), drained));
    try {
      boolean ended = process.waitFor(timeLimit.toNanos(), TimeUnit.NANOSECONDS);
      // A child that outlives the program may be holding its output open.
      if (!ended || !drained.await(DRAIN_MILLIS, TimeUnit.MILLISECONDS)) {
        kill(process, mark);
        drained.await(DRAIN_MILLIS, TimeUnit.MILLISECONDS);
      }
      return outcome(process, ended, out.toByteArray(), err.toString(UTF_8).strip());
    } catch (InterruptedException e) {
      kill(process, mark);
      Thread.currentThread().interrupt();
      throw new RefusedException("interrupted", e);
    } finally {
      running.remove(process);
    }
  }

  private Output outcome(Process process, boolean ended, byte[] out, String errors) {
    refuseIfClosed();
    String text = InputText.decode(out);
    if (out.length > MAX_OUTPUT) {
      return new Output(
          text, Verdict.OUTPUT_LIMIT, "it printed more than " + (MAX_OUTPUT >> 20) + " MB");
    }
    if (!ended) {
      return new Output(
          text,
          Verdict.TIME_LIMIT,
          "it ran for more than "
              + Decimals.natural(Rational.of(timeLimit.toMillis(), 1000))
              + " s");
    }
    if (process.exitValue() == 0) {
      return new Output(text, null, "");
    }
    String shown =
        errors.length() <= 400
            ? errors
            : errors.substring(0, 150) + " ... " + errors.substring(errors.length() - 250);
    return new Output(
        text,
        Verdict.RUNTIME_ERROR,
        "it exited with code "
            + process.exitValue()
            + (errors.isEmpty() ? "" : ": " + UserText.escape(shown, 600)));
  }

  private synchronized void refuseIfClosed() {
    if (closed) {
      throw new RefusedException("interrupted");
    }
  }

  private synchronized Process start(String mark) {
    refuseIfClosed();
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put(MARK, mark);
    try {
      Process process = builder.start();
      running.add(process);
      return process;
    } catch (IOException e) {
      String reason =
          String.valueOf((e.getCause() != null ? e.getCause() : e).getMessage())
              .replaceFirst("^.*error[=:] ?\\d+,? ", "")
              .strip();
      throw new RefusedException(
          "cannot start "
              + UserText.quote(command.get(0))
              + ": "
              + reason
              + " ("
              + startHint(command.get(0))
              + ")",
          e);
    }
  }

  private static String startHint(String program) {
    if (program.matches(".*\\.(c|cc|cpp|java|py|rs|go|js)")) {
      return program.contains(" ")
          ? "the command runs without a shell, so leave out the quotes"
          : "that is source code: compile it, or name its interpreter first";
    }
    return "the command runs without a shell; a program in this folder needs ./";
  }

  private static void feed(Process process, byte[] input) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input);
    } catch (IOException ignored) {
      // A program need not read its input.
    }
  }

  /** Drops the middle of a long message, as a crash says why at its start or at its end. */
  private static void keepEnds(ByteArrayOutputStream errors) {
    synchronized (errors) {
      byte[] bytes = errors.toByteArray();
      errors.reset();
      errors.write(bytes, 0, KEPT_ERRORS / 2);
      errors.write(bytes, bytes.length - KEPT_ERRORS / 2, KEPT_ERRORS / 2);
    }
  }

  /** Reads to the end, and keeps nothing more while it holds over {@code limit} bytes. */
  private static void drain(
      InputStream stream,
      ByteArrayOutputStream kept,
      int limit,
      Runnable onOverflow,
      CountDownLatch done) {
    byte[] buffer = new byte[8192];
    try (stream) {
      for (int read = stream.read(buffer); read >= 0; read = stream.read(buffer)) {
        if (kept.size() <= limit) {
          kept.write(buffer, 0, read);
          if (kept.size() > limit) {
            onOverflow.run();
          }
        }
      }
    } catch (IOException ignored) {
      // The stream is closed when the program is killed.
    } finally {
      done.countDown();
    }
  }

  private static void kill(Process process, String mark) {
    List<ProcessHandle> family = process.descendants().toList();
    process.toHandle().destroyForcibly();
    family.forEach(ProcessHandle::destroyForcibly);
    killMarked(mark);
  }

  /** Repeats, because a process may start another before it dies. */
  private static void killMarked(String mark) {
    for (int round = 0; round < 200; round++) {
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

  private synchronized void killAll() {
    closed = true;
    running.forEach(process -> kill(process, prefix));
    killMarked(prefix);
  }

  @Override
  public void close() {
    killAll();
    pumps.shutdownNow();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException ignored) {
      // The hook is already running.
    }
  }
}
