package dev.trueodds.source.java.replay;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Player;
import dev.trueodds.support.IntList;
import org.jspecify.annotations.Nullable;

/** A draw or a choice on the branch being replayed. Forks are reused from step to step. */
final class Fork {
  private static final Object[] NONE = {};

  /** A hash of every call to {@code Play} up to and including this one. */
  long trace;

  int count;
  int index;

  /** The probability of getting here from the last choice, or from the start of the step. */
  int before;

  /**
   * A draw has one weight for all its outcomes, or if this is ZERO, one each in {@code weights}.
   */
  int uniformWeight;

  int[] weights = new int[0];
  private int[] ownWeights = new int[8];

  /** What the outcomes are called; if empty, they are numbered from {@code firstNumber}. */
  Object[] outcomes = NONE;

  int firstNumber;

  /** For a choice: who makes it, its node, and the nodes of the options finished so far. */
  @Nullable Player player;

  int node;
  final IntList options = new IntList();

  void uniform(int count, int weight, int firstNumber) {
    this.count = count;
    this.uniformWeight = weight;
    this.firstNumber = firstNumber;
    this.outcomes = NONE;
    this.player = null;
  }

  /** Returns the array that the caller must fill with the weights. */
  int[] weighted(int count) {
    uniform(count, Coefficients.ZERO, 0);
    ownWeights = ownWeights.length < count ? new int[count] : ownWeights;
    weights = ownWeights;
    return weights;
  }

  void odds(Odds odds) {
    count = odds.weights.length;
    uniformWeight = Coefficients.ZERO;
    player = null;
    weights = odds.weights;
    outcomes = odds.outcomes;
  }

  /** Moves to the next outcome that can happen and returns its weight, or ZERO if none is left. */
  int next() {
    while (++index < count) {
      int weight = uniformWeight != Coefficients.ZERO ? uniformWeight : weights[index];
      if (weight != Coefficients.ZERO) {
        return weight;
      }
    }
    return Coefficients.ZERO;
  }

  String label(int outcome) {
    return outcomes.length > 0
        ? String.valueOf(outcomes[outcome])
        : Integer.toString(firstNumber + outcome);
  }

  /** A fork that leads a later run the same way. */
  Fork copy() {
    Fork copy = new Fork();
    copy.trace = trace;
    copy.index = index;
    copy.outcomes = outcomes;
    return copy;
  }
}
