package dev.trueodds.ask;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.KnownRange;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.OpenValue;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Remedy;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The mean of a total that has a known range, from ever larger parts of its game. A play that comes
 * to an unexplored state with c collected gains between min - c and max - c from there, whoever
 * decides what.
 */
final class Deepening implements OpenValue.Search {
  static final int FIRST_STATES = 256;
  static final int GROWTH = 4;

  /** An input that nobody asked for must give so many binary places. */
  private static final int USEFUL_BITS = 34;

  private final Problem problem;
  private final KnownRange known;
  private final Instance instance;
  private final Method method;
  private final Budget budget;
  private int states;
  private List<Object> limit = List.of();
  private @Nullable Value whole;

  /** The range that was collected before each unexplored state of the last search. */
  private IntFunction<Interval> collected = node -> new Interval(Rational.ZERO, Rational.ZERO);

  Deepening(Problem problem, KnownRange known, Instance instance, Method method, Budget budget) {
    this.problem = problem;
    this.known = known;
    this.instance = instance;
    this.method = method;
    this.budget = budget;
  }

  /** The first search. It stops short only for a plain mean. */
  Explored begin() {
    return explore(isPlainMean() ? FIRST_STATES : 0);
  }

  private boolean isPlainMean() {
    return Question.of(problem).isMean() && NamedRewards.optimized(problem).isEmpty();
  }

  private Explored explore(int horizon) {
    Explored explored =
        problem.explore(
            List.of(instance),
            (known.declared() ? budget.with(Budget.Want.DETAIL) : budget).stoppingFrom(horizon));
    states = explored.states();
    Explored.Unfinished open =
        explored.reading() instanceof Explored.Unfinished unfinished ? unfinished : null;
    limit = open == null ? List.of() : open.limit();
    if (!known.declared()) {
      return explored;
    }
    Explored.Detail detail = (Explored.Detail) (open == null ? explored.reading() : open.reading());
    collected =
        new Collected(
                explored, detail, open == null ? new BitSet() : open.frontier(), known.range())
            ::at;
    return open == null && isPlainMean() && !Chain.discards(detail)
        ? explored.read(new Explored.Plain())
        : explored;
  }

  /** Of a search that stopped short. */
  Value value(Explored explored) {
    Value value = new OpenValue(bounds(explored, 0), this);
    if (budget.optional()) {
      value.ends(USEFUL_BITS);
    }
    if (known.declared()) {
      budget
          .progress()
          .note(
              "where the answer comes from bounds, it is assumed that the plays that were not explored also keep the declared range");
    }
    return value;
  }

  private Interval bounds(Explored explored, int bits) {
    BitSet frontier = ((Explored.Unfinished) explored.reading()).frontier();
    List<Value> ends =
        Stream.of(false, true)
            .map(
                upper -> {
                  Equations given = explored.equations();
                  Equations closed =
                      given.paying(
                          node ->
                              !frontier.get(node)
                                  ? given.constant(node)
                                  : given
                                      .coefficients()
                                      .id(
                                          upper
                                              ? known
                                                  .range()
                                                  .upper()
                                                  .subtract(collected.apply(node).lower())
                                              : known
                                                  .range()
                                                  .lower()
                                                  .subtract(collected.apply(node).upper())),
                          false);
                  return Game.ofStarts(
                          new Explored(closed, explored.starts(), states, explored.names()),
                          method,
                          budget.progress())
                      .root(0);
                })
            .toList();
    collected = node -> new Interval(Rational.ZERO, Rational.ZERO);
    // More places are worth their cost only once the gap is below what the cheapest enclosures
    // show.
    boolean fine = ends.get(1).interval().lower().compareTo(ends.get(0).interval().upper()) <= 0;
    return new Interval(
        (Rational) ends.get(0).ends(fine ? bits + 4 : 0).get(0),
        (Rational) ends.get(1).ends(fine ? bits + 4 : 0).get(1));
  }

  @Override
  public @Nullable Interval deepen(int bits) {
    if (!limit.isEmpty()) {
      return null;
    }
    Explored explored = explore((int) Math.min(Integer.MAX_VALUE, (long) GROWTH * states));
    if (explored.reading() instanceof Explored.Unfinished) {
      return bounds(explored, bits);
    }
    return solved(explored).interval();
  }

  private Value solved(Explored explored) {
    whole =
        new Prepared(problem, List.of(instance), explored, method, budget)
            .answer(0)
            .numbers()
            .get(0);
    return whole;
  }

  @Override
  public @Nullable Value whole() {
    return whole;
  }

  @Override
  public Value finish(Interval bounds) {
    String between =
        " The answer lies between "
            + Decimals.fixed(bounds.lower(), Decimals.DEFAULT_PLACES + 3, RoundingMode.FLOOR)
            + " and "
            + Decimals.fixed(bounds.upper(), Decimals.DEFAULT_PLACES + 3, RoundingMode.CEILING);
    if (whole == null && !limit.isEmpty()) {
      throw new TooLargeException(
          limit,
          ". The chance of what is unexplored does not shrink enough, as when play may escape for ever, or a fraction is needed."
              + between);
    }
    try {
      return whole != null ? whole : solved(explore(0));
    } catch (TooLargeException e) {
      throw new TooLargeException(
          e,
          "; nor can they settle a rounding tie, or an error that is just at the tolerance."
              + between,
          Remedy.of("; see ", Control.BOUNDS),
          Remedy.of(" and ", Control.NO_EXACT));
    }
  }
}
