package dev.trueodds.solve.enclose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.Player;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.exact.TunedSolver;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.support.IntList;
import java.math.BigInteger;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each operation against exact arithmetic, at the very ends of its operands' balls. */
class BallsTest {
  private final Random random = new Random(4);

  private Rational any(int decades) {
    BigInteger numerator = new BigInteger(1 + random.nextInt(150), random).add(BigInteger.ONE);
    return Rational.of(numerator, new BigInteger(numerator.bitLength(), random).add(numerator))
        .multiply(Rational.of(10).pow(-random.nextInt(decades)));
  }

  /** Makes a ball round the value, and returns a number at one end of what it must hold. */
  private Rational ball(Balls balls, int index, Rational value) {
    double slack =
        random.nextBoolean()
            ? 0
            : Math.abs(value.doubleValue()) * Math.scalb(1.0, -2 - random.nextInt(110));
    balls.set(index, value, slack);
    Rational end = value.add(Rational.from(random.nextBoolean() ? slack : -slack));
    assertThat(balls.interval(index).contains(end)).as("%s", value).isTrue();
    return end;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 340})
  void aRowHoldsItsExactSum(int decades) {
    for (int trial = 0; trial < 300; trial++) {
      int terms = 1 + random.nextInt(6);
      Coefficients pool = new Coefficients();
      EquationsBuilder builder = new EquationsBuilder(pool);
      Balls values = new Balls(terms + 1);
      Rational sum = trial % 2 == 0 ? Rational.ZERO : any(decades);
      Rational spread = Rational.ZERO;
      builder.open();
      builder.reward(pool.id(sum), Coefficients.ONE);
      for (int i = 0; i < terms; i++) {
        Rational weight = any(decades);
        Rational value = any(decades).multiply(Rational.of(random.nextBoolean() ? 1 : -1_000_000));
        builder.move(builder.newNode(), pool.id(weight));
        sum = sum.add(weight.multiply(ball(values, i, value)));
        spread = spread.add(weight.multiply(Rational.from(values.radius(i))));
      }
      builder.close(builder.newNode());
      Equations row = builder.build(false);
      values.sumRow(row, terms, row.constant(terms), Balls.of(pool), values, terms);
      assertThat(values.interval(terms).contains(sum)).as("trial %d", trial).isTrue();
      assertThat(Math.abs(values.low(terms)))
          .isLessThanOrEqualTo(0x1p-53 * Math.abs(values.high(terms)));
      assertThat(values.radius(terms))
          .as("tight, trial %d", trial)
          .isLessThan(spread.doubleValue() * 1.000001 + 1e-22);
    }
  }

  @Test
  void aQuotientHoldsItsExactValue() {
    for (int trial = 0; trial < 1000; trial++) {
      Balls balls = new Balls(2);
      Rational dividend = ball(balls, 0, any(trial % 2 == 0 ? 3 : 330).negate());
      Rational divisor = ball(balls, 1, any(100));
      double relative = balls.radius(0) / Math.abs(balls.high(0)) + balls.radius(1) / balls.high(1);
      balls.divide(0, balls, 1);
      assertThat(balls.interval(0).contains(dividend.divide(divisor)))
          .as("trial %d", trial)
          .isTrue();
      if (trial % 2 == 0) {
        assertThat(balls.radius(0) / Math.abs(balls.high(0))).isLessThan(1.4 * relative + 1e-30);
      }
    }
  }

  @Test
  void aDivisorThatMayBeZeroGivesNoBall() {
    for (double slack : new double[] {0.3, 2}) {
      Balls balls = new Balls(2);
      balls.set(0, Rational.ONE, 0);
      balls.set(1, Rational.of(1, 2), slack);
      balls.divide(0, balls, 1);
      assertThat(balls.isFinite(0)).isFalse();
    }
  }

  @Test
  void oneBallIsSurelyAboveAnotherOnlyIfTheyAreApart() {
    for (int trial = 0; trial < 2000; trial++) {
      Balls balls = new Balls(2);
      Rational value = any(3);
      ball(balls, 0, value.add(Rational.dyadic(BigInteger.ONE, -random.nextInt(125))));
      ball(balls, 1, value);
      Rational gap = balls.interval(0).lower().subtract(balls.interval(1).upper());
      assertThat(balls.surelyAbove(1, 0)).isFalse();
      if (gap.signum() <= 0
          || gap.doubleValue() > 1e-30 + 1e-12 * (balls.radius(0) + balls.radius(1))) {
        assertThat(balls.surelyAbove(0, 1)).as("trial %d", trial).isEqualTo(gap.signum() > 0);
      }
    }
  }

  /** Falling back on the exact solver would hide a proof that never succeeds. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3})
  void aCycleIsProvedAndPassesOnItsBoundarysRadius(double deciding) {
    for (int seed = 0; seed < 40; seed++) {
      int size = 4 + seed;
      Random seeded = new Random(seed * 7919L);
      Coefficients pool = new Coefficients();
      EquationsBuilder builder = new EquationsBuilder(pool);
      IntStream.rangeClosed(0, size).forEach(node -> builder.newNode());
      for (int node = 0; node < size; node++) {
        if (node % 2 == 1 && seeded.nextDouble() < 2 * deciding) {
          IntList options = new IntList();
          seeded.ints(3, 0, size / 2).forEach(half -> options.add(2 * half));
          builder.decide(node, seeded.nextBoolean() ? Player.MAX : Player.MIN, options);
          continue;
        }
        builder.open();
        builder.reward(pool.ratio(seeded.nextInt(3), 7), Coefficients.ONE);
        builder.move(size, pool.ratio(1, 9));
        seeded.ints(4, 0, size).forEach(target -> builder.move(target, pool.ratio(2, 9)));
        builder.close(node);
      }
      Part part = new Part.Cutter(builder.build(false)).cut(Components.upTo(size));
      Balls balls = new Balls(size + 1);
      double slack = seed % 2 == 0 ? 0 : 1e-20;
      balls.set(size, Rational.of(1, 3), slack);
      assertThat(
              new VerifiedCycle(
                      part, Balls.of(pool), balls, StrategyIteration.firstOptions(part.equations()))
                  .enclose(balls))
          .as("seed %d", seed)
          .isTrue();
      for (double shift : new double[] {-slack, slack}) {
        TunedSolver exact =
            TunedSolver.solve(
                part,
                node -> Rational.of(1, 3).add(Rational.from(shift)),
                StrategyIteration.firstOptions(part.equations()));
        for (int node = 0; node < size; node++) {
          assertThat(balls.interval(node).contains(exact.value(node))).as("seed %d", seed).isTrue();
          assertThat(balls.radius(node)).isLessThan(1.01 * slack + 1e-27);
        }
      }
    }
  }

  @Test
  void theErrorOfAGapIsBounded() {
    for (int trial = 0; trial < 2000; trial++) {
      Balls balls = new Balls(2);
      Rational value = any(3).multiply(Rational.of(10).pow(trial % 60));
      ball(balls, 0, value);
      ball(balls, 1, trial % 2 == 0 ? any(3) : value.add(value.multiply(any(30))));
      Rational missed =
          balls
              .middle(0)
              .subtract(balls.middle(1))
              .subtract(Rational.from(balls.gap(0, balls, 1)))
              .abs();
      assertThat(missed)
          .as("trial %d", trial)
          .isLessThanOrEqualTo(Rational.from(balls.gapError(0, balls, 1)));
      assertThat(balls.middle(0))
          .isEqualTo(Rational.from(balls.high(0)).add(Rational.from(balls.low(0))));
      assertThat(Math.abs(balls.low(0))).isLessThanOrEqualTo(0x1p-53 * balls.high(0));
      assertThat(balls.radius(0)).isEqualTo(balls.interval(0).width().doubleValue() / 2);
    }
  }

  /** The weight is lost to underflow altogether, and its product with the value is not small. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWeightThatUnderflowsIsAllowedFor(boolean onlyInRadius) {
    Coefficients pool = new Coefficients();
    EquationsBuilder builder = new EquationsBuilder(pool);
    Rational weight = Rational.dyadic(BigInteger.ONE, -1100);
    builder.open();
    builder.move(builder.newNode(), pool.id(weight));
    builder.close(builder.newNode());
    Balls values = new Balls(2);
    values.set(0, Rational.from(onlyInRadius ? 0 : -0x1p1000), onlyInRadius ? 0x1p1000 : 0);
    values.sumRow(builder.build(false), 1, Balls.of(pool));
    assertThat(values.interval(1).contains(weight.multiply(Rational.from(-0x1p1000)))).isTrue();
  }

  @Test
  void aBallRoundZeroIsDividedToo() {
    Balls balls = new Balls(2);
    balls.set(0, Rational.ZERO, 1);
    balls.set(1, Rational.of(1, 8), 0);
    balls.divide(0, balls, 1);
    assertThat(balls.radius(0)).isBetween(8.0, 8.001);
  }
}
