package dev.trueodds.model;

/**
 * Draws that repeat across states, such as one attack. Implement it with a record of what the
 * result depends on: equal experiments are enumerated once, and equal results merge into one
 * branch.
 *
 * @param <T> the result: an immutable value with {@code equals}
 */
public interface Experiment<T> {
  /** Draws, and returns the result. It may not choose, reward or end. */
  T run(Play play);
}
