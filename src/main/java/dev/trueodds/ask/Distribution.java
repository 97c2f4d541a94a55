package dev.trueodds.ask;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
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
 * @param below that of the totals before the first that was wanted, if there are any
 */
public record Distribution(
    List<Outcome> outcomes,
    Optional<Value> beyond,
    Rational endless,
    Rational infinite,
    Optional<Value> below,
    Basis basis) {
  public Distribution(
      List<Outcome> outcomes, Optional<Value> beyond, Rational endless, Rational infinite) {
    this(outcomes, beyond, endless, infinite, Optional.empty(), Basis.EXACT);
  }

  /**
   * Unless they are exact, the chances are only intervals, and {@link #beyond} includes any total
   * that was not met.
   */
  public enum Basis {
    EXACT,
    /** The totals have no least one. */
    TWO_TAILS,
    /** The states never ran out. */
    UNFINISHED
  }

  /**
   * What to list. With no greatest total, all, or until under a millionth is left.
   *
   * @param places how many decimals bounds should give; -1 if only exact chances will do
   * @param anyStart whether totals with no least one are cut at a millionth on that side too
   */
  public record Wanted(
      @Nullable Rational from, @Nullable Rational upTo, int places, boolean anyStart) {}

  /** The same, with the totals before this one as one chance. */
  Distribution from(@Nullable Rational least) {
    int dropped =
        least == null
            ? 0
            : (int) outcomes.stream().filter(each -> each.value.compareTo(least) < 0).count();
    return dropped == 0
        ? this
        : new Distribution(
            outcomes.subList(dropped, outcomes.size()),
            beyond,
            endless,
            infinite,
            Optional.of(outcomes.get(dropped - 1).cumulative),
            basis);
  }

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
        infinite,
        below,
        basis);
  }

  /** The least listed total up to which the chances add to the share, if that is known. */
  public Optional<Rational> quantile(Rational share) {
    Predicate<Value> reaches =
        sum ->
            basis == Basis.EXACT
                ? sum.isAtLeast(share)
                : sum.interval().upper().compareTo(share) >= 0;
    return outcomes.stream()
        .filter(each -> reaches.test(each.cumulative))
        .findFirst()
        .filter(
            first ->
                below.filter(reaches).isEmpty()
                    && (basis == Basis.EXACT
                        || first.cumulative.interval().lower().compareTo(share) >= 0))
        .map(Outcome::value);
  }
}
