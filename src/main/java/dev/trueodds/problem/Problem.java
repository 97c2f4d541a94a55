package dev.trueodds.problem;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.random.RandomGenerator;

/** One quantity of one model, from any source. Implementations are immutable. */
public interface Problem {
  Description description();

  Signature signature();

  /** The same model, asked for another of {@link Description#quantities}. */
  Problem withQuantity(String quantity);

  /** The same quantity, with another question asked of it. */
  Problem withQuestion(Question question);

  Question question();

  /** How many numbers an input's answer has; -1 for one number that is not a list of them. */
  default int answerLength(Input input) {
    return -1;
  }

  /** Whether the same game has other quantities, for which its players could play instead. */
  default boolean hasOtherRewards() {
    return false;
  }

  /** Whether answers are lists of numbers. */
  default boolean hasSeveralAnswers() {
    return false;
  }

  /** Whether the model has its own way to make inputs. */
  default boolean generates() {
    return false;
  }

  /** A legal input of a size from 1 to 100, if it {@link #generates}. */
  default Input generate(RandomGenerator random, int size) {
    throw new IllegalStateException("the model makes no inputs");
  }

  /** The SHA-256 of the model's file, or of its class. */
  String fingerprint();

  /**
   * Binds the model to an input whose limits have been checked.
   *
   * @throws IllegalInputException if the input fails the model's condition across inputs
   */
  Instance bind(Input input);

  /** Groups the instances that are likely to share a graph, by their positions. */
  default List<int[]> families(List<Instance> instances, Progress progress) {
    return Instance.families(instances, Instance::rules);
  }

  /**
   * Explores one of the {@link #families} into one system.
   *
   * @throws MixedFamily if its members turn out not to share a graph
   */
  Explored explore(List<Instance> family, Budget budget);

  /**
   * The same problem, set up to share equations between many families. It costs a little to start.
   */
  default Problem forManyFamilies() {
    return this;
  }

  /** Whether the model brings its own double-precision solution. */
  boolean hasFastPath();

  /** Runs the model's own fast path on the instances, in their order. */
  double[] fast(List<Instance> instances);

  /** Whether no fast answer so far can have depended on what was asked before. */
  default boolean fastIsPure() {
    return true;
  }

  /** As {@link #fast}, with nothing left from earlier calls. */
  default double[] fastAfresh(List<Instance> instances) {
    return fast(instances);
  }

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

  /** The inputs of a small domain that meet the condition. */
  default List<Input> admitted(Domain domain) {
    List<Input> admitted = new ArrayList<>();
    boolean checking = domain.needsChecking();
    for (Input input : domain.inputs()) {
      if ((!checking || domain.keepsLimits(input)) && admits(input)) {
        admitted.add(input);
      }
    }
    return admitted;
  }

  /** Refuses an answer of several numbers where only one makes sense. */
  default void requireOneNumber(String use) {
    requireNumeric(use);
    requireOneAnswer(use);
  }

  /** As {@link #requireOneNumber}, but the value behind a threshold will do. */
  default void requireOneAnswer(String use) {
    if (hasSeveralAnswers()) {
      throw new RefusedException(
          use + " takes an answer of one number, but " + description().quantity() + " has several");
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
