package dev.trueodds.ask;

import dev.trueodds.number.Rational;
import dev.trueodds.solve.Value;
import java.util.List;
import java.util.Optional;

/**
 * The totals of one play and their chances. The values of one distribution share a game, so they
 * belong to one thread.
 *
 * @param outcomes rising; only those up to a bound, if there are infinitely many
 * @param beyond the chance of all the greater finite totals, if there are any
 * @param endless the chance that play never ends and collects a finite total
 * @param infinite the chance that it never ends and is worth Infinity
 */
public record Distribution(
    List<Outcome> outcomes, Optional<Value> beyond, Rational endless, Rational infinite) {
  /**
   * One total.
   *
   * @param cumulative the chance of it or a lesser one
   */
  public record Outcome(Rational value, Value probability, Value cumulative) {}

  /** The least listed total up to which the chances add to the share. */
  public Optional<Rational> quantile(Rational share) {
    return outcomes.stream()
        .filter(each -> each.cumulative.isAtLeast(share))
        .findFirst()
        .map(Outcome::value);
  }
}
