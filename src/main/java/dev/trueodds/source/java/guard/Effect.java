package dev.trueodds.source.java.guard;

/** Stops guarded code before it changes what other inputs can see, or calls what is not listed. */
public final class Effect extends Error {
  private static final long serialVersionUID = 1;

  /** The message completes "the model ...". */
  public Effect(String message) {
    super(message);
  }
}
