package dev.trueodds.model;

/** A model's own double-precision solution of its first quantity: the code under examination. */
public interface FastPath {
  /** Returns the answer to this input. */
  double fast();
}
