package dev.trueodds.ask;

import dev.trueodds.number.Rational;
import java.util.List;
import java.util.Optional;

/**
 * The totals of one play and their chances.
 *
 * @param outcomes rising; only those up to a bound, if there are infinitely many
 * @param beyond the chance of all the greater finite totals
 * @param endless the chance that play never ends and collects a finite total
 * @param infinite the chance that it never ends and is worth Infinity
 */
public record Distribution(
    List<Outcome> outcomes, Rational beyond, Rational endless, Rational infinite) {
  /** One total. */
  public record Outcome(Rational value, Rational probability) {}

  /** The least listed total up to which the chances add to the share. */
  public Optional<Rational> quantile(Rational share) {
    Rational sum = Rational.ZERO;
    for (Outcome outcome : outcomes) {
      sum = sum.add(outcome.probability);
      if (sum.compareTo(share) >= 0) {
        return Optional.of(outcome.value);
      }
    }
    return Optional.empty();
  }
}
