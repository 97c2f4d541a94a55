package dev.trueodds.source.java.replay;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Pool;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.states.Imprint;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The odds of one draw from pools. A fold is the user's code, and gets an experiment's checks. */
final class PoolOdds {
  private static final int MAX_FACES = 100_000;

  /** So many calls of a fold are made twice, and after them one in so many. */
  private static final int CONFIRMED = 256;

  private final Coefficients coefficients;
  private final Budget budget;
  private final List<Pool.Part> parts = new ArrayList<>();
  private final IntList pools = new IntList();
  private final List<Map<Integer, BigInteger>> weights = new ArrayList<>();
  private long calls;

  PoolOdds(
      List<Pool> given,
      Function<Experiment<?>, Odds> dice,
      Coefficients coefficients,
      Budget budget) {
    this.coefficients = coefficients;
    this.budget = budget;
    for (int pool = 0; pool < given.size(); pool++) {
      for (Pool.Part part : given.get(pool).parts()) {
        if (part.count() > Dice.MAX_DICE
            || Math.max(part.sides(), part.copies().size()) > MAX_FACES) {
          throw new ModelMistake(
              "a pool takes at most "
                  + Dice.MAX_DICE
                  + " dice or cards of one kind, with at most "
                  + MAX_FACES
                  + " faces",
              true);
        }
        if (part.count() > 0) {
          parts.add(part);
          pools.add(pool);
          weights.add(weights(part, dice));
        }
      }
    }
  }

  private Map<Integer, BigInteger> weights(Pool.Part part, Function<Experiment<?>, Odds> dice) {
    Map<Integer, BigInteger> faces = new HashMap<>();
    if (part.die() != null) {
      Odds odds = dice.apply(part.die());
      List<Rational> chances = IntStream.of(odds.weights).mapToObj(coefficients::get).toList();
      BigInteger all =
          chances.stream()
              .map(Rational::denominator)
              .reduce(BigInteger.ONE, (a, b) -> a.divide(a.gcd(b)).multiply(b));
      IntStream.range(0, chances.size())
          .forEach(
              i ->
                  faces.put(
                      (Integer) odds.outcomes[i],
                      chances.get(i).multiply(Rational.of(all)).numerator()));
    } else if (part.sides() > 0) {
      IntStream.rangeClosed(1, part.sides()).forEach(face -> faces.put(face, BigInteger.ONE));
    } else {
      IntStream.range(0, part.copies().size())
          .filter(face -> part.copies().get(face) > 0)
          .forEach(face -> faces.put(face, BigInteger.valueOf(part.copies().get(face))));
    }
    return faces;
  }

  private boolean isDealt(int part) {
    return parts.get(part).sides() == 0 && parts.get(part).die() == null;
  }

  private List<Integer> faces(Comparator<Integer> order) {
    return weights.stream()
        .flatMap(each -> each.keySet().stream())
        .distinct()
        .sorted(order)
        .toList();
  }

  private List<FaceByFace.Kind> kinds(List<Integer> faces) {
    return IntStream.range(0, parts.size())
        .mapToObj(
            i ->
                new FaceByFace.Kind(
                    pools.get(i),
                    parts.get(i).count(),
                    isDealt(i),
                    faces.stream()
                        .map(face -> weights.get(i).getOrDefault(face, BigInteger.ZERO))
                        .toList()))
        .toList();
  }

  /** Of the total of so many faces of one pool, the first in an order. */
  Odds total(int keep, Comparator<Integer> order) {
    if (keep < 0) {
      throw new ModelMistake("cannot keep " + keep + " of a pool");
    }
    List<Integer> faces = faces(order);
    List<FaceByFace.Kind> kinds = kinds(faces);
    boolean whole = keep >= parts.stream().mapToLong(Pool.Part::count).sum();
    if (whole && parts.size() == 1 && parts.get(0).sides() > 0) {
      return Dice.sum(parts.get(0).count(), parts.get(0).sides(), coefficients);
    }
    try {
      Ways totals = whole ? Ways.of(0) : kept(kinds, faces, keep);
      for (int i = 0; whole && i < parts.size(); i++) {
        Ways die = new Ways();
        weights.get(i).forEach(die::add);
        Ways added = isDealt(i) ? kept(List.of(kinds.get(i)), faces, keep) : die;
        for (int left = isDealt(i) ? 1 : parts.get(i).count(); left > 0; left--) {
          totals = totals.plus(added);
          Dice.checkOutcomes(totals.size(), parts.get(i).count(), die.size());
        }
      }
      return odds(totals, Integer::valueOf);
    } catch (ArithmeticException e) {
      throw new ModelMistake("the total of a pool does not fit an int");
    }
  }

