package dev.trueodds.graph;

/** Hears how long work is going. It is called often and from any thread, so it must be cheap. */
public interface Progress {
  /** Hears nothing. */
  Progress NONE = new Progress() {};

  /**
   * Reports that {@code done} of {@code total} units of a task are done; total is -1 if unknown.
   */
  default void advance(String task, long done, long total) {}

  /** Reports that an exact solve is heading for fractions of about so many digits. */
  default void expectHuge(long digits) {}
}
