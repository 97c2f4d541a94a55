package dev.trueodds.problem;

import dev.trueodds.arith.Exact;
import dev.trueodds.graph.Budget;
import dev.trueodds.graph.Explored;
import dev.trueodds.model.RefusedException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** One quantity of one model, from any source. Implementations are immutable. */
public interface Problem {
  Description description();

  Signature signature();

  /** The same model, asked for another of {@link Description#quantities}. */
  Problem withQuantity(String quantity);

  /**
   * Binds the model to an input whose limits have been checked.
   *
   * @throws IllegalInputException if the input fails the model's condition across inputs
   */
  Instance bind(Input input);

  /** Explores instances that have equal rules into one system. */
  Explored explore(List<Instance> family, Budget budget);

  /** Whether the model brings its own double-precision solution. */
  boolean hasFastPath();

  /** Runs the model's own fast path on instances that have equal rules. */
  double[] fast(List<Instance> family);

  /** If the problem asks a yes-or-no question, the test that turns its value into the answer. */
  default Optional<BiPredicate<Input, Exact>> threshold() {
    return Optional.empty();
  }

  default String name() {
    return description().name();
  }

  /** Whether an input within the limits also meets the condition across inputs. */
  default boolean admits(Input input) {
    try {
      bind(input);
      return true;
    } catch (IllegalInputException e) {
      return false;
    }
  }

  /** Refuses a yes-or-no question where only a number makes sense. */
  default void requireNumeric(String use) {
    if (threshold().isPresent()) {
      throw new RefusedException(
          use + " needs a number, but this property is a threshold; ask for its value with =?");
    }
  }
}
