package dev.trueodds.validate.program;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Signature;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import dev.trueodds.validate.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A command as a candidate: one process for each input, or as a stream, one for many. A stream that
 * does not give exactly the right number of words is cut into parts until the input at fault stands
 * alone, so no answer is ever shifted to another input.
 */
public final class Processes implements Candidate, AutoCloseable {
  private static final int PARTS = 8;
  private static final int FIRST_RUN = 16;
  private static final int LONGEST_RUN = 1 << 16;
  private static final double NANOS_A_RUN = 5e8;
  private static final int SUSPICIOUS_CRASHES = 30;
  private static final int BYTES_A_WORD = 400;

  private final ProcessProgram program;
  private final Problem problem;
  private final boolean streams;
  private final OutputFormat format;
  private final Progress progress;
  private final AtomicInteger firstCrashes = new AtomicInteger();
  private final Semaphore cores = new Semaphore(Parallel.threads());

  /** The pace of the last run that went well. Runs grow while they are quick. */
  private volatile double nanosAnInput = NANOS_A_RUN / FIRST_RUN;

  private volatile int lastRun = FIRST_RUN;

  public Processes(
      Problem problem,
      List<String> command,
      boolean streams,
      Duration timeLimit,
      Progress progress) {
    this.progress = progress;
    this.program = new ProcessProgram(command, timeLimit);
    this.problem = problem;
    this.streams = streams;
    format = problem.description().output();
  }

  public Program program() {
    return program;
  }

  @Override
  public Identity identity() {
    return program.files().identity(streams ? "stream" : "program");
  }

  @Override
  public boolean streams() {
    return streams;
  }

  @Override
  public int batch() {
    return streams ? LONGEST_RUN / 2 : 1;
  }

  @Override
  public Replies answer(List<Instance> instances) {
    List<Input> inputs = new ArrayList<>(instances.size());
    instances.forEach(instance -> inputs.add(instance.input()));
    Replies replies = Replies.ofTexts(inputs.size());
    if (!streams) {
      Parallel.map(inputs.size(), i -> run(inputs, i, i + 1, replies));
      return replies;
    }
    Signature.CaseList cases = problem.signature().cases();
    for (int from = 0, to; from < inputs.size(); from = to) {
      long most =
          Math.min(
              cases == null ? LONGEST_RUN : cases.max(),
              Math.min(PARTS * (long) lastRun, 1 + (long) (NANOS_A_RUN / nanosAnInput)));
      to = (int) Math.min(inputs.size(), from + Math.max(most, cases == null ? 2 : 1));
      run(inputs, from, to, replies);
    }
    return replies;
  }

  /** Returns whether the run was whole, and so was each of its answers. */
  private boolean run(List<Input> inputs, int from, int to, Replies replies) {
    List<Input> part = inputs.subList(from, to);
    int[] words = wordCounts(part);
    long allWords = Arrays.stream(words).asLongStream().sum();
    byte[] text = InputFile.of(problem.signature(), part).bytes();
    ProcessProgram.Run run;
    cores.acquireUninterruptibly();
    long started = System.nanoTime();
    try {
      Duration extra =
          Duration.ofNanos(part.size() == 1 ? 0 : (long) (4 * nanosAnInput * part.size()));
      run =
          program.execute(
              text,
              extra,
              (int) Math.min(1 << 26, ProcessProgram.MAX_OUTPUT + BYTES_A_WORD * allWords));
    } finally {
      cores.release();
    }
    int answered =
        run.failure() == Verdict.OUTPUT_LIMIT ? -1 : deal(run.printed(), words, from, replies);
    boolean whole = run.failure() == null && answered == part.size();
    if (run.failure() != Verdict.RUNTIME_ERROR) {
      firstCrashes.set(Integer.MIN_VALUE);
    } else if (firstCrashes.incrementAndGet() == SUSPICIOUS_CRASHES) {
      progress.note("the program has failed on every run so far: " + run.detail());
    }
    if (part.size() == 1) {
      replies.set(from, run.output());
    } else if (whole) {
      nanosAnInput = (double) (System.nanoTime() - started) / part.size();
      lastRun = Math.max(lastRun, part.size());
    } else if (runInParts(inputs, from, to, replies) && run.failure() != Verdict.TIME_LIMIT) {
      blameCompany(run, answered, from, part.size(), replies);
    }
    return whole;
  }

  private boolean runInParts(List<Input> inputs, int from, int to, Replies replies) {
    int parts = Math.min(PARTS, to - from);
    boolean whole = true;
    for (int i = 0; i < parts; i++) {
      whole &=
          run(
              inputs,
              from + (int) ((long) (to - from) * i / parts),
              from + (int) ((to - from) * (i + 1L) / parts),
              replies);
    }
    return whole;
  }

  /** The run failed although each part of it does not. */
  private static void blameCompany(
      ProcessProgram.Run run, int answered, int from, int count, Replies replies) {
    if (run.failure() == null && answered == 1) {
      throw new RefusedException(
          "the program answered only the first of "
              + count
              + " inputs; with --stream it must read to the end of its input");
    }
    Verdict failure = requireNonNullElse(run.failure(), Verdict.MALFORMED_OUTPUT);
    String how =
        run.failure() != null
            ? run.detail()
            : answered < 0 ? "it printed too much" : "it printed too little";
    replies.set(
        from + Math.min(count - 1, answered < 0 ? count : answered),
        new Program.Output(
            "",
            failure,
            "at or after this input, in a run of " + count + " but in no part of it, " + how));
  }

  private int[] wordCounts(List<Input> inputs) {
    int[] counts = new int[inputs.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] =
          i > 0 && !problem.hasSeveralAnswers()
              ? counts[0]
              : format.wordCount(Math.abs(problem.answerLength(inputs.get(i))));
    }
    return counts;
  }

  /** Gives each input its words. Returns how many got theirs, or -1 if some were left over. */
  private int deal(byte[] printed, int[] words, int first, Replies replies) {
    byte[] joined = format.joined(printed);
    int at = 0;
    for (int i = 0; i <= words.length; i++) {
      int start = -1;
      for (int word = 0; word < (i < words.length ? words[i] : 1); word++) {
        while (at < printed.length && Replies.isSpace(joined[at])) {
          at++;
        }
        if (at == printed.length) {
          return i;
        }
        start = word == 0 ? at : start;
        while (at < printed.length && !Replies.isSpace(joined[at])) {
          at++;
        }
      }
      if (i < words.length) {
        replies.set(first + i, printed, start < 0 ? at : start, at, i + 1);
      }
    }
    return -1;
  }

  @Override
  public void close() {
    program.close();
  }
}
