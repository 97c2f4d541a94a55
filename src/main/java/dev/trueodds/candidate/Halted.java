package dev.trueodds.candidate;

import dev.trueodds.model.RefusedException;

/** Says that a program is run no more. What it answered before still stands. */
public final class Halted extends RefusedException {
  public static final String INTERRUPTED = "interrupted";

  private static final long serialVersionUID = 1;

  Halted(String reason) {
    super(reason);
  }
}
