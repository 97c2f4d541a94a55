package dev.trueodds.source.java.check;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.Play;
import dev.trueodds.model.Pool;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.replay.Replay;
import dev.trueodds.source.java.replay.Scoring;
import dev.trueodds.source.java.states.Fingerprints;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Plays a step plainly, for the {@link DirectCheck}: nothing is cached or merged, an experiment's
 * draws are the step's own, and no code is shared with {@link Replay}. Numbers are residues.
 */
public final class DirectPlay implements Play {
  /** A prime below 2^31 that nobody would use in a model. */
  public static final long PRIME = 2_038_074_743;

  private static final long IMPOSSIBLE = -1;

  /** Null if the rewards do not matter. */
  private final @Nullable Scoring scoring;

  private final List<Turn> turns = new ArrayList<>();
  private int position;
  private long reward;
  private boolean undecidable;

  // The last divisor of each residue class, and its inverse.
  private final long[] divisors = new long[32];
  private final long[] inverses = new long[32];

  /** How many more runs, or like amounts of work, may be spent. */
  public long credit;

  /** A draw or a choice of the current run. */
  private static final class Turn {
    /** 1 to maximise, -1 to minimise, 0 to draw. */
    final int player;

    final int count;
    final IntToLongFunction chance;
    final long rewardBefore;
    int index = -1;
    long sum;

    /** The results of a draw from pools. */
    List<?> results = List.of();

    final Set<Long> options = new HashSet<>();

    Turn(int player, int count, IntToLongFunction chance, long rewardBefore) {
      this.player = player;
      this.count = count;
      this.chance = chance;
      this.rewardBefore = rewardBefore;
    }

    boolean advance() {
      do {
        index++;
      } while (index < count && chance.applyAsLong(index) == IMPOSSIBLE);
      return index < count;
    }
  }

  /** Ends a run that cannot be finished within the credit, or in residues. */
  private static final class GiveUp extends Error {
    private static final long serialVersionUID = 1;

    GiveUp() {
      super(null, null, false, false);
    }
  }

  public DirectPlay(@Nullable Scoring scoring) {
    this.scoring = scoring;
  }

  /**
   * The mean, over all branches, of the reward plus what {@code branch} returns; -1 if that would
   * take too long. A choice is worth the {@link #decision} of its options.
   */
  public long mean(ToLongFunction<Play> branch) {
    turns.clear();
    undecidable = false;
    try {
      while (credit-- > 0) {
        position = 0;
        reward = 0;
        long value = branch.applyAsLong(this);
        if (undecidable) {
          break;
        }
        if (position < turns.size()) {
          throw ModelMistake.unrepeatable();
        }
        value = (value + reward) % PRIME;
        // Each turn that has no outcome left is folded into the one before it.
        while (!turns.isEmpty()) {
          Turn last = turns.get(turns.size() - 1);
          last.sum = (last.sum + last.chance.applyAsLong(last.index) * value) % PRIME;
          if (last.player != 0) {
            last.options.add(value);
          }
          if (last.advance()) {
            break;
          }
          turns.remove(turns.size() - 1);
          value = last.player == 0 ? last.sum : decision(last.player, last.options);
          value = (value + last.rewardBefore) % PRIME;
        }
        if (turns.isEmpty()) {
          return value;
        }
      }
    } catch (GiveUp expected) {
      // The state goes unchecked.
    }
    return -1;
  }

  /** Stands for the best of the options: a hash in which their order and repeats do not count. */
  static long decision(int player, Set<Long> options) {
    long hash = 0;
    for (long option : options) {
      hash +=
          options.size() == 1 ? option : Fingerprints.mix(Fingerprints.mix(player, option), player);
    }
    return Math.floorMod(hash, PRIME);
  }

  /** Takes the outcome that this run is to take here. The turn is made only if it is new. */
  private int turn(int player, int count, Supplier<IntToLongFunction> chances) {
    if (position == turns.size()) {
      if (count < 1 || position > 100 * Replay.MAX_FORKS) {
        throw ModelMistake.unrepeatable();
      }
      turns.add(new Turn(player, count, chances.get(), reward));
      turns.get(position).advance();
    }
    Turn turn = turns.get(position++);
    if (turn.player != player || turn.count != count) {
      throw ModelMistake.unrepeatable();
    }
    reward = 0;
    return turn.index;
  }

