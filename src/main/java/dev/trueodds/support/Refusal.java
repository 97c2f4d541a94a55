package dev.trueodds.support;

import dev.trueodds.model.RefusedException;
import java.util.List;

/**
 * A refusal that keeps the parts of its message, so that any {@link Wording} can word it. Its own
 * message is the library's.
 */
public class Refusal extends RefusedException {
  private static final long serialVersionUID = 1;

  final transient List<Object> parts;

  /** An exception among the parts is the cause. */
  public Refusal(Object... parts) {
    super(Wording.LIBRARY.of(parts));
    this.parts = List.of(parts);
    this.parts.stream()
        .filter(Throwable.class::isInstance)
        .findFirst()
        .ifPresent(cause -> initCause((Throwable) cause));
  }

  /** With a cause whose message is no part of this one. */
  public Refusal because(Throwable cause) {
    initCause(cause);
    return this;
  }
}
