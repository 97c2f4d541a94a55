package dev.trueodds.source.java.replay;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Player;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Play;
import dev.trueodds.model.Pool;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.states.Fingerprints;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** Checks each call of a step, and turns it into a fork of the {@link Replay}. */
final class ReplayedPlay implements Play {
  private static final Object[] YES_NO = {true, false};
  // The first ingredient of each call's hash.
  private static final long ROLL = 1L << 40;
  private static final long POOL = 2L << 40;
  private static final long SUM = 3L << 40;
  private static final long CHANCE = 4L << 40;
  private static final long WEIGHTED = 5L << 40;
  private static final long DRAW = 6L << 40;
  private static final long CHOICE = 7L << 40;

  private final Replay replay;
  private final Coefficients coefficients;
  private final OddsCache odds;

  ReplayedPlay(Replay replay, Coefficients coefficients, OddsCache odds) {
    this.replay = replay;
    this.coefficients = coefficients;
    this.odds = odds;
  }

  @Override
  public int roll(int sides) {
    Fork fork = replay.known(ROLL + sides);
    return 1 + (fork != null ? fork : replay.draw(die(sides))).index;
  }

  private Fork die(int sides) {
    if (sides < 1 || sides > Replay.MAX_BRANCHES) {
      throw new ModelMistake(
          "cannot draw from " + sides + " outcomes: it takes 1 to " + Replay.MAX_BRANCHES,
          sides > 0);
    }
    Fork fork = replay.blank();
    fork.uniform(sides, coefficients.ratio(1, sides), 1);
    return fork;
  }

  @Override
  public <T> T pick(List<T> items) {
    Fork fork = replay.known(ROLL + items.size());
    if (fork == null) {
      fork = die(items.size());
      fork.outcomes = items.toArray();
      replay.draw(fork);
    }
    return items.get(fork.index);
  }

  @Override
  public List<Integer> pool(int dice, int sides) {
    Fork fork = replay.known(Fingerprints.mix(POOL + dice, (long) sides << 20));
    return result(fork != null ? fork : drawFrom(odds.pool(dice, sides)));
  }

  @Override
  public int sum(int dice, int sides) {
    Fork fork = replay.known(Fingerprints.mix(SUM + dice, (long) sides << 20));
    return ReplayedPlay.<Integer>result(fork != null ? fork : drawFrom(odds.sum(dice, sides)));
  }

  @Override
  @SuppressWarnings("unchecked") // the same call made the fork
  public <T> T draw(Experiment<T> experiment) {
    Fork fork = replay.known(DRAW);
    if (fork == null) {
      fork = drawFrom(odds.of(experiment));
    } else if (replay.confirming() && !odds.mayHaveGiven(experiment, fork.outcomes)) {
      throw ModelMistake.unrepeatable();
    }
    Object result = fork.outcomes[fork.index];
    return (T) (result instanceof MutableResult mutable ? mutable.remake(experiment) : result);
  }

  @Override
  public int highest(int keep, Pool pool) {
    return total(keep, pool, true);
  }

  @Override
  public int lowest(int keep, Pool pool) {
    return total(keep, pool, false);
  }

  private int total(int keep, Pool pool, boolean highest) {
    Fork fork = replay.known(POOL + (highest ? keep : ~keep));
    return ReplayedPlay.<Integer>result(
        fork != null
            ? fork
            : drawFrom(
                replay.apart(
                    () ->
                        odds.ofPools(
                            List.of(pool),
                            List.of(keep, highest),
                            work ->
                                work.total(
                                    keep,
                                    highest
                                        ? Comparator.reverseOrder()
                                        : Comparator.naturalOrder())))));
  }

  @Override
  @SuppressWarnings("unchecked") // its states come from this same fold
  public <S> S fold(S start, Pool.Fold<S> step, Pool... pools) {
    Fork fork = replay.known(POOL - pools.length);
    Object last =
        result(
            fork != null
                ? fork
                : drawFrom(
                    replay.apart(
                        () ->
                            odds.ofPools(
                                List.of(pools),
                                List.of(requireNonNull(start, "a fold starts from null"), step),
                                work ->
                                    work.fold(start, (Pool.Fold<Object>) step, pools.length)))));
    return (S) (last instanceof PoolOdds.Lent lent ? lent.unchanged() : last);
  }

