package dev.trueodds.source.java.replay;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Pool;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.states.Imprint;
import dev.trueodds.source.java.states.ValueTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The odds of dice and experiments, each worked out once for an exploration. */
public final class OddsCache {
  private static final int MAX_NESTING = 100;

  /** So many experiments are run twice, and after them one in so many. */
  private static final int CONFIRMED = 16;

  private static final int MAX_FRACTIONS = 4096;

  private final Coefficients coefficients;

  private final ModelCode.Copy copy;
  private final Budget budget;
  private final @Nullable Shared shared;

  /**
   * In a copy that is not guarded, the experiments that were seen to depend on more than their
   * fields.
   */
  private final Set<Class<?>> unsteady = new HashSet<>();

  private final Map<Long, Odds> dice = new HashMap<>();
  private final List<@Nullable Odds> results = new ArrayList<>();
  private final ValueTable experiments =
      new ValueTable(
          () -> {
            results.add(null);
            return results.size() - 1;
          });
  private final Map<List<BigInteger>, Rational> fractions = new HashMap<>();

  /** The odds of pools, by all that the draw was given. */
  private final Map<Same, Odds> pools = new HashMap<>();

  private record Same(Object value) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Same that && Anatomy.isSame(value, that.value);
    }

    @Override
    public int hashCode() {
      return Anatomy.hash(value);
    }
  }

  private Class<?> lastType = Object.class;
  private boolean lastRepeats;
  private int nesting;

  /** An experiment's frozen results and their chances, in no one's coefficients. */
  private record Known(List<Object> outcomes, List<Rational> chances) {}

  /** What the caches of one exploration have worked out. They use it in turns. */
  public static final class Shared {
    private final List<@Nullable Known> known = new ArrayList<>();
    private final ValueTable experiments =
        new ValueTable(
            () -> {
              known.add(null);
              return known.size() - 1;
            });

    synchronized @Nullable Known get(Object experiment) {
      return known.get(experiments.numberOf(experiment));
    }

    synchronized void put(Object experiment, Known odds) {
      known.set(experiments.numberOf(experiment), odds);
    }
  }

  /** Only a guarded copy may share. */
  public OddsCache(
      Coefficients coefficients, ModelCode.Copy copy, Budget budget, @Nullable Shared shared) {
    this.shared = shared;
    this.copy = copy;
    this.budget = budget;

    this.coefficients = coefficients;
  }

  Odds pool(int count, int sides) {
    return dice.computeIfAbsent(
        ((long) count << 32) + sides, key -> Dice.pool(count, sides, coefficients));
  }

  Odds sum(int count, int sides) {
    return dice.computeIfAbsent(
        ~(((long) count << 32) + sides), key -> Dice.sum(count, sides, coefficients));
  }

  /**
   * The operands are all that the work depends on beside the pools. It is remembered if none can
   * change.
   */
  Odds ofPools(List<Pool> given, List<Object> operands, Function<PoolOdds, Odds> work) {
    Same key = new Same(List.of(given, operands));
    Anatomy.reach(key.value, Anatomy.identitySet()).forEach(InputReads::readWhole);
    Odds odds = pools.get(key);
    if (odds == null) {
      long reaches = copy.reaches();
      try {
        odds = work.apply(new PoolOdds(given, this::of, coefficients, budget));
      } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
        // A step that caught this would lose the pool's other branches too.
        throw new ModelMistake("a fold threw " + ModelMistake.describe(e));
      }
      if (copy.reaches() == reaches && Anatomy.isImmutable(key.value)) {
        pools.put(key, odds);
      }
    }
    return odds;
  }

  /** The fraction in lowest terms. Many states tend to ask for the same few. */
  Rational reduced(BigInteger cases, BigInteger outOf) {
    if (fractions.size() > MAX_FRACTIONS) {
      fractions.clear();
    }
    return fractions.computeIfAbsent(List.of(cases, outOf), parts -> Rational.of(cases, outOf));
  }

  Odds of(Experiment<?> experiment) {
    if (experiment.getClass() != lastType) {
      admit(experiment.getClass());
    }

    // Odds that are remembered hide what a model that is its own experiment reads.
    InputReads.readWhole(experiment);
    int number = lastRepeats ? experiments.numberOf(experiment) : -1;
    Odds odds = number < 0 ? null : results.get(number);
    if (odds != null) {
      return odds;
    }
    if (nesting >= MAX_NESTING) {
      throw new ModelMistake("experiments draw from each other more than " + MAX_NESTING + " deep");
    }
    return number < 0 ? enumerate(experiment) : learn(experiment, number);
  }

  /** False if the outcomes are known to be those of another experiment. */
  boolean mayHaveGiven(Experiment<?> experiment, Object[] outcomes) {
    return unsteady.contains(experiment.getClass()) || of(experiment).outcomes == outcomes;
  }

  /** A lambda is a new object each time, so there is nothing to remember it by. */
  private void admit(Class<?> type) {
    if (type.isHidden()) {
      throw new ModelMistake(
          "an experiment must be a record of what its result depends on, not a lambda");
    }
    lastType = type;
    lastRepeats = !unsteady.contains(type);
  }

  private Odds learn(Experiment<?> experiment, int number) {
    long reaches = copy.reaches();
    Odds odds = shared == null ? enumerate(experiment) : borrow(shared, experiment);
    if (copy.effect() == null || (copy.reaches() == reaches && Anatomy.isImmutable(experiment))) {
      results.set(number, odds);
    } else {
      unsteady.add(experiment.getClass());
      lastType = Object.class;
    }
    return odds;
  }

  private Odds borrow(Shared from, Experiment<?> experiment) {
    Known known = from.get(experiment);
    if (known != null) {
      return new Odds(
          known.outcomes.toArray(), known.chances.stream().mapToInt(coefficients::id).toArray());
    }
    Odds odds = enumerate(experiment);
    if (Stream.of(odds.outcomes).noneMatch(MutableResult.class::isInstance)) {
      from.put(
          experiment,
          new Known(
              List.of(odds.outcomes),
              Arrays.stream(odds.weights).mapToObj(coefficients::get).toList()));
    }
    return odds;
  }

  /** An experiment is a step whose next states are its results. */
  private Odds enumerate(Experiment<?> experiment) {
    nesting++;
    EquationsBuilder rows = new EquationsBuilder(coefficients);
    int root = rows.newNode();
    ValueTable outcomes = new ValueTable(rows::newNode);
    Map<Integer, Object> mutable = new HashMap<>();
    Replay replay = new Replay(rows, outcomes, this, null, budget);
    Replay.Step run =
        (source, play) -> {
          Object result = experiment.run(play);
          int number =
              result == null || outcomes.isPlain(result) ? root : outcomes.numberOf(result);
          if (outcomes.imprint(number) != Imprint.FROZEN && !mutable.containsKey(number)) {
            mutable.put(number, new MutableResult(requireNonNull(result), replay));
          }
          return result;
        };
    try {
      replay.expand(
          root,
          experiment,
          run,
          experiments.size() <= CONFIRMED || experiments.size() % CONFIRMED == 0);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      // A step that caught this would lose the experiment's other branches too.
      throw new ModelMistake("an experiment threw " + ModelMistake.describe(e));
    }
    nesting--;
    Equations row = rows.build(false);
    Odds odds = new Odds(new Object[row.end(root)], new int[row.end(root)]);
    for (int edge = 0; edge < row.end(root); edge++) {
      int number = row.target(edge);
      odds.outcomes[edge] = mutable.getOrDefault(number, requireNonNull(outcomes.find(number)));
      odds.weights[edge] = coefficients.lasting(row.weight(edge));
    }
    return odds;
  }
}