  private int drawFrom(int count, Supplier<long[]> chances) {
    return turn(
        0,
        count,
        () -> {
          long[] made = chances.get();
          return index -> made[index];
        });
  }

  private int choose(int player, int count) {
    return turn(player, count, () -> index -> 1);
  }

  private GiveUp giveUp() {
    undecidable = true;
    return new GiveUp();
  }

  long ratio(long top, long bottom) {
    int slot = (int) bottom & (divisors.length - 1);
    if (divisors[slot] != bottom || bottom == 0) {
      inverses[slot] = inverse(bottom);
      divisors[slot] = bottom;
    }
    return Math.floorMod(top, PRIME) * inverses[slot] % PRIME;
  }

  /** By the extended Euclidean algorithm. */
  private long inverse(long bottom) {
    long remainder = Math.floorMod(bottom, PRIME);
    long factor = 1;
    for (long previous = PRIME, previousFactor = 0; remainder > 1; ) {
      long nextFactor = previousFactor - previous / remainder * factor;
      long next = previous % remainder;
      previous = remainder;
      previousFactor = factor;
      remainder = next;
      factor = nextFactor;
    }
    if (remainder == 0) {
      throw giveUp();
    }
    return Math.floorMod(factor, PRIME);
  }

  long residue(BigInteger top, BigInteger bottom) {
    if (top.bitLength() < 64 && bottom.bitLength() < 64) {
      return ratio(top.longValue(), bottom.longValue());
    }
    BigInteger prime = BigInteger.valueOf(PRIME);
    return ratio(top.remainder(prime).longValue(), bottom.remainder(prime).longValue());
  }

  private long chanceOf(BigInteger cases, BigInteger outOf) {
    return cases.signum() == 0 ? IMPOSSIBLE : residue(cases, outOf);
  }

  @Override
  public int roll(int sides) {
    return 1
        + turn(
            0,
            sides,
            () -> {
              long each = ratio(1, sides);
              return index -> each;
            });
  }

  @Override
  public <T> T pick(List<T> items) {
    return items.get(roll(items.size()) - 1);
  }

  /** From the highest face down, how many of the remaining dice show it is binomial. */
  @Override
  public List<Integer> pool(int dice, int sides) {
    List<Integer> faces = new ArrayList<>();
    for (int face = sides; faces.size() < dice; face--) {
      int left = dice - faces.size();
      int possible = face;
      faces.addAll(
          Collections.nCopies(
              face == 1 ? left : drawFrom(left + 1, () -> binomial(left, possible)), face));
    }
    credit -= sides / 8;
    return List.copyOf(faces);
  }

  private long[] binomial(int dice, int sides) {
    long[] chances = new long[dice + 1];
    chances[dice] = 1;
    for (int die = 0; die < dice; die++) {
      chances[dice] = ratio(chances[dice], sides);
    }
    for (int hits = dice; hits > 0; hits--) {
      chances[hits - 1] = ratio(chances[hits] * hits % PRIME * (sides - 1), dice - hits + 1);
    }
    return chances;
  }

  @Override
  public int sum(int dice, int sides) {
    return dice + drawFrom(dice * (sides - 1) + 1, () -> totals(dice, sides));
  }

  /** Gives up if the credit does not cover so many runs. */
  void spend(long runs) {
    credit -= runs;
    if (credit < 0) {
      throw giveUp();
    }
  }

  @Override
  public int highest(int keep, Pool pool) {
    return folded(
            List.of(0, 0), DirectPools.keeping(keep), List.of(pool), Comparator.reverseOrder())
        .get(1);
  }

  @Override
  public int lowest(int keep, Pool pool) {
    return folded(
            List.of(0, 0), DirectPools.keeping(keep), List.of(pool), Comparator.naturalOrder())
        .get(1);
  }

  @Override
  public <S> S fold(S start, Pool.Fold<S> step, Pool... pools) {
    return folded(start, step, List.of(pools), Comparator.reverseOrder());
  }

