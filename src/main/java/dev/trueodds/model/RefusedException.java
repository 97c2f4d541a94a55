package dev.trueodds.model;

/** A bad input, a mistake in a model, or a limit that was hit. The message names the cause. */
public class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A refusal with a message for the user. */
  public RefusedException(String message) {
    super(message);
  }

  /** A refusal with a message for the user, and what led to it. */
  public RefusedException(String message, Throwable cause) {
    super(message, cause);
  }
}