  private Fork drawFrom(Odds outcomes) {
    Fork fork = replay.blank();
    fork.odds(outcomes);
    return replay.draw(fork);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the same call made the fork
  private static <T> T result(Fork fork) {
    return (T) fork.outcomes[fork.index];
  }

  @Override
  public boolean chance(BigFraction probability) {
    BigInteger cases = probability.getNumerator();
    BigInteger outOf = probability.getDenominator();
    if (cases.bitLength() < 63
        && outOf.bitLength() < 63
        && cases.signum() >= 0
        && cases.compareTo(outOf) <= 0) {
      return chance(cases.longValue(), outOf.longValue());
    }
    Rational exact = Rational.from(probability);
    Fork fork = replay.known(CHANCE + exact.hashCode());
    return (fork != null ? fork : coin(exact)).index == 0;
  }

  @Override
  public boolean chance(BigInteger cases, BigInteger outOf) {
    Fork fork =
        replay.known(Fingerprints.mix(CHANCE + cases.hashCode(), (long) outOf.hashCode() << 20));
    if (fork == null && outOf.signum() <= 0) {
      throw notAProbability(cases + "/" + outOf);
    }
    return (fork != null ? fork : coin(odds.reduced(cases, outOf))).index == 0;
  }

  @Override
  public boolean chance(long cases, long outOf) {
    Fork fork = replay.known(Fingerprints.mix(Fingerprints.mix(CHANCE, cases), outOf));
    if (fork == null && (cases < 0 || cases > outOf || outOf == 0)) {
      throw notAProbability(cases + "/" + outOf);
    }
    return (fork != null
                ? fork
                : coin(coefficients.ratio(cases, outOf), coefficients.ratio(outOf - cases, outOf)))
            .index
        == 0;
  }

  private Fork coin(Rational heads) {
    Rational tails =
        Rational.ofCoprime(heads.denominator().subtract(heads.numerator()), heads.denominator());
    if (heads.signum() < 0 || tails.signum() < 0) {
      throw notAProbability(Decimals.abridged(heads));
    }
    return coin(coefficients.id(heads), coefficients.id(tails));
  }

  private Fork coin(int heads, int tails) {
    Fork fork = replay.blank();
    int[] weights = fork.weighted(2);
    weights[0] = heads;
    weights[1] = tails;
    fork.outcomes = YES_NO;
    return replay.draw(fork);
  }

  private static ModelMistake notAProbability(String value) {
    return new ModelMistake("the chance " + value + " is not between 0 and 1");
  }

  @Override
  public int weighted(long... weights) {
    long call = WEIGHTED;
    for (long weight : weights) {
      call = Long.rotateLeft(call, 23) ^ (weight * 0x9E3779B97F4A7C15L);
    }
    Fork fork = replay.known(call);
    if (fork != null) {
      return fork.index;
    }
    long total = 0;
    for (long weight : weights) {
      total += weight;
      if (weight < 0 || total < 0) {
        throw new ModelMistake(
            weight < 0
                ? "the weight " + weight + " is negative"
                : "the weights add to more than 64 bits can hold");
      }
    }
    if (total == 0) {
      throw new ModelMistake("the weights add to 0, so nothing can be drawn");
    }
    fork = replay.blank();
    int[] ids = fork.weighted(weights.length);
    for (int i = 0; i < weights.length; i++) {
      ids[i] = coefficients.ratio(weights[i], total);
    }
    return replay.draw(fork).index;
  }

  @Override
  public int outcome(BigFraction... chances) {
    Fork fork = replay.known(WEIGHTED + Arrays.hashCode(chances));
    if (fork != null) {
      return fork.index;
    }
    fork = replay.blank();
    int[] ids = fork.weighted(chances.length);
    int total = Coefficients.ZERO;
    for (int i = 0; i < chances.length; i++) {
      if (chances[i].signum() < 0) {
        throw new ModelMistake("the chance " + Rational.from(chances[i]) + " is negative");
      }
      ids[i] = coefficients.id(Rational.from(chances[i]));
      total = coefficients.plus(total, ids[i]);
    }
    if (total != Coefficients.ONE) {
      throw new ModelMistake(
          "the chances add to " + Decimals.abridged(coefficients.get(total)) + ", not to 1");
    }
    return replay.draw(fork).index;
  }

  @Override
  public <T> T maximize(List<T> options) {
    return options.get(choose(Player.MAX, options.size(), 0, options));
  }

  @Override
  public <T> T minimize(List<T> options) {
    return options.get(choose(Player.MIN, options.size(), 0, options));
  }

  @Override
  public int maximize(int low, int high) {
    return low + choose(Player.MAX, high + 1L - low, low, List.of());
  }

  @Override
  public int minimize(int low, int high) {
    return low + choose(Player.MIN, high + 1L - low, low, List.of());
  }

  private int choose(Player player, long count, int firstNumber, List<?> labels) {
    if (count == 1) {
      return 0;
    }
    Fork fork = replay.known(CHOICE + player.sign() * count);
    if (fork != null) {
      return fork.index;
    }
    if (count < 1 || count > Replay.MAX_BRANCHES) {
      throw new ModelMistake(
          "cannot choose among "
              + Math.max(0, count)
              + " options: it takes 1 to "
              + Replay.MAX_BRANCHES,
          count > 0);
    }
    fork = replay.blank();
    fork.uniform((int) count, Coefficients.ONE, firstNumber);
    fork.outcomes = labels.toArray();
    return replay.choose(fork, player).index;
  }

  @Override
  public void reward(long amount) {
    replay.reward(null, amount);
  }

  @Override
  public void reward(BigFraction amount) {
    replay.reward(null, -1, Rational.from(amount));
  }

  @Override
  public void reward(String quantity, long amount) {
    replay.reward(quantity, amount);
  }

  @Override
  public void reward(String quantity, BigFraction amount) {
    replay.reward(quantity, -1, Rational.from(amount));
  }

  @Override
  public void reward(String quantity, int index, BigFraction amount) {
    if (index < 0) {
      throw new ModelMistake("the index " + index + " of a reward is negative");
    }
    replay.reward(quantity, index, Rational.from(amount));
  }

  @Override
  @SuppressWarnings({"NullAway", "TypeParameterUnusedInFormals"}) // only the replay sees the null
  public <S> S discard() {
    replay.discard();
    return null;
  }

  @Override
  @SuppressWarnings({"NullAway", "TypeParameterUnusedInFormals"}) // only the replay sees the null
  public <S> S end() {
    replay.end();
    return null;
  }
}
