package dev.trueodds.source.java.declare;

import static java.util.Objects.requireNonNull;

import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Model;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Simulation;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watch;
import org.jspecify.annotations.Nullable;

/**
 * A model's class, with what all questions about it have in common.
 *
 * <p>An {@link Instance} that it binds holds the model and what its {@code rules()} returned, or
 * twice a {@link Stopped}.
 *
 * @param type for its declarations only: the code that runs is a copy
 * @param fileHash the SHA-256 of the file that the class was compiled from, if it is known
 */
public record ModelClass(
    String name, Class<?> type, RecordInputs inputs, ModelCode code, @Nullable String fileHash) {
  /**
   * Stands for a model whose making has an effect, so that it is made again wherever it is used.
   */
  private record Stopped(String effect) {}

  public static ModelClass of(String name, Class<?> type, @Nullable String fileHash) {
    if (Model.class.isAssignableFrom(type) == Simulation.class.isAssignableFrom(type)) {
      throw new RefusedException(
          type.getSimpleName() + " must implement either Model or Simulation");
    }
    return new ModelClass(name, type, new RecordInputs(type, null), ModelCode.of(type), fileHash);
  }

  public ModelClass watching(String unknown) {
    return new ModelClass(
        name, type, new RecordInputs(type, unknown), code.watchingUnknown(), fileHash);
  }

  public boolean simulates() {
    return Simulation.class.isAssignableFrom(type);
  }

  public String fingerprint() {
    return fileHash != null ? fileHash : code.fingerprint();
  }

  /** What keeps the instance out of the guarded copy, or null. */
  public static @Nullable String effect(Instance instance) {
    return instance.model() instanceof Stopped stopped ? stopped.effect : null;
  }

  /** Whose step is played: the model, or its {@code rules()} if those are of another class. */
  @SuppressWarnings("unchecked") // its states come from this same instance
  public static Model<Object> game(Instance instance) {
    return (Model<Object>)
        (instance.rules().getClass() == instance.model().getClass()
            ? instance.model()
            : instance.rules());
  }

  public Instance bind(Input input) {
    return code.run(
        copy -> {
          Instance made = bind(copy.type(), input);
          Stopped stopped = copy.effect() == null ? null : new Stopped(copy.effect());
          return stopped == null ? made : new Instance(input, stopped, stopped);
        });
  }

  /** Makes the model in a copy of its class. */
  public Instance bind(Class<?> copy, Input input) {
    Watch watch = Watch.current();
    watch.enter("the model's constructor or rules()", input);
    try {
      Object model = inputs.create(copy, input);
      Object rules =
          model instanceof Model<?> steps
              ? requireNonNull(steps.rules(), "rules() returned null")
              : model;
      watch.beat();
      return new Instance(input, model, rules);
    } catch (RefusedException | IllegalInputException e) {
      throw e;
    } catch (RuntimeException
        | StackOverflowError
        | AssertionError
        | LinkageError
        | ModelMistake e) {
      throw new RefusedException(
          "cannot make the model and its rules() for "
              + input.quoted()
              + ": "
              + ModelMistake.describe(e),
          e);
    } finally {
      watch.leave();
    }
  }
}