  private Ways kept(List<FaceByFace.Kind> kinds, List<Integer> faces, int keep) {
    return new FaceByFace(kinds, 1, keep, budget)
        .count(
            faces.size(),
            0,
            (turn, counts, gone) -> {
              int added = Math.multiplyExact((int) faces.get(turn), (int) counts.get(0));
              return total -> Math.addExact(total, added);
            });
  }

  Odds fold(Object start, Pool.Fold<Object> fold, int count) {
    List<Integer> faces = faces(Comparator.reverseOrder());
    AtomicInteger numbers = new AtomicInteger();
    ValueTable states = new ValueTable(numbers::getAndIncrement);
    Map<List<Integer>, Moves> known = new HashMap<>();
    AtomicInteger lastTurn = new AtomicInteger();
    Ways last =
        new FaceByFace(kinds(faces), count, Integer.MAX_VALUE, budget)
            .count(
                faces.size(),
                states.numberOf(start),
                (turn, counts, gone) -> {
                  if (lastTurn.getAndSet(turn) != turn) {
                    known.clear();
                  }
                  return known.computeIfAbsent(
                      counts, unused -> new Moves(fold, states, faces.get(turn), counts));
                });
    return odds(
        last,
        state ->
            states.imprint(state) == Imprint.FROZEN
                ? requireNonNull(states.find(state))
                : new Lent(states, state));
  }

  /** A fold's result that could be changed, and that every draw shares. */
  record Lent(ValueTable states, int number) {
    Object unchanged() {
      Object state = requireNonNull(states.find(number));
      if (states.imprint(number) != Imprint.FROZEN
          && states.imprintOf(state) != states.imprint(number)) {
        throw new ModelMistake(
            "the state of a fold was changed in place; build a new one, and leave the old one as it is");
      }
      return state;
    }

    @Override
    public String toString() {
      return String.valueOf(states.shown(number));
    }
  }

  /** What one face, with its counts, does to each state. */
  private final class Moves implements IntUnaryOperator {
    private final Pool.Fold<Object> fold;
    private final ValueTable states;
    private final int face;
    private final int[] counts;
    private final LongIntMap known = new LongIntMap();

    Moves(Pool.Fold<Object> fold, ValueTable states, int face, List<Integer> counts) {
      this.fold = fold;
      this.states = states;
      this.face = face;
      this.counts = counts.stream().mapToInt(each -> each).toArray();
    }

    @Override
    public int applyAsInt(int state) {
      int next = known.get(state);
      if (next < 0) {
        next = call(state);
        if ((++calls <= CONFIRMED || calls % CONFIRMED == 0) && next != call(state)) {
          throw new ModelMistake("a fold gives two results for the same state, face and counts");
        }
        known.put(state, next);
      }
      return next;
    }

    private int call(int state) {
      Object next = fold.next(requireNonNull(states.find(state)), face, counts.clone());
      if (next == null) {
        throw new ModelMistake("a fold returned null");
      }
      new Lent(states, state).unchanged();
      return states.numberOf(next);
    }
  }

  private Odds odds(Ways ways, IntFunction<Object> outcome) {
    BigInteger all =
        IntStream.range(0, ways.size())
            .mapToObj(ways::ways)
            .reduce(BigInteger.ZERO, BigInteger::add);
    return new Odds(
        IntStream.range(0, ways.size()).map(ways::key).mapToObj(outcome).toArray(),
        IntStream.range(0, ways.size())
            .map(place -> coefficients.id(Rational.of(ways.ways(place), all)))
            .toArray());
  }
}
