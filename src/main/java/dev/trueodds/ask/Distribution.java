package dev.trueodds.ask;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
   * @param cumulative the chance of it or an earlier one
   * @param name that of a named outcome, whose value is only its place; else null
   */
  public record Outcome(
      Rational value, Value probability, Value cumulative, @Nullable String name) {
    public Outcome(Rational value, Value probability, Value cumulative) {
      this(value, probability, cumulative, null);
    }

    public String text() {
      return name != null ? name : Decimals.natural(value);
    }
  }

  public boolean isNamed() {
    return !outcomes.isEmpty() && outcomes.get(0).name != null;
  }

  /**
   * With each total n replaced by the nth name, in the order of the names. With none, it stays as
   * it is.
   */
  Distribution named(List<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    Function<Outcome, String> name = each -> names.get(each.value.intValue() - 1);
    List<Outcome> sorted =
        outcomes.stream().sorted(Comparator.comparing(name, UserText.NATURAL_ORDER)).toList();
    List<Value> sums = Value.runningSums(sorted.stream().map(Outcome::probability).toList());
    return new Distribution(
        IntStream.range(0, sorted.size())
            .mapToObj(
                i ->
                    new Outcome(
                        Rational.of(i + 1L),
                        sorted.get(i).probability,
                        sums.get(i),
                        name.apply(sorted.get(i))))
            .toList(),
        beyond,
        endless,
        infinite);
  }

  /** The least listed total up to which the chances add to the share. */
  public Optional<Rational> quantile(Rational share) {
    return outcomes.stream()
        .filter(each -> each.cumulative.isAtLeast(share))
        .findFirst()
        .map(Outcome::value);
  }
}
