package dev.trueodds.validate.program;

import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Code under test, as something that answers a list of inputs: a fast path, a function, a process
 * for each input, or a stream. It may be asked from several threads at once.
 */
public interface Candidate {
  /**
   * What a certificate says of it.
   *
   * @param kind such as "fast path" or "program"
   * @param sha256 of its file, if it has one of its own
   */
  record Identity(String kind, @Nullable String sha256, List<String> command) {}

  Identity identity();

  Replies answer(List<Instance> instances);

  /** As {@link #answer}, with nothing left from earlier calls. */
  default Replies afresh(List<Instance> instances) {
    return answer(instances);
  }

  /** Whether the answers given so far cannot depend on their order. Ask after {@link #answer}. */
  default boolean isPure() {
    return false;
  }

  /** Whether one run answers many inputs, so that one answer could be taken for another's. */
  default boolean streams() {
    return false;
  }

  /** How many inputs it is worth handing over at a time. */
  default int batch() {
    return 64;
  }

  /** The model's own fast path. */
  static Candidate fastPath(Problem problem) {
    return new Candidate() {
      @Override
      public Identity identity() {
        return new Identity("fast path", null, List.of());
      }

      @Override
      public Replies answer(List<Instance> instances) {
        return Replies.of(problem.fast(instances));
      }

      @Override
      public Replies afresh(List<Instance> instances) {
        return Replies.of(problem.fastAfresh(instances));
      }

      @Override
      public boolean isPure() {
        return problem.fastIsPure();
      }
    };
  }
}
