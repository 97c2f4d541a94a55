package dev.trueodds.ask;

import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;

/**
 * Where an answer crosses a value. The answers at the two ends are proven to lie on opposite sides
 * of it, or the ends are one and hit it.
 *
 * @param value the input, correctly rounded
 * @param seen how many crossings the first scan showed; there may be more
 */
public record Crossing(String unknown, String value, Probe lower, Probe upper, int seen) {
  /**
   * An input and its answer.
   *
   * @param side -1, 0 or 1, as the answer is below, at or above the value
   */
  public record Probe(Rational point, Exact near, int side) {}
}
