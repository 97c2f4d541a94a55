package dev.trueodds.equations;

import dev.trueodds.support.Refusal;

/** A model that is past the {@link Budget}. A generator of inputs may skip it and go on. */
public final class TooLargeException extends Refusal {
  private static final long serialVersionUID = 1;

  public TooLargeException(Object... parts) {
    super(parts);
  }
}
