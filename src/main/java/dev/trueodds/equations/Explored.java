package dev.trueodds.equations;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The equations of some inputs that share a graph.
 *
 * @param starts for each input, the node whose value is its answer
 * @param states how many of the user's states were reached
 * @param reading how the answers follow from the equations
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never written after it is made
public record Explored(
    Equations equations, int[] starts, int states, Names names, Reading reading) {
  public sealed interface Reading permits Plain, Detail, Horizon, Unfinished {}

  /**
   * The search stopped short. Each state that it did not expand ends the game, and pays nothing.
   *
   * @param limit the limit that stopped it, in words; empty if it could have gone on
   */
  public record Unfinished(Reading reading, BitSet frontier, List<Object> limit)
      implements Reading {}

  public Explored read(Reading other) {
    return new Explored(equations, starts, states, names, other);
  }

  /** Each start's value is just the solution of the equations. */
  public record Plain() implements Reading {}

  /**
   * What a question beyond the plain mean needs. Each reward is paid for sure by a node of its own,
   * and the equations' constants are those of the quantity that the players play for.
   *
   * @param quantity the one that is asked about; null if that is the one that they play for
   * @param endlessIsInfinite that quantity's convention
   * @param outcomes if a total of n stands for a named outcome, the name of each n from 1; else
   *     empty
   */
  public record Detail(
      Map<Integer, Payoff> payoffs,
      @Nullable String quantity,
      boolean endlessIsInfinite,
      List<String> outcomes)
      implements Reading {
    public Payoff at(int node) {
      return payoffs.getOrDefault(node, Payoff.NONE);
    }
  }

  public Explored(Equations equations, int[] starts, int states, Names names) {
    this(equations, starts, states, names, new Plain());
  }

  /**
   * A bound on the steps of play. Each move from one timed node to the next is a step.
   *
   * @param last for each timed node, the node whose value it has when no step is left; else -1
   * @param rest the bound that holds from those nodes on, if there is one
   */
  public record Horizon(int steps, int[] last, @Nullable Horizon rest) implements Reading {}

  public boolean isPlain() {
    return reading instanceof Plain;
  }

  /**
   * The same starts in a smaller system, given each old node's new one and an origin of each new
   * one.
   */
  public Explored merged(Equations smaller, IntUnaryOperator standIn, IntUnaryOperator origin) {
    return new Explored(
        smaller, Arrays.stream(starts).map(standIn).toArray(), states, names.of(origin));
  }
}
