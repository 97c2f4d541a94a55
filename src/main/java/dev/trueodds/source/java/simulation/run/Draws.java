package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.Play;
import dev.trueodds.model.Pool;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.check.DirectPools;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.states.Fingerprints;
import dev.trueodds.support.Watchdog;
import java.math.BigInteger;
import java.util.ArrayList;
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
 * thread. Its draws are the engine's, or random ones, or those of a tape.
 */
@SuppressWarnings("TypeParameterUnusedInFormals")
public final class Draws implements Play {
  private static final ThreadLocal<@Nullable Draws> CURRENT = new ThreadLocal<>();
  private static final int MOST_TURNS = 1000;

  /** A guess at the outcomes of a draw from pools. */
  private static final double POOL_WIDTH = 256;

  /** Ends a run early: it was discarded, or its tape is at an end. */
  public static final class Over extends Error {
    private static final long serialVersionUID = 1;

    Over() {
      super(null, null, false, false);
    }
  }

  private enum Source {
    NONE,
    ENGINE,
    /** The engine's draws once more. Rewards do not count. */
    ECHO,
    /** Random draws, with real doubles and 32-bit numbers. */
    SAMPLE,
    /** A tape of those. */
    FOLLOW
  }

  private final BooleanSupplier initialising;
  private final AtomicInteger staticSeeds;
  private Source source = Source.NONE;
  private @Nullable Play engine;
  private SplittableRandom random = new SplittableRandom(0);
  private int mostSampled;
  private Tape tape = new Tape();
  private final Map<String, Rational> rewards = new TreeMap<>();

  /** The drawn doubles, and the 32-bit draws, of this run that are not yet numbers. */
  final List<Object> open = new ArrayList<>();

  /** The bits of a drawn double that was returned, perhaps to a library; else 0. */
  long escaping;

  final Views views = new Views();
  int unfinishedWide;
  int choices;
  private int turns;

  /** About how many branches there are since the last pause; 0 if nothing was drawn. */
  double width;

  boolean seeded;
  private boolean everSeeded;
  private boolean discarded;
  private boolean over;

  /** Whether a fold or a die of a pool is being run. */
  private boolean inPool;

  /** Why the run last failed to pause. */
  String obstacle = "";

  /**
   * Seedings that an initialiser makes are counted for the copy of the classes, as it runs once.
   */
  public Draws(BooleanSupplier initialising, AtomicInteger staticSeeds) {
    this.initialising = initialising;
    this.staticSeeds = staticSeeds;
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

  /** A mistake at the line of the user's that is running. */
  static ModelMistake mistake(String what) {
    return new ModelMistake(what + Watchdog.place(new Throwable().getStackTrace()));
  }

  public void playOn(Play play) {
    engine = play;
    tape.clear();
    begin(Source.ENGINE);
  }

  public void echo() {
    tape.rewind();
    begin(Source.ECHO);
  }

  /** Makes the first loop a state, although nothing has been drawn. */
  public void pauseSoon() {
    width = 1;
  }

  /** The run is cut off after so many draws. Returns the tape that they go to. */
  public Tape sample(SplittableRandom from, int most) {
    random = from;
    mostSampled = most;
    tape = new Tape();
    rewards.clear();
    begin(Source.SAMPLE);
    return tape;
  }

  /** Begins a play on a sampled tape. */
  public void follow(Tape sampled) {
    tape = sampled;
    rewards.clear();
    begin(Source.FOLLOW);
  }

  /** Begins the next run of such a play. */
  public void followOn() {
    begin(Source.FOLLOW);
  }

  private void begin(Source from) {
    source = from;
    if (!open.isEmpty()) {
      open.clear();
    }
    unfinishedWide = 0;
    choices = 0;
    turns = 0;
    width = 0;
    discarded = false;
    over = false;
    escaping = 0;
  }

  /**
   * Of a play that is sampled or followed, by quantity and index. The first quantity's name is
   * empty.
   */
  public Map<String, Rational> rewards() {
    return rewards;
  }

  public boolean isDiscarded() {
    return discarded;
  }

  /** Whether the run was ended, although its code may have caught that. */
  public boolean isOver() {
    return over;
  }

  public boolean wasSeeded() {
    return everSeeded || staticSeeds.get() > 0;
  }

  /** Whether code gets real doubles and 32-bit numbers. */
  boolean isPlain() {
    return source == Source.SAMPLE;
  }

  boolean follows() {
    return source == Source.FOLLOW;
  }

  void seed() {
    int earlier = staticSeeds.get() + (seeded ? 1 : 0);
    if (source != Source.SAMPLE && earlier > 0) {
      throw mistake(
          "a generator is seeded a second time in one play, so that draws may repeat each other; make one generator, or leave out the seeds");
    }
    if (initialising.getAsBoolean()) {
      staticSeeds.incrementAndGet();
    } else {
      seeded = true;
      everSeeded = true;
    }
  }

  /** Counts a draw with so many outcomes. */
  void admit(double outcomes) {
    if (over) {
      throw new Over();
    }
    if (inPool) {
      throw mistake(
          "a fold draws, or a die of a pool does not draw from the Play that it is given,");
    }
    if (source == Source.NONE || initialising.getAsBoolean()) {
      throw mistake("a static initialiser or the record's constructor draws; move that into run");
    }
    width = Math.max(1, width) * outcomes;
    if (++turns > MOST_TURNS && source == Source.ENGINE) {
      throw new ModelMistake(
          "one play made "
              + MOST_TURNS
              + " draws"
              + Watchdog.place(new Throwable().getStackTrace())
              + " with no point at which its state could be kept: "
              + (obstacle.isEmpty()
                  ? "a loop cannot pause inside a constructor, a lambda or a library call, so move it to a method"
                  : obstacle),
          true);
    }
  }

  @SuppressWarnings("unchecked") // the same call made the entry
  <T> T turn(
      long call, double outcomes, Function<Play, T> exactly, Function<SplittableRandom, T> any) {
    admit(outcomes);
    boolean reads = source == Source.ECHO || source == Source.FOLLOW;
    if (reads ? tape.isUsedUp() : source == Source.SAMPLE && tape.size() >= mostSampled) {
      if (source == Source.ECHO) {
        throw ModelMistake.unrepeatable();
      }
      over = true;
      throw new Over();
    }
    if (reads) {
      return (T) tape.next(call);
    }
    T result = source == Source.ENGINE ? exactly.apply(requireNonNull(engine)) : any.apply(random);
    tape.add(call, result);
    return result;
  }

  /** So many random bits if this play has real ones. Otherwise 0, and nothing is drawn yet. */
  long bits(int count) {
    if (isPlain() || follows()) {
      return turn(-count, 1, play -> 0L, from -> from.nextLong() >>> (Long.SIZE - count));
    }
    admit(1);
    return 0;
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

  /** Whether a reward goes to the engine. Another play notes it. */
  private boolean pays(String name, Supplier<Rational> amount) {
    if (inPool) {
      admit(1);
    }
    if (!over && (isPlain() || follows())) {
      rewards.merge(name, amount.get(), Rational::add);
    }
    return !over && source == Source.ENGINE;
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
    discarded = !over || discarded;
    over = true;
    throw new Over();
  }

  @Override
  public <S> S end() {
    throw mistake("a simulation ends by returning its result, not by play.end");
  }
}
