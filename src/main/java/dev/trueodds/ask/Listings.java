package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.KnownRange;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.WholePlays;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The distribution of one input: exact if that can be had, and otherwise by bounds. If the plays
 * that stay in a window of totals and among the explored states end with a total with chance p, and
 * all others have chance u, then that total's chance is from p to p + u. The window and the search
 * grow until u is small.
 */
final class Listings {
  private static final Rational LEFT_OUT = Rational.of(1, 1_000_000);

  /**
   * A game that has no claim to the exact route gets so many states on it before bounds are tried.
   */
  private static final int EXACT_STATES = 1 << 16;

  private final Problem problem;
  private final Instance instance;
  private final Distribution.Wanted wanted;
  private final Method method;
  private final Budget budget;
  private final int bits;

  Listings(
      Problem problem,
      Instance instance,
      Distribution.Wanted wanted,
      Method method,
      Budget budget) {
    this.problem = problem;
    this.instance = instance;
    this.wanted = wanted;
    this.method = method;
    this.budget = budget;
    bits = Value.bitsFor(Math.max(wanted.places(), 6) + 4);
  }

  Distribution distribution() {
    boolean mayBeEndless =
        wanted.places() >= 0 && (problem.has(WholePlays.class) || problem.has(KnownRange.class));
    Explored explored;
    try {
      explored = explore(mayBeEndless ? budget.stoppingFrom(EXACT_STATES) : budget);
    } catch (TooLargeException e) {
      if (wanted.places() < 0 || mayBeEndless || !problem.has(NamedRewards.class)) {
        throw e;
      }
      explored = explore(budget.stoppingFrom(Deepening.FIRST_STATES));
    }
    return of(explored);
  }

  private Explored explore(Budget allowed) {
    Explored explored = problem.explore(List.of(instance), allowed);
    Explored.Unfinished open =
        explored.reading() instanceof Explored.Unfinished unfinished ? unfinished : null;
    problem
        .ability(KnownRange.class)
        .filter(KnownRange::declared)
        .ifPresent(
            known ->
                new Collected(
                    explored,
                    detail(explored),
                    open == null ? new BitSet() : open.frontier(),
                    known.range()));
    if (open != null && explored.equations().hasDecisions()) {
      try {
        return explore(budget);
      } catch (TooLargeException e) {
        throw new TooLargeException(e, " Bounds give no distribution of a game with decisions");
      }
    }
    return explored;
  }

  private static Explored.Detail detail(Explored explored) {
    return (Explored.Detail)
        (explored.reading() instanceof Explored.Unfinished open
            ? open.reading()
            : explored.reading());
  }

  private Totals totals(Explored explored) {
    if (!detail(explored).outcomes().isEmpty()
        && (wanted.from() != null || wanted.upTo() != null)) {
      throw new Refusal(
          Control.FROM, " and ", Control.UP_TO, " take numbers, but these outcomes are named");
    }
    return new Totals(
        Prepared.chain(
            problem, explored.read(detail(explored)), List.of(instance.input()), method, budget),
        explored.starts()[0]);
  }

