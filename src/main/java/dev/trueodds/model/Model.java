package dev.trueodds.model;

/**
 * A problem, written as a simulation of its game. Implement it with a record whose components are
 * the inputs, each with a {@link Range}. The answer is the expected sum of all rewards.
 *
 * <p>The engine runs {@link #step} once for every way its draws and choices can fall, so a step
 * must depend only on the inputs, the state and what {@link Play} returns.
 *
 * @param <S> the state: any immutable value with {@code equals}, most often a record
 */
public interface Model<S> {
  /** Returns the first state. It may draw, choose and end like a step. */
  S start(Play play);

  /** Plays on from {@code state}. Returns the next state, or what {@link Play#end} returned. */
  S step(S state, Play play);

  /**
   * Optional: inputs share a graph by themselves when {@link #step} does not read what differs
   * between them. Rules of another class are the game, and their step is played. A copy of this
   * class is only what {@link FastTable#fastTable} is called on.
   */
  default Model<S> rules() {
    return this;
  }

  /**
   * States a condition across inputs; call it in the record's compact constructor. An input that
   * fails it is illegal: refused when typed, and never generated.
   */
  static void require(boolean condition, String requirement) {
    if (!condition) {
      throw new IllegalArgumentException(requirement);
    }
  }
}
