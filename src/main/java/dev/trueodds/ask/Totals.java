package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.LinearSystem;
import dev.trueodds.equations.Player;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distribution of a chain's total. Each node is paired with the total so far, up to a bound,
 * and one transposed solve gives the chance of ending with each. A loop that pays nothing stays a
 * loop.
 */
final class Totals {
  private static final Rational LEFT_OUT = Rational.of(1, 1_000_000);

  private final Chain chain;
  private final int start;
  private final Coefficients numbers;

  /** The chain, in which play ends on entering a class that it would never leave. */
  private final Equations play;

  /** Such classes: those that are worth Infinity, and those that pay nothing. */
  private final BitSet infinite = new BitSet();

  private final BitSet idle = new BitSet();
  private final Components components;

  /** The least that play can still collect from each node; null if no reward is negative. */
  private final @Nullable Extremes least;

  private final boolean bounded;

  /**
   * A node at which play can go round and lose; -1 if there is none, so that some total is the
   * least.
   */
  private final int losing;

  Totals(Chain chain, int start) {
    this.chain = chain;
    this.start = start;
    Equations whole = chain.equations;
    numbers = whole.coefficients();
    Components all = Components.of(whole, new int[] {start});
    for (int c = 0; c < all.count(); c++) {
      if (all.kind(c) == Components.Kind.CLOSED) {
        int[] members = all.members(c);
        if (Arrays.stream(members).anyMatch(node -> whole.pays(node, Player.MIN))) {
          throw noLeastTotal(members[0]);
        }
        boolean pays =
            whole.endlessIsInfinite()
                || Arrays.stream(members).anyMatch(node -> whole.pays(node, Player.MAX));
        Arrays.stream(members).forEach((pays ? infinite : idle)::set);
      }
    }
    play = whole.endingAt(node -> infinite.get(node) || idle.get(node));
    components = Components.of(play, new int[] {start});
    boolean negative =
        IntStream.range(0, components.reached())
            .anyMatch(at -> play.pays(components.member(at), Player.MIN));
    Extremes losses = negative ? new Extremes(components, Player.MIN) : null;
    losing = losses == null ? -1 : losses.gainingNode().orElse(-1);
    least = losing < 0 ? losses : null;
    bounded =
        negative
            ? new Extremes(components, Player.MAX).gainingNode().isEmpty()
            : IntStream.range(0, components.count())
                .filter(components::isCyclic)
                .noneMatch(
                    c ->
                        Arrays.stream(components.members(c))
                            .anyMatch(node -> play.pays(node, Player.MAX)));
  }

  private RefusedException noLeastTotal(int node, Object... remedy) {
    return new Refusal(
        "play can go round through the state "
            + chain.explored.names().name(node)
            + " and lose each time, so there is no least total to list from; if all rewards are losses, count them as gains",
        Remedy.of(remedy));
  }

  boolean hasLeast() {
    return losing < 0;
  }

  Rational endless() {
    return chanceOfEntering(idle);
  }

  Rational infinite() {
    return chanceOfEntering(infinite);
  }

  /**
   * The chance of ending with each total, at no node of the frontier, with no total on the way
   * outside the window.
   */
  SortedMap<Rational, Value> within(Interval window, BitSet frontier) {
    Listing listing =
        new Listing(
            hasLeast() ? null : window.lower(),
            bounded && hasLeast() ? null : window.upper(),
            false,
            frontier);
    List<Value> chances = listing.chances(listing.totals.size());
    SortedMap<Rational, Value> found = new TreeMap<>();
    IntStream.range(0, chances.size())
        .forEach(i -> found.put(listing.totals.get(i), chances.get(i)));
    return found;
  }

  private Rational chanceOfEntering(BitSet nodes) {
    int[] root = {start};
    return nodes.isEmpty()
        ? Rational.ZERO
        : (Rational)
            chain
                .game(
                    play.paying(
                        node -> nodes.get(node) ? Coefficients.ONE : Coefficients.ZERO, false),
                    root)
                .solve(root)
                .values()
                .get(0);
  }

