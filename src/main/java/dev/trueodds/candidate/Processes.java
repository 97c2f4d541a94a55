package dev.trueodds.candidate;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.mark.Tokens;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.support.Control;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A command as a candidate: one process for each input, or as a stream, one for many. A stream that
 * does not give exactly the right number of words is cut into parts until the input at fault stands
 * alone. Only an extra word and a missing one in the same run can shift the answers between them.
 */
public final class Processes implements Candidate, AutoCloseable {
  private static final int PARTS = 8;
  private static final int SUSPICIOUS_CRASHES = 30;
  private static final int BYTES_A_WORD = 400;

  /** So that a run's output, at {@link #BYTES_A_WORD}, stays under 2^27 bytes. */
  private static final int WORDS_A_RUN = 1 << 18;

  /** How much longer than the time limit a stream may take to start. */
  private static final Duration LONGEST_START = Duration.ofSeconds(5);

  private final Runner program;
  private final Problem problem;
  private final boolean streams;
  private final int mostInARun;
  private final OutputFormat format;
  private final Progress progress;
  private final AtomicInteger firstCrashes = new AtomicInteger();
  private final Semaphore cores = new Semaphore(Parallel.threads());
  private final Pace pace = new Pace();
  private final Futility futility;

  /** The time of a stream on no input. It is measured when a run first passes its limit. */
  private volatile @Nullable Duration startUp;

  private volatile @Nullable String halted;

  /** A run, and how many inputs it has the words for: -1 if it has more than all. */
  private record Attempt(Runner.Run run, long nanos, int answered, int inputs) {
    boolean isWhole() {
      return run.failure() == null && answered == inputs;
    }

    boolean timedOut() {
      return run.failure() == Verdict.TIME_LIMIT;
    }

    String fault() {
      return run.failure() != null
          ? run.detail()
          : answered < 0 ? "it printed too much" : "it printed too little";
    }
  }

  public Processes(
      Problem problem,
      List<String> command,
      boolean streams,
      Duration timeLimit,
      Progress progress) {
    this.progress = progress;
    this.program = new Runner(command, timeLimit);
    this.problem = problem;
    this.streams = streams;
    format = problem.description().output();
    Signature.CaseList cases = problem.signature().cases();
    mostInARun =
        !streams
            ? 1
            : cases == null ? Pace.LONGEST_RUN : (int) Math.min(Pace.LONGEST_RUN, cases.max());
    futility = new Futility(Math.min(2, mostInARun));
  }

  /** Refuses a command that cannot be started, so that long work need not come first. */
  public void requireStarts() {
    program.requireStarts();
  }

  @Override
  public Reply run(InputFile file) {
    return program.run(file);
  }

  @Override
  public Optional<String> suspicion() {
    return program.suspicion();
  }

  @Override
  public Identity identity() {
    return program.files().identity(streams ? Kind.STREAM : Kind.PROGRAM);
  }

  @Override
  public boolean streams() {
    return streams;
  }

  @Override
  public int batch() {
    return streams ? 1 << 15 : 1;
  }

  @Override
  public int appetite() {
    return streams ? Math.min(mostInARun, pace.appetite()) : 0;
  }

  @Override
  public void expect(List<Input> scattered) {
    futility.witnesses(scattered);
  }

  @Override
  public @Nullable String halted() {
    return halted;
  }

  @Override
  public Replies answer(List<Instance> instances) {
    Asking asking = new Asking(instances);
    try {
      asking.all(!streams);
    } catch (Halted ignored) {
      // Its reason is kept, and the replies say how far they go.
    }
    return asking.replies;
  }

  @Override
  public Replies afresh(List<Instance> instances) {
    return new Asking(instances).all(!streams);
  }

  /** Each alone; but together if a stream is slow to start. */
  @Override
  public Replies again(List<Instance> instances) {
    if (streams && !pace.knowsStart() && instances.size() > 1) {
      afresh(instances.subList(0, 1));
    }
    return new Asking(instances).all(!streams || !pace.startsSlowly());
  }

