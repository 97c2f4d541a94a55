package dev.trueodds.candidate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.InputFile;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command, run without a shell with the input on its standard input. Close it when done. */
final class Runner implements AutoCloseable {
  /** The name as a string, in source code or in a binary. */
  private static final Pattern INPUT_FILE = Pattern.compile("[\"'\\x00]input\\.txt[\"'\\x00]");

  static final int MAX_OUTPUT = 1 << 20;
  private static final int KEPT_ERRORS = 4096;

  /** Writing so few bytes to an empty pipe never blocks. */
  private static final int PIPE_BYTES = 512;

  private static final long DRAIN_MILLIS = 500;

  /** A process that a signal ends has 128 plus its number as the code. */
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          134,
          " (aborted)",
          136,
          " (an arithmetic fault, such as division by zero)",
          137,
          " (killed)",
          139,
          " (a segmentation fault)");

  private final List<String> command;

  private final Duration timeLimit;
  private final Children children = new Children();
  private final ExecutorService pumps =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "trueodds-pipe");
            thread.setDaemon(true);
            return thread;
          });

  Runner(List<String> command, Duration timeLimit) {
    this.command = List.copyOf(command);

    this.timeLimit = timeLimit;
  }

  Reply run(InputFile file) {
    return execute(file.bytes(), Duration.ZERO, MAX_OUTPUT + 64 * file.bytes().length).output();
  }

  /** What a run printed, and how it ended. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Run(byte[] printed, @Nullable Verdict failure, String detail) {
    Reply output() {
      return new Reply(new String(printed, UTF_8), failure, detail);
    }
  }

  /** Whether a run that went wrong at this time may only have been interrupted along with us. */
  boolean wasSignalledAt(long ended, @Nullable Verdict failure) {
    return failure != Verdict.TIME_LIMIT
        && children.wasSignalledAt(ended, failure == Verdict.RUNTIME_ERROR);
  }

  ProgramFiles files() {
    return new ProgramFiles(command);
  }

  Optional<String> suspicion() {
    return files()
        .main()
        .filter(
            file ->
                file.toFile().length() <= InputText.MAX_BYTES
                    && INPUT_FILE.matcher(new String(InputText.bytes(file), ISO_8859_1)).find())
        .map(
            file ->
                "it prints nothing, and may be reading input.txt: the input comes on standard input");
  }

  /** Runs the command once, with so much more than the time limit. */
  Run execute(byte[] text, Duration extra, int maxOutput) {
    Duration limit = timeLimit.plus(extra);
    Children.Child child = start();
    Process process = child.process();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    if (text.length <= PIPE_BYTES) {
      feed(process, text);
    } else {
      pumps.execute(() -> feed(process, text));
    }
    CountDownLatch drained = new CountDownLatch(2);
    pumps.execute(
        () -> drain(process.getErrorStream(), err, KEPT_ERRORS, () -> keepEnds(err), drained));
    pumps.execute(() -> drain(process.getInputStream(), out, maxOutput, child::kill, drained));
    try {
      boolean ended = process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
      // A child that outlives the program may be holding its output open.
      if (!ended || !drained.await(DRAIN_MILLIS, TimeUnit.MILLISECONDS)) {
        child.kill();
        drained.await(DRAIN_MILLIS, TimeUnit.MILLISECONDS);
      }
      return outcome(process, ended, out.toByteArray(), maxOutput, err.toString(UTF_8).strip());
    } catch (InterruptedException e) {
      child.kill();
      Thread.currentThread().interrupt();
      throw new RefusedException("interrupted", e);
    } finally {
      children.forget(child);
    }
  }

  private Run outcome(Process process, boolean ended, byte[] out, int maxOutput, String errors) {
    children.refuseIfClosed();

    if (out.length > maxOutput) {
      return new Run(
          out, Verdict.OUTPUT_LIMIT, "it printed more than " + (maxOutput >> 20) + " MB");
    }
    if (!ended) {
      return new Run(
          out,
          Verdict.TIME_LIMIT,
          "it ran for more than "
              + Decimals.natural(Rational.of(timeLimit.toMillis(), 1000))
              + " s");
    }
    if (process.exitValue() == 0) {
      return new Run(out, null, "");
    }
    String shown =
        errors.length() <= 400
            ? errors
            : errors.substring(0, 150) + " ... " + errors.substring(errors.length() - 250);
    return new Run(
        out,
        Verdict.RUNTIME_ERROR,
        "it exited with code "
            + process.exitValue()
            + SIGNALS.getOrDefault(process.exitValue(), "")
            + (errors.isEmpty() ? "" : ": " + UserText.escape(shown, 600)));
  }

  /** Refuses a command that cannot be started. */
  void requireStarts() {
    Children.Child child = start();
    child.kill();
    children.forget(child);
  }

  private Children.Child start() {
    try {
      return children.start(command);
    } catch (IOException e) {
      if (children.wasSignalledAt(System.nanoTime(), true)) {
        throw new Halted(Halted.INTERRUPTED);
      }
      String reason =
          String.valueOf((e.getCause() != null ? e.getCause() : e).getMessage())
              .replaceFirst("^.*error[=:] ?\\d+,? ", "")
              .strip();
      throw new RefusedException(
          "cannot start %s: %s (%s)"
              .formatted(UserText.quote(command.get(0)), reason, startHint(command.get(0))),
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
    byte[] buffer = new byte[16384];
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

  @Override
  public void close() {
    children.close();
    pumps.shutdownNow();
  }
}