  /** Lists the totals up to the bound; with none, all, or until under a millionth is left. */
  Distribution distribution(@Nullable Rational upTo) {
    if (!hasLeast()) {
      throw noLeastTotal(
          losing,
          ", or list a stretch of totals in decimals with ",
          Control.FROM,
          " and ",
          Control.UP_TO);
    }
    Rational endless = chanceOfEntering(idle);
    Rational unbounded = chanceOfEntering(infinite);
    Rational left = Rational.ONE.subtract(endless).subtract(unbounded);
    boolean cut = upTo == null && !bounded;
    double enough = left.doubleValue() - LEFT_OUT.doubleValue() * 0.99;
    Listing listing = cut ? reaching(enough, false) : new Listing(upTo, false);
    List<Value> chances =
        listing.chances(cut ? listing.countReaching(enough) : listing.totals.size());
    List<Value> sums = Value.runningSums(chances);
    List<Distribution.Outcome> outcomes = new ArrayList<>();
    Value rest = Value.of(left);
    for (int i = 0; i < chances.size() && (!cut || rest.isAtLeast(LEFT_OUT)); i++) {
      outcomes.add(new Distribution.Outcome(listing.totals.get(i), chances.get(i), sums.get(i)));
      rest = sums.get(i).subtractedFrom(left);
    }
    // Where every play ends, what was passed over has a finite total, however tiny its chance.
    boolean more =
        outcomes.size() < listing.totals.size()
            || (listing.leastPast != null
                && (left.equals(Rational.ONE) || rest.decide(0, Exact::signum) > 0));
    return new Distribution(outcomes, Optional.of(rest).filter(unused -> more), endless, unbounded);
  }

  /** Play that never ends counts with what it collects, as it does in the mean. */
  Rational quantile(Rational share) {
    if (!hasLeast()) {
      throw noLeastTotal(losing);
    }
    int order = share.compareTo(Rational.ONE.subtract(chanceOfEntering(infinite)));
    if (order > 0 || (order == 0 && !bounded)) {
      throw new RefusedException(
          "no finite total is reached with probability "
              + Decimals.natural(share)
              + ", so there is no such quantile");
    }
    for (Listing listing = reaching(share.doubleValue() * (1 - 1e-9), true);
        ;
        listing = listing.wider()) {
      List<Value> sums = Value.runningSums(listing.chances(listing.totals.size()));
      for (int i = 0; i < sums.size(); i++) {
        boolean last = i == sums.size() - 1 && listing.leastPast == null;
        if (last || sums.get(i).isAtLeast(share)) {
          return listing.totals.get(i);
        }
      }
    }
  }

  /** A listing whose totals have about this much chance. Doubles only choose how far to go. */
  private Listing reaching(double chance, boolean withIdle) {
    int[] root = {start};
    double mean = chain.game(play.paying(play::constant, false), root).value(start).high();
    Listing listing =
        new Listing(Rational.from(1.5 * Math.abs(mean) + Double.MIN_NORMAL), withIdle);
    while (listing.leastPast != null && listing.countReaching(chance) > listing.totals.size()) {
      listing = listing.wider();
    }
    return listing;
  }

  /** The finite totals up to a bound, or with null all of them. */
  private final class Listing {
    final List<Rational> totals;

    /** No total past the bound is below this. Null if none was passed over. */
    @Nullable Rational leastPast;

    private final @Nullable Rational floor;
    private final @Nullable Rational bound;
    private final boolean withIdle;
    private final LinearSystem system;
    private final Game game;
    private final Visits visits;
    private final EquationsBuilder rows = new EquationsBuilder(numbers);
    private final LongIntMap pairs = new LongIntMap();
    private final IntList nodeOf = new IntList();
    private final IntList totalOf = new IntList();

    Listing(@Nullable Rational bound, boolean withIdle) {
      this(null, bound, withIdle, new BitSet());
    }

