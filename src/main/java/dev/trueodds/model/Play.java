package dev.trueodds.model;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;

/** The dice, the players and the score of one step, or of a whole simulation. */
@SuppressWarnings("TypeParameterUnusedInFormals") // `return play.end(1)` must fit any state type
public interface Play {
  /** Rolls a fair die, and returns 1 to {@code sides}. */
  int roll(int sides);

  /** Rolls fair dice, and returns them highest first. Costs one branch per sorted outcome. */
  List<Integer> pool(int dice, int sides);

  /** Rolls fair dice, and returns their total. Costs one branch per total. */
  int sum(int dice, int sides);

  /** Returns the total of all the pool's faces. */
  default int sum(Pool pool) {
    return highest(Integer.MAX_VALUE, pool);
  }

  /** Returns the total of so many of the pool's highest faces, or of all if it has fewer. */
  default int highest(int keep, Pool pool) {
    throw new UnsupportedOperationException("this Play has no pools");
  }

  /** Returns the total of so many of the pool's lowest faces, or of all if it has fewer. */
  default int lowest(int keep, Pool pool) {
    throw new UnsupportedOperationException("this Play has no pools");
  }

  /**
   * Goes through every face that the pools can show, highest first, and returns the last state.
   * Equal states are merged after each face.
   */
  default <S> S fold(S start, Pool.Fold<S> step, Pool... pools) {
    throw new UnsupportedOperationException("this Play has no pools");
  }

  /** Returns true with the given probability. */
  boolean chance(BigFraction probability);

  /** Returns true with probability {@code cases / outOf}. */
  boolean chance(long cases, long outOf);

  /**
   * Returns true with probability {@code cases / outOf}. Faster than a huge {@code BigFraction}.
   */
  boolean chance(BigInteger cases, BigInteger outOf);

  /** Returns index {@code i} with a probability in proportion to {@code weights[i]}. */
  int weighted(long... weights);

  /** Returns index {@code i} with probability {@code chances[i]}. They must add to exactly 1. */
  int outcome(BigFraction... chances);

  /** Returns one of the items, each as likely as any other. */
  <T> T pick(List<T> items);

  /** Returns a result of the experiment, which is enumerated once and remembered. */
  <T> T draw(Experiment<T> experiment);

  /** In a {@link Simulation}: a generator whose draws are this play's, for code that takes one. */
  default Random random() {
    throw new UnsupportedOperationException(
        "play.random() is for a Simulation; a Model draws with roll and chance");
  }

  /** Returns the option that makes the answer greatest. It sees earlier draws, not later ones. */
  <T> T maximize(List<T> options);

  /** Returns the label of the option that makes the answer greatest. */
  default String maximize(String... labels) {
    return maximize(Arrays.asList(labels));
  }

  /** Returns the number from {@code low} to {@code high} that makes the answer greatest. */
  int maximize(int low, int high);

  /** Returns the option that makes the answer least. It sees earlier draws, not later ones. */
  <T> T minimize(List<T> options);

  /** Returns the label of the option that makes the answer least. */
  default String minimize(String... labels) {
    return minimize(Arrays.asList(labels));
  }

  /** Returns the number from {@code low} to {@code high} that makes the answer least. */
  int minimize(int low, int high);

  /** Adds to the model's first quantity. */
  void reward(long amount);

  /** Adds to the model's first quantity. */
  void reward(BigFraction amount);

  /** Adds to a {@link Quantity} that the model declares. */
  void reward(String quantity, long amount);

  /** Adds to a {@link Quantity} that the model declares. */
  void reward(String quantity, BigFraction amount);

  /** Adds to one number, counted from 0, of a {@link Quantity} that has a length. */
  default void reward(String quantity, int index, long amount) {
    reward(quantity, index, BigFraction.of(amount));
  }

  /** Adds to one number, counted from 0, of a {@link Quantity} that has a length. */
  default void reward(String quantity, int index, BigFraction amount) {
    throw new UnsupportedOperationException("this Play has no answers of several numbers");
  }

  /**
   * Ends a play that does not count: every answer is conditional on the plays that are not
   * discarded. Return the result from the step.
   */
  default <S> S discard() {
    throw new UnsupportedOperationException("this Play cannot discard");
  }

  /** Ends the game. Return the result from the step. */
  <S> S end();

  /** Ends the game with a last reward. Return the result from the step. */
  default <S> S end(long amount) {
    reward(amount);
    return end();
  }

  /** Ends the game with a last reward. Return the result from the step. */
  default <S> S end(BigFraction amount) {
    reward(amount);
    return end();
  }

  /** Ends the game with a reward of 1 if it is won, so the answer is the chance of a win. */
  default <S> S end(boolean won) {
    return end(won ? 1 : 0);
  }
}