  /** The runs that answer one list of inputs. */
  private final class Asking {
    private final List<Input> inputs;
    private final int[] words;
    private final Replies replies;

    /** For each input that was blamed, whether an interruption explains it. */
    private final Map<Integer, BooleanSupplier> excuses = new ConcurrentHashMap<>();

    Asking(List<Instance> instances) {
      inputs = instances.stream().map(Instance::input).toList();
      words = wordCounts(inputs);
      replies = Replies.ofTexts(inputs.size());
    }

    Replies all(boolean eachAlone) {
      try {
        if (eachAlone) {
          Parallel.map(inputs.size(), i -> run(i, i + 1));
        } else {
          for (int from = 0, to; from < inputs.size(); from = to) {
            to = endOfRun(from);
            run(from, to);
          }
        }
        if (takesBackBlame()) {
          throw new Halted(Halted.INTERRUPTED);
        }
        return replies;
      } catch (Halted e) {
        takesBackBlame();
        halted = e.getMessage();
        throw e;
      }
    }

    private boolean takesBackBlame() {
      List<Integer> excused =
          excuses.entrySet().stream()
              .filter(each -> each.getValue().getAsBoolean())
              .map(Map.Entry::getKey)
              .toList();
      excused.forEach(replies::cutAt);
      return !excused.isEmpty();
    }

    private void noteBlame(int index, Attempt attempt) {
      long ended = System.nanoTime();
      Verdict failure = attempt.run.failure();
      excuses.put(index, () -> program.wasSignalledAt(ended, failure));
    }

    private int endOfRun(int from) {
      int last = from + Math.min(mostInARun, pace.nextRun(inputs.size() - from));
      int to = from + 1;
      Signature signature = problem.signature();
      Rational share = signature.share(inputs.get(from)).max(Rational.ZERO);
      for (long all = words[from]; to < last && all + words[to] <= WORDS_A_RUN; to++) {
        all += words[to];
        share = share.add(signature.share(inputs.get(to)).max(Rational.ZERO));
        if (share.compareTo(Rational.ONE) > 0) {
          break;
        }
      }
      return to;
    }

    /** Returns whether the run was whole, and so was each of its answers. */
    private boolean run(int from, int to) {
      futility.check(witnesses -> attempt(witnesses, Duration.ZERO).isWhole());
      List<Input> part = inputs.subList(from, to);
      Attempt attempt = attempt(part, Duration.ZERO);
      if (part.size() == 1) {
        replies.set(from, attempt.run.output());
        if (!attempt.isWhole()) {
          noteBlame(from, attempt);
        }
        if (!attempt.isWhole() && (streams || attempt.timedOut())) {
          futility.failed(1, attempt.nanos, faultAlone(attempt));
        }
        return attempt.isWhole();
      }
      if (!attempt.isWhole()) {
        long started = System.nanoTime();
        if (!runInParts(from, to)) {
          return false;
        }
        // Its parts show how long it needs, so only a hang passes this limit too.
        if (attempt.timedOut()) {
          attempt = attempt(part, Duration.ofNanos(2 * (System.nanoTime() - started)));
        }
      }
      if (attempt.isWhole()) {
        deal(attempt.run.printed(), Arrays.copyOfRange(words, from, to), from, replies);
      } else {
        blameCompany(attempt, from);
      }
      return attempt.isWhole();
    }

    private boolean runInParts(int from, int to) {
      int parts = Math.min(PARTS, to - from);
      boolean whole = true;
      for (int i = 0; i < parts; i++) {
        whole &=
            run(
                from + (int) ((long) (to - from) * i / parts),
                from + (int) ((to - from) * (i + 1L) / parts));
      }
      return whole;
    }

