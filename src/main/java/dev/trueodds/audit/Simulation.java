package dev.trueodds.audit;

import dev.trueodds.mark.ErrorMap;
import dev.trueodds.number.Exact;
import java.util.List;
import java.util.OptionalInt;

/**
 * The model's equations solved in floating point by the engine. It shows how such errors arise; it
 * is not the model's own fast path.
 *
 * @param error the error of the simulated answer at {@code bits}
 * @param states every state, worst first
 * @param growth the greatest error at each distance from the end of the game
 * @param misjudged how many decisions were taken wrongly; {@code decisions} has the widest margins
 * @param underflows how many states have a true value below the format's least normal number
 * @param fewestBits from here on every precision tried keeps the tolerance
 */
public record Simulation(
    int bits,
    Exact error,
    List<StateError> states,
    ErrorMap growth,
    ErrorMap map,
    int misjudged,
    List<WrongTurn> decisions,
    int underflows,
    List<Width> precisions,
    OptionalInt fewestBits) {
  /** A state's true value and the error of its simulated one, both to double precision. */
  public record StateError(String state, double value, double error) {}

  /**
   * A decision that floating point takes wrongly.
   *
   * @param margin how much worse the option taken is, exactly
   * @param cost about how much the answer loses if only this decision is taken that way
   */
  public record WrongTurn(String state, String taken, String best, Exact margin, double cost) {}

  /** The error of the answer at one precision. */
  public record Width(int bits, Exact error, boolean ok) {}
}
