package dev.trueodds.source.java.guard;

import dev.trueodds.support.UserText;
import dev.trueodds.support.Watch;
import dev.trueodds.support.Watchdog;

/**
 * A misuse of the model API, thrown through the model's code. The thread's {@link Watch} keeps it,
 * so a {@code catch} there cannot hide it.
 */
public final class ModelMistake extends Error {
  private static final long serialVersionUID = 1;

  /** Whether it is only past a limit, so that a generator of inputs may pass over it. */
  public final boolean tooLarge;

  public ModelMistake(String message) {
    this(message, false);
  }

  @SuppressWarnings("this-escape")
  public ModelMistake(String message, boolean tooLarge) {
    super(message);
    this.tooLarge = tooLarge;
    Watch.current().keep(this);
  }

  public static ModelMistake unrepeatable() {
    return new ModelMistake(
        "the step does not repeat itself when replayed with the same draws; it may use only the inputs, the state and Play, with no Random, clock or mutable field");
  }

  /** An exception from the user's code, with the line of theirs that it came from. */
  public static String describe(Throwable thrown) {
    if (thrown instanceof ModelMistake) {
      return String.valueOf(thrown.getMessage());
    }
    return thrown.getClass().getSimpleName()
        + (thrown.getMessage() == null
            ? ""
            : " (" + UserText.escape(thrown.getMessage(), 200) + ")")
        + Watchdog.place(thrown.getStackTrace());
  }
}
