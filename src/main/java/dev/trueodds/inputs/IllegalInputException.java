package dev.trueodds.inputs;

/** An input that fails a model's condition. It has no stack trace: generators meet many. */
public final class IllegalInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public IllegalInputException(String message) {
    super(message, null, false, false);
  }
}
