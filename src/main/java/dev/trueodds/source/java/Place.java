package dev.trueodds.source.java;

import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.MixedFamily;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a model's code is being played.
 *
 * @param state null in a start
 * @param path how play gets to the state
 */
record Place(Input input, @Nullable String state, String path) {
  /** Runs the model's code under the watch, and refuses whatever it throws, naming the place. */
  static <T> T playing(Supplier<Place> place, Supplier<T> work) {
    Watch watch = enter(place);
    try {
      return work.get();
    } catch (RefusedException | MixedFamily e) {
      throw e;
    } catch (ModelMistake e) {
      RefusedException refusal = place.get().refusal(String.valueOf(e.getMessage()), e);
      throw e.tooLarge ? new TooLargeException(String.valueOf(refusal.getMessage())) : refusal;
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      throw place.get().refusal("the step threw " + ModelMistake.describe(e), e);
    } finally {
      watch.leave();
    }
  }

  /** Begins a call of the step on this thread. */
  static Watch enter(Supplier<Place> place) {
    Watch watch = Watch.current();
    watch.enter(
        "the step",
        new Object() {
          @Override
          public String toString() {
            Place now = place.get();
            return now.input + ", in " + (now.state == null ? "start" : "state " + now.state);
          }
        });
    return watch;
  }

  RefusedException refusal(String mistake, @Nullable Throwable cause) {
    String message =
        (state == null
                ? "in start: " + mistake + "."
                : "in state " + state + ": " + mistake + ". Path: " + path + ".")
            + (input.size() == 0 ? "" : " Input: " + input.quoted());
    return cause == null ? new RefusedException(message) : new RefusedException(message, cause);
  }
}
