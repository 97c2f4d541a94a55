package dev.trueodds.model;

/**
 * A problem, written as one whole play in ordinary code. Implement it with a record whose
 * components are the inputs, as for a {@link Model}. The engine finds the states itself.
 *
 * <p>Chance may come from the {@link Play}, or from {@code Random}, {@code Math.random()} and
 * {@code Collections.shuffle}, which then draw from the play. Static fields start afresh for each
 * play.
 *
 * @param <T> the result. A number or a {@code Boolean} is added to the rewards; any other value is
 *     a named outcome, which only a distribution takes
 */
public interface Simulation<T> {
  /** Plays the game once. It may draw, choose and reward, or {@code return play.discard();}. */
  T run(Play play);
}
