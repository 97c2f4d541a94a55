package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.Play;
import dev.trueodds.model.Pool;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.check.DirectPools;
import dev.trueodds.source.java.states.Fingerprints;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Play} that a simulation's code is given, and that its generators find through its
 * thread.
 */
@SuppressWarnings("TypeParameterUnusedInFormals")
public final class Draws extends Turns implements Play {
  private static final ThreadLocal<@Nullable Draws> CURRENT = new ThreadLocal<>();

  /** A guess at the outcomes of a draw from pools. */
  private static final double POOL_WIDTH = 256;

  public Draws(BooleanSupplier initialising, AtomicInteger staticSeeds) {
    super(initialising, staticSeeds);
  }

  static Optional<Draws> ifCurrent() {
    return Optional.ofNullable(CURRENT.get());
  }

  static Draws current() {
    Draws draws = CURRENT.get();
    if (draws == null) {
      throw mistake("a generator is used outside the play");
    }
    return draws;
  }

  /** Does the work with this as the thread's play. */
  public <T> T asCurrent(Supplier<T> work) {
    Draws outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.set(outer);
    }
  }

  /**
   * In proportion to the weights, but now and then any that can happen, so that rare paths are
   * played.
   */
  private static int anyOf(SplittableRandom from, int count, IntToDoubleFunction weight) {
    boolean evenly = from.nextInt(8) == 0;
    int chosen = 0;
    double sum = 0;
    for (int i = 0; i < count; i++) {
      double own = evenly ? Math.signum(weight.applyAsDouble(i)) : weight.applyAsDouble(i);
      sum += own;
      chosen = from.nextDouble() * sum < own ? i : chosen;
    }
    return chosen;
  }

  @Override
  public int roll(int sides) {
    return turn(sides, sides, play -> play.roll(sides), from -> 1 + from.nextInt(sides));
  }

  @Override
  public List<Integer> pool(int dice, int sides) {
    return turn(
        Fingerprints.mix(dice, sides),
        Math.pow(sides, dice),
        play -> play.pool(dice, sides),
        from -> from.ints(dice, 1, sides + 1).boxed().sorted(Comparator.reverseOrder()).toList());
  }

  @Override
  public int sum(int dice, int sides) {
    return turn(
        ~Fingerprints.mix(dice, sides),
        1.0 + dice * (sides - 1.0),
        play -> play.sum(dice, sides),
        from -> from.ints(dice, 1, sides + 1).sum());
  }

  @Override
  public boolean chance(BigFraction probability) {
    return turn(
        probability.hashCode(),
        2,
        play -> play.chance(probability),
        from -> from.nextDouble() < probability.doubleValue());
  }

  @Override
  public boolean chance(long cases, long outOf) {
    return turn(
        Fingerprints.mix(cases, outOf),
        2,
        play -> play.chance(cases, outOf),
        from -> anyOf(from, 2, i -> i == 0 ? cases : outOf - cases) == 0);
  }

  @Override
  public boolean chance(BigInteger cases, BigInteger outOf) {
    return turn(
        Objects.hash(cases, outOf),
        2,
        play -> play.chance(cases, outOf),
        from -> from.nextDouble() < Rational.of(cases, outOf).doubleValue());
  }

  @Override
  public int weighted(long... weights) {
    return turn(
        Arrays.hashCode(weights),
        weights.length,
        play -> play.weighted(weights),
        from -> anyOf(from, weights.length, i -> weights[i]));
  }

  @Override
  public int outcome(BigFraction... chances) {
    return turn(
        Arrays.hashCode(chances),
        chances.length,
        play -> play.outcome(chances),
        from -> anyOf(from, chances.length, i -> chances[i].doubleValue()));
  }

  @Override
  public int highest(int keep, Pool pool) {
    return isPlain() || follows()
        ? dealt(List.of(0, 0), DirectPools.keeping(keep), List.of(pool), Comparator.reverseOrder())
            .get(1)
        : pooled(keep, play -> play.highest(keep, pool));
  }

  @Override
  public int lowest(int keep, Pool pool) {
    return isPlain() || follows()
        ? dealt(List.of(0, 0), DirectPools.keeping(keep), List.of(pool), Comparator.naturalOrder())
            .get(1)
        : pooled(~keep, play -> play.lowest(keep, pool));
  }

  @Override
  public <S> S fold(S start, Pool.Fold<S> step, Pool... pools) {
    return isPlain() || follows()
        ? dealt(start, step, List.of(pools), Comparator.reverseOrder())
        : pooled(pools.length, play -> play.fold(start, step, pools));
  }

  private <T> T pooled(long call, Function<Play, T> draw) {
    return turn(
        call,
        POOL_WIDTH,
        play -> {
          inPool = true;
          try {
            return draw.apply(play);
          } finally {
            inPool = false;
          }
        },
        from -> {
          throw new IllegalStateException();
        });
  }

  /**
   * Folds one real roll. The tape holds the counts of each face, since each copy has states of its
   * own.
   */
  private <S> S dealt(S start, Pool.Fold<S> step, List<Pool> pools, Comparator<Integer> order) {
    SortedMap<Integer, int[]> shown =
        turn(
            pools.size(),
            POOL_WIDTH,
            play -> new TreeMap<>(),
            from -> DirectPools.roll(pools, order, from));
    S state = start;
    for (Map.Entry<Integer, int[]> face : shown.entrySet()) {
      state = step.next(state, face.getKey(), face.getValue().clone());
    }
    return state;
  }

  @Override
  public <T> T pick(List<T> items) {
    return items.get(roll(items.size()) - 1);
  }

  @Override
  public <T> T draw(Experiment<T> experiment) {
    return experiment.run(this);
  }

  @Override
  public <T> T maximize(List<T> options) {
    return choose(options, true);
  }

  @Override
  public <T> T minimize(List<T> options) {
    return choose(options, false);
  }

  /** The tape holds the option's place, since each run has objects of its own. */
  @SuppressWarnings("ReferenceEquality")
  private <T> T choose(List<T> options, boolean most) {
    choices++;
    Function<Play, Integer> place =
        play -> {
          T taken = most ? play.maximize(options) : play.minimize(options);
          int at = 0;
          while (options.get(at) != taken) {
            at++;
          }
          return at;
        };
    return options.get(
        turn(
            Fingerprints.mix(most ? 1 : 2, options.size()),
            options.size(),
            place,
            from -> from.nextInt(options.size())));
  }

  @Override
  public int maximize(int low, int high) {
    choices++;
    return turn(
        Objects.hash(1, low, high),
        high + 1.0 - low,
        play -> play.maximize(low, high),
        from -> (int) from.nextLong(low, high + 1L));
  }

  @Override
  public int minimize(int low, int high) {
    choices++;
    return turn(
        Objects.hash(2, low, high),
        high + 1.0 - low,
        play -> play.minimize(low, high),
        from -> (int) from.nextLong(low, high + 1L));
  }

  @Override
  public void reward(long amount) {
    if (pays("", () -> Rational.of(amount))) {
      requireNonNull(engine).reward(amount);
    }
  }

  @Override
  public void reward(BigFraction amount) {
    if (pays("", () -> Rational.from(amount))) {
      requireNonNull(engine).reward(amount);
    }
  }

  @Override
  public void reward(String quantity, long amount) {
    if (pays(quantity, () -> Rational.of(amount))) {
      requireNonNull(engine).reward(quantity, amount);
    }
  }

  @Override
  public void reward(String quantity, BigFraction amount) {
    if (pays(quantity, () -> Rational.from(amount))) {
      requireNonNull(engine).reward(quantity, amount);
    }
  }

  @Override
  public void reward(String quantity, int index, BigFraction amount) {
    if (pays(quantity + " " + index, () -> Rational.from(amount))) {
      requireNonNull(engine).reward(quantity, index, amount);
    }
  }

  @Override
  public <S> S discard() {
    throw discarding();
  }

  @Override
  public <S> S end() {
    throw mistake("a simulation ends by returning its result, not by play.end");
  }
}
