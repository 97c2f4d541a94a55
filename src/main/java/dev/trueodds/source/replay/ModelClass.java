package dev.trueodds.source.replay;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Model;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.IllegalInputException;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.code.InputReads;
import dev.trueodds.source.code.ModelCode;
import dev.trueodds.source.code.ModelLoader;
import dev.trueodds.source.code.ModelMistake;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.Watch;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model's class, with what all questions about it have in common.
 *
 * @param file the one that the class was compiled from, if it is known
 * @param reads null unless the class notes which inputs are read
 */
record ModelClass(
    String name,
    Class<?> type,
    RecordInputs inputs,
    ModelCode code,
    @Nullable Path file,
    @Nullable InputReads reads) {
  static ModelClass of(String name, Class<?> type, @Nullable Path file) {
    if (!Model.class.isAssignableFrom(type)) {
      throw new RefusedException(type.getSimpleName() + " does not implement Model");
    }
    return new ModelClass(name, type, new RecordInputs(type), new ModelCode(type), file, null);
  }

  /**
   * A copy that notes its reads, if a step is proved to depend on nothing but its state and those.
   */
  Optional<ModelClass> notingReads() {
    return reads != null || code.step().doubt() != null || code.step().inputs().size() < 2
        ? Optional.empty()
        : ModelLoader.notingReads(type)
            .map(
                copy ->
                    new ModelClass(
                        name,
                        copy,
                        new RecordInputs(copy),
                        new ModelCode(copy),
                        file,
                        new InputReads(copy)));
  }

  String fingerprint() {
    return file != null ? Sha256.of(file) : code.fingerprint();
  }

  /** Makes the model in this class, or in a copy of it from another loader. */
  Instance bind(Class<?> copy, Input input) {
    Watch watch = Watch.current();
    watch.enter("the model's constructor or rules()", input);
    try {
      if (code.step().isPure()) {
        return make(copy, input, watch);
      }
      synchronized (copy) {
        return make(copy, input, watch);
      }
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

  private Instance make(Class<?> copy, Input input, Watch watch) {
    Model<?> model = inputs.create(copy, input);
    Model<?> rules = requireNonNull(model.rules(), "rules() returned null");
    watch.beat();
    return new Instance(input, model, new Rules(model, rules, code));
  }
}