  @SuppressWarnings("unchecked") // the same call made the turn
  private <S> S folded(S start, Pool.Fold<S> step, List<Pool> pools, Comparator<Integer> order) {
    List<Map.Entry<S, Long>> chances =
        position < turns.size()
            ? (List<Map.Entry<S, Long>>) turns.get(position).results
            : DirectPools.fold(this, start, step, pools, order);
    int index = turn(0, chances.size(), () -> place -> chances.get(place).getValue());
    turns.get(position - 1).results = chances;
    return chances.get(index).getKey();
  }

  private long[] totals(int dice, int sides) {
    spend((long) Math.min(1e15, Math.pow((double) dice * sides, 2) / 200));
    long each = ratio(1, sides);
    long[] chances = {1};
    for (int die = 0; die < dice; die++) {
      long[] next = new long[chances.length + sides - 1];
      for (int total = 0; total < chances.length; total++) {
        for (int face = 0; face < sides; face++) {
          next[total + face] = (next[total + face] + chances[total] * each) % PRIME;
        }
      }
      chances = next;
    }
    return chances;
  }

  @Override
  public boolean chance(BigFraction probability) {
    return chance(probability.getNumerator().abs(), probability.getDenominator().abs());
  }

  @Override
  public boolean chance(long cases, long outOf) {
    return weighted(cases, outOf - cases) == 0;
  }

  @Override
  public boolean chance(BigInteger cases, BigInteger outOf) {
    return drawFrom(
            2, () -> new long[] {chanceOf(cases, outOf), chanceOf(outOf.subtract(cases), outOf)})
        == 0;
  }

  @Override
  public int weighted(long... weights) {
    return drawFrom(
        weights.length,
        () -> {
          long total = 0;
          for (long weight : weights) {
            total += weight;
          }
          long unit = ratio(1, total);
          long[] chances = new long[weights.length];
          for (int i = 0; i < chances.length; i++) {
            chances[i] = weights[i] == 0 ? IMPOSSIBLE : weights[i] % PRIME * unit % PRIME;
          }
          return chances;
        });
  }

  @Override
  public int outcome(BigFraction... chances) {
    return drawFrom(
        chances.length,
        () ->
            Arrays.stream(chances)
                .mapToLong(each -> chanceOf(each.getNumerator(), each.getDenominator()))
                .toArray());
  }

  @Override
  public <T> T draw(Experiment<T> experiment) {
    return experiment.run(this);
  }

  @Override
  public <T> T maximize(List<T> options) {
    return options.get(choose(1, options.size()));
  }

  @Override
  public int maximize(int low, int high) {
    return low + choose(1, high - low + 1);
  }

  @Override
  public <T> T minimize(List<T> options) {
    return options.get(choose(-1, options.size()));
  }

  @Override
  public int minimize(int low, int high) {
    return low + choose(-1, high - low + 1);
  }

  @Override
  public void reward(long amount) {
    reward(firstQuantity(), amount);
  }

  @Override
  public void reward(BigFraction amount) {
    reward(firstQuantity(), amount);
  }

  @Override
  public void reward(String quantity, long amount) {
    reward = (reward + Math.floorMod(amount, PRIME) * worth(quantity, 0)) % PRIME;
  }

  @Override
  public void reward(String quantity, BigFraction amount) {
    reward(quantity, residue(amount.getNumerator(), amount.getDenominator()));
  }

  @Override
  @SuppressWarnings({"NullAway", "TypeParameterUnusedInFormals"}) // only the check sees the null
  public <S> S end() {
    return null;
  }

  @Override
  public void reward(String quantity, int index, BigFraction amount) {
    reward =
        (reward + residue(amount.getNumerator(), amount.getDenominator()) * worth(quantity, index))
            % PRIME;
  }

  @Override
  @SuppressWarnings({"NullAway", "TypeParameterUnusedInFormals"}) // only the check sees the null
  public <S> S discard() {
    reward = (reward + worth("", -1)) % PRIME;
    return null;
  }

  private String firstQuantity() {
    return scoring == null ? "" : scoring.quantities().get(0);
  }

  /**
   * What a unit of a reward counts for. In detail each has a residue of its own, as has a discard.
   */
  long worth(String quantity, int index) {
    if (scoring != null && scoring.payoffs() == null) {
      return scoring.quantity().equals(quantity) ? 1 : 0;
    }
    return Math.floorMod(Fingerprints.mix(Fingerprints.mix(quantity.hashCode(), index), 5), PRIME);
  }
}
