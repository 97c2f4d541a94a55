package dev.trueodds.source.java.replay;

/** The outcomes of a draw, with the ids of their probabilities. The arrays are never written. */
final class Odds {
  final Object[] outcomes;
  final int[] weights;

  Odds(Object[] outcomes, int[] weights) {
    this.outcomes = outcomes;
    this.weights = weights;
  }
}