    /** The run failed although each part of it does not. */
    private void blameCompany(Attempt attempt, int from) {
      int count = attempt.inputs;
      if (attempt.run.failure() == null && attempt.answered == 1) {
        throw new Refusal(
            "the program answered only the first of " + count + " inputs; with ",
            Control.STREAM,
            " it must read to the end of its input");
      }
      noteBlame(from, attempt);
      futility.failed(count, attempt.nanos, attempt.fault());
      replies.set(
          from + Math.min(count - 1, attempt.answered < 0 ? count : attempt.answered),
          new Reply(
              "",
              requireNonNullElse(attempt.run.failure(), Verdict.MALFORMED_OUTPUT),
              "at or after this input, in a run of "
                  + count
                  + " but in no part of it, "
                  + attempt.fault()));
    }
  }

  private static String faultAlone(Attempt attempt) {
    return attempt.run.failure() == null && attempt.answered < 0
        ? "it printed "
            + UserText.quote(attempt.run.output().text().strip())
            + ", which is more than the answer (a prompt belongs on standard error)"
        : attempt.fault();
  }

  /** Runs a stream once more if only its start may have made it late. */
  private Attempt attempt(List<Input> part, Duration extra) {
    Duration allowed = extra.plus(pace.allowance(part.size()));
    Duration known = startUp;
    Attempt attempt =
        execute(part, allowed.plus(known == null ? Duration.ZERO : known.multipliedBy(2)));
    if (streams
        && known == null
        && attempt.timedOut()
        && measuredStartUp().toNanos() > attempt.nanos / 10) {
      return attempt(part, extra);
    }
    if (attempt.isWhole()) {
      pace.note(part.size(), attempt.nanos);
      futility.wentWell(part.size());
    }
    if (attempt.run.failure() != Verdict.RUNTIME_ERROR) {
      firstCrashes.set(Integer.MIN_VALUE);
    } else if (firstCrashes.incrementAndGet() == SUSPICIOUS_CRASHES) {
      progress.note("the program has failed on every run so far: " + attempt.run.detail());
    }
    return attempt;
  }

  private synchronized Duration measuredStartUp() {
    Duration known = startUp;
    if (known == null) {
      Attempt empty = execute(List.of(), LONGEST_START);
      known = empty.timedOut() ? Duration.ZERO : Duration.ofNanos(empty.nanos);
      startUp = known;
    }
    return known;
  }

  private Attempt execute(List<Input> part, Duration extra) {
    int[] words = wordCounts(part);
    long allWords = Arrays.stream(words).asLongStream().sum();
    byte[] text = InputFile.of(problem.signature(), part).bytes();
    Runner.Run run;
    long nanos;
    cores.acquireUninterruptibly();
    try {
      long started = System.nanoTime();
      run =
          program.execute(
              text, extra, (int) Math.min(1 << 27, Runner.MAX_OUTPUT + BYTES_A_WORD * allWords));
      nanos = System.nanoTime() - started;
    } finally {
      cores.release();
    }
    int answered = run.failure() == Verdict.OUTPUT_LIMIT ? -1 : deal(run.printed(), words, 0, null);
    return new Attempt(run, nanos, answered, part.size());
  }

  private int[] wordCounts(List<Input> inputs) {
    int[] counts = new int[inputs.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] =
          i > 0 && !problem.has(SeveralAnswers.class)
              ? counts[0]
              : format.wordCount(SeveralAnswers.count(problem, inputs.get(i)));
    }
    return counts;
  }

  /**
   * Gives each input its words, or with no replies only counts. Returns how many got theirs, or -1
   * if some were left over.
   */
  private int deal(byte[] printed, int[] words, int first, @Nullable Replies replies) {
    Tokens tokens = new Tokens(format.joined(printed));
    for (int i = 0; i < words.length; i++) {
      int start = tokens.to();
      for (int word = 0; word < words[i]; word++) {
        if (!tokens.advance()) {
          return i;
        }
        start = word == 0 ? tokens.from() : start;
      }
      if (replies != null) {
        replies.set(first + i, printed, start, tokens.to(), i + 1);
      }
    }
    return tokens.advance() ? -1 : words.length;
  }

  @Override
  public void close() {
    program.close();
  }
}
