package dev.trueodds.source.java.replay;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Watch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The odds of several dice, counted without rolling them one by one. */
final class Dice {
  static final int MAX_DICE = 1000;
  private static final int MAX_OUTCOMES = 1_000_000;

  private Dice() {}

  /** Each sorted outcome, with its multinomial probability. */
  static Odds pool(int dice, int sides, Coefficients coefficients) {
    check(dice, sides);
    double outcomes = 1;
    for (int i = 1; i <= dice; i++) {
      outcomes = outcomes * (sides - 1.0 + i) / i;
    }
    checkOutcomes(outcomes, dice, sides);
    List<Object> pools = new ArrayList<>();
    IntList weights = new IntList();
    BigInteger all = BigInteger.valueOf(sides).pow(dice);
    Integer[] faces = new Integer[dice];
    Arrays.fill(faces, 1);
    for (int turned = 0; turned >= 0; ) {
      Watch.current().beat();
      pools.add(List.of(faces));
      weights.add(coefficients.id(Rational.of(arrangements(faces), all)));
      // The next non-increasing sequence.
      turned = dice - 1;
      while (turned >= 0 && faces[turned] == (turned == 0 ? sides : (int) faces[turned - 1])) {
        turned--;
      }
      if (turned >= 0) {
        faces[turned]++;
        Arrays.fill(faces, turned + 1, dice, 1);
      }
    }
    return new Odds(pools.toArray(), weights.toArray());
  }

  private static BigInteger arrangements(Integer[] sorted) {
    BigInteger ways = BigInteger.ONE;
    for (int i = 0, run = 0; i < sorted.length; i++) {
      run = i > 0 && sorted[i].equals(sorted[i - 1]) ? run + 1 : 1;
      ways = ways.multiply(BigInteger.valueOf(i + 1L)).divide(BigInteger.valueOf(run));
    }
    return ways;
  }

  /**
   * Each total. The counts are the coefficients of f = ((1 - x^sides) / (1 - x))^dice, and the
   * differential equation of f gives each from three earlier ones.
   */
  static Odds sum(int dice, int sides, Coefficients coefficients) {
    check(dice, sides);
    checkOutcomes(dice * (sides - 1.0) + 1, dice, sides);
    BigInteger[] ways = new BigInteger[dice * (sides - 1) + 1];
    ways[0] = BigInteger.ONE;
    Odds odds = new Odds(new Object[ways.length], new int[ways.length]);
    BigInteger all = BigInteger.valueOf(sides).pow(dice);
    for (int k = 0; k < ways.length; k++) {
      Watch.current().beat();
      odds.outcomes[k] = dice + k;
      int mirror = ways.length - 1 - k;
      if (mirror < k) {
        odds.weights[k] = odds.weights[mirror];
        continue;
      }
      if (k > 0) {
        ways[k] =
            times(ways, k - 1, k - 1L + dice)
                .add(times(ways, k - sides, k - sides - (long) dice * sides))
                .add(times(ways, k - 1 - sides, dice * (sides - 1L) - k + 1 + sides))
                .divide(BigInteger.valueOf(k));
      }
      odds.weights[k] = coefficients.id(reduced(ways[k], all, BigInteger.valueOf(sides)));
    }
    return odds;
  }

  private static BigInteger times(BigInteger[] ways, int index, long factor) {
    return index < 0 ? BigInteger.ZERO : ways[index].multiply(BigInteger.valueOf(factor));
  }

  /** The denominator is a power of {@code sides}, so only short gcds are needed. */
  private static Rational reduced(BigInteger ways, BigInteger all, BigInteger sides) {
    BigInteger top = ways;
    BigInteger bottom = all;
    BigInteger common = top.mod(sides).gcd(bottom.mod(sides).gcd(sides));
    while (common.bitLength() > 1) {
      top = top.divide(common);
      bottom = bottom.divide(common);
      common = top.mod(common).gcd(bottom.mod(common).gcd(common));
    }
    return Rational.ofCoprime(top, bottom);
  }

  private static void check(int dice, int sides) {
    if (dice < 0 || dice > MAX_DICE || sides < 1) {
      throw new ModelMistake(
          "cannot roll %s dice of %s sides: it takes 0 to %s dice with at least 1 side"
              .formatted(dice, sides, MAX_DICE),
          dice >= 0 && sides > 0);
    }
  }

  static void checkOutcomes(double outcomes, int dice, int sides) {
    if (outcomes > MAX_OUTCOMES) {
      throw new ModelMistake(
          dice
              + " dice of "
              + sides
              + " sides have more outcomes than the limit of "
              + MAX_OUTCOMES,
          true);
    }
  }
}