    Listing(@Nullable Rational floor, @Nullable Rational bound, boolean withIdle, BitSet frontier) {
      this.floor = floor;
      this.bound = bound;
      this.withIdle = withIdle;
      pair(start, play.constant(start));
      SortedMap<Rational, IntList> endings = new TreeMap<>();
      for (int pair = 0; pair < nodeOf.size(); pair++) {
        int node = nodeOf.get(pair);
        expand(pair);
        Rational total = numbers.get(totalOf.get(pair));
        if (play.ends(node)
            && !frontier.get(node)
            && !infinite.get(node)
            && (withIdle || !idle.get(node))
            && !passesOver(total)) {
          endings.computeIfAbsent(total, unused -> new IntList()).add(pair);
        }
        if (pair % 4096 == 4095) {
          chain.budget.check(pair, rows.edgeCount());
        }
      }
      totals = List.copyOf(endings.keySet());
      visits = new Visits(rows.build(false), 0);
      int outcome = 0;
      for (IntList ending : endings.values()) {
        for (int i = 0; i < ending.size(); i++) {
          visits.count(outcome, ending.get(i), play.exit(nodeOf.get(ending.get(i))));
        }
        outcome++;
      }
      system = visits.equations(totals.size());
      game = chain.derived(system, nodes(totals.size()));
    }

    /** The total of a pair includes what its node pays. */
    private int pair(int node, int total) {
      long key = ((long) total << 32) | node;
      int pair = pairs.get(key);
      if (pair < 0) {
        pair = rows.newNode();
        pairs.put(key, pair);
        nodeOf.add(node);
        totalOf.add(total);
      }
      return pair;
    }

    private void expand(int pair) {
      int node = nodeOf.get(pair);
      rows.open();
      rows.end(play.exit(node));
      for (int edge = play.first(node); edge < play.end(node); edge++) {
        int target = play.target(edge);
        int total = numbers.plus(totalOf.get(pair), play.constant(target));
        // A node that only pays and moves on needs no pair of its own.
        while (play.end(target) - play.first(target) == 1 && !play.ends(target)) {
          target = play.target(play.first(target));
          total = numbers.plus(total, play.constant(target));
        }
        if (passesOver(lowest(target, numbers.get(total)))) {
          rows.end(play.weight(edge));
        } else {
          rows.move(pair(target, total), play.weight(edge));
        }
      }
      rows.close(pair);
    }

    /** The least that a total can become, on from a node whose reward it includes. */
    private Rational lowest(int node, Rational total) {
      return least == null
          ? total
          : total.subtract(numbers.get(play.constant(node))).add(least.from(node));
    }

    private boolean passesOver(Rational total) {
      if (floor != null && total.compareTo(floor) < 0) {
        return true;
      }
      if (bound == null || total.compareTo(bound) <= 0) {
        return false;
      }
      leastPast = leastPast == null ? total : leastPast.min(total);
      return true;
    }

    private int[] nodes(int count) {
      return IntStream.range(0, count).map(visits::node).toArray();
    }

    Listing wider() {
      return new Listing(
          requireNonNull(bound)
              .multiply(Rational.of(2))
              .max(requireNonNull(leastPast))
              .max(Rational.ONE),
          withIdle);
    }

    /** Those of the least totals, from a game that solves for no others. */
    List<Value> chances(int count) {
      Game first = count == totals.size() ? game : chain.derived(system, nodes(count));
      return Arrays.stream(nodes(count)).mapToObj(first::value).toList();
    }

    /** How many of the least totals have about this chance together; one too many if none do. */
    int countReaching(double wanted) {
      double sum = 0;
      int count = 0;
      while (sum < wanted && count < totals.size()) {
        Value chance = game.value(visits.node(count++));
        sum += chance.radius() < 1e-15 ? chance.high() : chance.exact().doubleValue();
      }
      return sum < wanted ? count + 1 : count;
    }
  }
}