  private Distribution of(Explored first) {
    Explored explored = first;
    // The first search was to learn whether the states run out; a far smaller one may do.
    if (explored.reading() instanceof Explored.Unfinished open
        && open.limit().isEmpty()
        && explored.states() >= EXACT_STATES) {
      explored = explore(budget.stoppingFrom(Deepening.FIRST_STATES));
    }
    Totals totals = totals(explored);
    Rational reach =
        Stream.of(wanted.from(), wanted.upTo())
            .filter(Objects::nonNull)
            .map(Rational::abs)
            .reduce(Rational.ZERO, Rational::max);
    Rational spare =
        detail(explored).payoffs().values().stream()
            .flatMap(payoff -> payoff.items().stream())
            .map(item -> item.amount().abs())
            .reduce(Rational.dyadic(BigInteger.ONE, -20), Rational::max)
            .multiply(Rational.of(8));
    while (true) {
      Explored.Unfinished open =
          explored.reading() instanceof Explored.Unfinished unfinished ? unfinished : null;
      if (open == null
          && (totals.hasLeast()
              || wanted.places() < 0
              || (wanted.from() == null && !wanted.anyStart()))) {
        return totals
            .distribution(wanted.upTo())
            .from(wanted.from())
            .named(detail(explored).outcomes());
      }
      SortedMap<Rational, Interval> found = new TreeMap<>();
      totals
          .within(
              Interval.around(Rational.ZERO, reach.add(spare)),
              open == null ? new BitSet() : open.frontier())
          .forEach((total, chance) -> found.put(total, rounded(chance)));
      Rational ending = Rational.ONE.subtract(totals.endless()).subtract(totals.infinite());
      if (open != null && !ending.equals(Rational.ONE)) {
        throw new TooLargeException(
            "the states do not run out, and some plays never end, so bounds give no distribution");
      }
      Rational lost =
          found.values().stream().map(Interval::lower).reduce(ending, Rational::subtract);
      boolean last = open != null && !open.limit().isEmpty();
      if (lost.compareTo(last ? LEFT_OUT : Rational.dyadic(BigInteger.ONE, -bits)) < 0) {
        return listed(
            found,
            lost,
            totals,
            open == null ? Distribution.Basis.TWO_TAILS : Distribution.Basis.UNFINISHED,
            detail(explored).outcomes());
      }
      if (last) {
        throw new TooLargeException(
            requireNonNull(open).limit(),
            ". What is unexplored still has a chance of up to " + Decimals.upward(lost));
      }
      spare = spare.multiply(Rational.of(2));
      if (open != null) {
        explored =
            explore(
                budget.stoppingFrom(
                    (int)
                        Math.min(Integer.MAX_VALUE, (long) Deepening.GROWTH * explored.states())));
        totals = totals(explored);
      }
    }
  }

  /** Short ends, which are cheap to add. */
  private Interval rounded(Value chance) {
    int kept = bits + 24;
    List<Rational> ends =
        chance.ends(kept).stream()
            .map(end -> ((Rational) end).multiply(Rational.dyadic(BigInteger.ONE, kept)))
            .toList();
    return new Interval(
        Rational.dyadic(ends.get(0).floor(), -kept), Rational.dyadic(ends.get(1).ceiling(), -kept));
  }

  private Distribution listed(
      SortedMap<Rational, Interval> found,
      Rational lost,
      Totals totals,
      Distribution.Basis basis,
      List<String> names) {
    Rational ending = found.values().stream().map(Interval::lower).reduce(lost, Rational::add);
    // Each sum has the lost chance as its slack just once, which also covers the rounding of its
    // terms.
    Function<Rational, Value> chance =
        least ->
            Value.within(
                new Interval(least, least.add(lost)),
                () -> {
                  throw new RefusedException(
                      "this chance is known only to lie between "
                          + Decimals.natural(least)
                          + " and a little more");
                });
    List<Distribution.Outcome> outcomes = new ArrayList<>();
    Rational sum = Rational.ZERO;
    Rational below = Rational.ZERO;
    for (Map.Entry<Rational, Interval> each : found.entrySet()) {
      Rational own = each.getValue().lower();
      boolean early =
          wanted.from() != null
              ? each.getKey().compareTo(wanted.from()) < 0
              : !totals.hasLeast() && sum.add(own).compareTo(LEFT_OUT) < 0;
      boolean late =
          wanted.upTo() != null
              ? each.getKey().compareTo(wanted.upTo()) > 0
              : names.isEmpty() && ending.subtract(sum).compareTo(LEFT_OUT) < 0;
      if (late) {
        break;
      }
      sum = sum.add(own);
      below = early ? sum : below;
      if (!early) {
        outcomes.add(new Distribution.Outcome(each.getKey(), chance.apply(own), chance.apply(sum)));
      }
    }
    return new Distribution(
            outcomes,
            Optional.of(chance.apply(ending.subtract(sum).subtract(lost))),
            totals.endless(),
            totals.infinite(),
            Optional.of(chance.apply(below))
                .filter(unused -> wanted.from() != null || !totals.hasLeast()),
            basis)
        .named(names);
  }
}
