package dev.trueodds.problem;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.support.Progress;
import java.util.List;
import java.util.Optional;

/** One quantity of one model, from any source. Implementations are immutable. */
public interface Problem {
  /** Something that only some problems can do. */
  interface Ability {}

  Description description();

  Signature signature();

  /** The SHA-256 of the model's file, or of its class. */
  String fingerprint();

  /** The same model, asked for another of {@link Description#quantities}. */
  Problem withQuantity(String quantity);

  /**
   * Binds the model to an input whose limits have been checked.
   *
   * @throws IllegalInputException if the input fails the model's condition across inputs
   */
  Instance bind(Input input);

  /** Groups the instances that are likely to share a graph, by their positions. */
  List<int[]> families(List<Instance> instances, Progress progress);

  /**
   * Explores one of the {@link #families} into one system.
   *
   * @throws MixedFamily if its members turn out not to share a graph
   */
  Explored explore(List<Instance> family, Budget budget);

  List<Ability> abilities();

  default <T extends Ability> Optional<T> ability(Class<T> type) {
    for (Ability ability : abilities()) {
      if (type.isInstance(ability)) {
        return Optional.of(type.cast(ability));
      }
    }
    return Optional.empty();
  }

  default boolean has(Class<? extends Ability> type) {
    return ability(type).isPresent();
  }

  default String name() {
    return description().name();
  }

  /** The model's words for each condition that is code, and so is beyond its signature. */
  default List<String> requirements() {
    return ability(Requires.class).map(Requires::conditionsInCode).orElse(List.of());
  }

  /** The inputs of a domain that it admits, to draw from and to shrink. */
  default InputSpace space(Domain domain) {
    MakesInputs own = ability(MakesInputs.class).orElse(null);
    return new InputSpace(domain, this::admits, own == null ? null : own::make);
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
}
