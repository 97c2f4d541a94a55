package dev.trueodds.candidate;

import dev.trueodds.inputs.Input;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Code under test, as something that answers a list of inputs: a fast path, a function, a process
 * for each input, or a stream. It may be asked from several threads at once.
 */
public interface Candidate {
  /** Where answers come from. A stand-in is the engine's own solver in doubles. */
  enum Kind {
    STAND_IN("stand-in"),
    FAST_PATH("fast path"),
    FUNCTION("function"),
    PROGRAM("program"),
    STREAM("stream"),
    TABLE("table");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    /** As reports say it and certificates store it. */
    @Override
    public String toString() {
      return label;
    }
  }

  /**
   * What a certificate says of it.
   *
   * @param sha256 of its own file or inline code, if it has any
   * @param files the SHA-256 of each file that it rests on, by name
   * @param doubt why those may not be all of the code that ran; null if nothing says so
   */
  record Identity(
      Kind kind,
      @Nullable String sha256,
      List<String> command,
      Map<String, String> files,
      @Nullable String doubt) {
    public Identity(Kind kind, @Nullable String sha256) {
      this(kind, sha256, List.of(), Map.of(), null);
    }

    /** A file of code that differs in a later identity, so that no one program was run. */
    public Optional<String> editedBefore(Identity end) {
      return files.keySet().stream()
          .filter(name -> ProgramFiles.isCode(name) || Objects.equals(files.get(name), sha256))
          .filter(name -> !Objects.equals(files.get(name), end.files.get(name)))
          .findFirst();
    }

    /** What can be said of a run that began with this identity and ended with the other. */
    public Identity until(Identity end) {
      Map<String, String> steady = new TreeMap<>(files);
      steady.entrySet().retainAll(end.files.entrySet());
      return Stream.concat(files.keySet().stream(), end.files.keySet().stream())
          .filter(name -> !steady.containsKey(name))
          .findFirst()
          .map(name -> UserText.escape(name, 300) + " changed during the run")
          .map(change -> new Identity(kind, sha256, command, steady, change))
          .orElse(this);
    }
  }

  /** As it is now. */
  Identity identity();

  /** Answers one file, as a judge would have it do. */
  Reply run(InputFile file);

  /** A likely cause of any failure, from a look at the code itself. */
  default Optional<String> suspicion() {
    return Optional.empty();
  }

  /** After a halt, only the first {@link Replies#answered} inputs have replies. */
  Replies answer(List<Instance> instances);

  /** As {@link #answer}, with nothing left from earlier calls. It may throw {@link Halted}. */
  default Replies afresh(List<Instance> instances) {
    return answer(instances);
  }

  /** As {@link #afresh}, with the inputs as far apart as is affordable. */
  default Replies again(List<Instance> instances) {
    return afresh(instances);
  }

  /** Gives it inputs from across the domain, to try before it gives up. */
  default void expect(List<Input> scattered) {}

  /** Why some input that it was asked was not run; null if all were. */
  default @Nullable String halted() {
    return null;
  }

  /** Whether the answers given so far cannot depend on their order. Ask after {@link #answer}. */
  default boolean isPure() {
    return false;
  }

  /** Whether one run answers many inputs, so that one answer could be taken for another's. */
  default boolean streams() {
    return false;
  }

  /** How many inputs it is worth handing over at a time. Shards are split by it, so it is fixed. */
  default int batch() {
    return 64;
  }

  /** How many it is worth handing over now, as far as its runs have shown. */
  default int appetite() {
    return 0;
  }

  /** The model's own fast path. */
  static Candidate fastPath(Problem problem, FastAnswers own) {
    return new Candidate() {
      @Override
      public Identity identity() {
        return new Identity(Kind.FAST_PATH, null);
      }

      @Override
      public Reply run(InputFile file) {
        return new JavaFunction(
                input -> own.answers(List.of(problem.bind(input)))[0],
                problem.description().output())
            .run(file);
      }

      @Override
      public Replies answer(List<Instance> instances) {
        return Replies.of(own.answers(instances));
      }

      @Override
      public Replies afresh(List<Instance> instances) {
        return Replies.of(own.afresh(instances));
      }

      @Override
      public boolean isPure() {
        return own.isPure();
      }
    };
  }
}
