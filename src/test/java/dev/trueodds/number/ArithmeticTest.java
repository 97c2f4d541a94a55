package dev.trueodds.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.solve.reference.Arithmetic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArithmeticTest {
  private final Random random = new Random(1);

  private Rational anyRational(int bits) {
    BigInteger numerator = new BigInteger(random.nextInt(bits), random);
    return Rational.of(
        random.nextBoolean() ? numerator : numerator.negate(),
        new BigInteger(random.nextInt(bits), random).add(BigInteger.ONE));
  }

  @Test
  void gcdAgreesWithTheJdk() {
    for (int i = 0; i < 3000; i++) {
      BigInteger shared = new BigInteger(random.nextInt(300), random);
      int bits = random.nextInt(2000);
      BigInteger a = new BigInteger(bits, random).multiply(shared);
      BigInteger b =
          (i % 5 == 0
                  ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE)
                  : new BigInteger(bits + random.nextInt(40), random))
              .multiply(shared)
              .negate();
      assertThat(Euclid.gcd(a, b)).as("%s, %s", a, b).isEqualTo(a.gcd(b));
    }
  }

  @Test
  void aFractionIsRebuiltFromItsResidue() {
    BigInteger modulus = BigInteger.valueOf(Integer.MAX_VALUE).pow(70);
    for (int i = 0; i < 300; i++) {
      Rational value = anyRational(1000);
      assertThat(Euclid.denominatorOf(value.mod(modulus), modulus, 1050))
          .as("%s", value)
          .isEqualTo(value.denominator());
    }
  }

  @Test
  void operationsAgreeWithBigFraction() {
    for (int i = 0; i < 3000; i++) {
      Rational a = anyRational(i % 2 == 0 ? 6 : 200);
      Rational b = anyRational(i % 2 == 0 ? 6 : 200);
      assertThat(a.subtract(b))
          .isEqualTo(Rational.from(a.toBigFraction().subtract(b.toBigFraction())));
      assertThat(a.multiply(b))
          .isEqualTo(Rational.from(a.toBigFraction().multiply(b.toBigFraction())));
      assertThat(Integer.signum(a.compareTo(b)))
          .isEqualTo(Integer.signum(a.toBigFraction().compareTo(b.toBigFraction())));
      assertThat(Rational.of(a.floor()))
          .isLessThanOrEqualTo(a)
          .isGreaterThan(a.subtract(Rational.ONE));
    }
  }

  @Test
  void noDoubleIsNearerThanDoubleValue() {
    for (int i = 0; i < 3000; i++) {
      Rational value =
          anyRational(200).multiply(Rational.dyadic(BigInteger.ONE, -random.nextInt(1100)));
      double nearest = value.doubleValue();
      Rational distance = value.subtract(Rational.from(nearest)).abs();
      assertThat(value.subtract(Rational.from(Math.nextUp(nearest))).abs())
          .isGreaterThanOrEqualTo(distance);
      assertThat(value.subtract(Rational.from(Math.nextDown(nearest))).abs())
          .isGreaterThanOrEqualTo(distance);
      assertThat(Double.parseDouble(Decimals.shortest(nearest))).isEqualTo(nearest);
    }
  }

  @Test
  void roundingMeetsItsDefinition() {
    for (int i = 0; i < 5000; i++) {
      Rational value = anyRational(i % 2 == 0 ? 7 : 100);
      int places = random.nextInt(6);
      BigDecimal printed = new BigDecimal(Decimals.fixed(value, places));
      int side =
          Rational.from(printed)
              .subtract(value)
              .abs()
              .compareTo(Rational.of(BigInteger.ONE, BigInteger.TEN.pow(places).shiftLeft(1)));
      assertThat(printed.scale()).isEqualTo(places);
      assertThat(side < 0 || (side == 0 && !printed.unscaledValue().testBit(0)))
          .as("%s to %d", value, places)
          .isTrue();
      assertThat(
              Decimals.fixed(value, places, RoundingMode.HALF_UP)
                  .equals(Decimals.fixed(value, places, RoundingMode.HALF_DOWN)))
          .isEqualTo(side != 0);
      Rational upward = NumberText.parse(Decimals.upward(value.abs()));
      assertThat(upward)
          .isBetween(value.abs(), value.abs().multiply(Rational.of(100_001, 100_000)));
    }
  }

  @ParameterizedTest
  @CsvSource({"1.234561e-16, 1.23457e-16", "9.999991, 1.00000e1", "1e-172, 1.00000e-172", "0, 0"})
  void errorsHaveSixDigitsRoundedUp(String value, String text) {
    assertThat(Decimals.upward(NumberText.parse(value))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "EITHER, 0.500001, 0.5, 1/1000000",
    "EITHER, -999, -1000, 1/1000",
    "ABSOLUTE, 999, 1000, 1",
    "RELATIVE, 0.4, 0.5, 1/5",
    "RELATIVE, 0, 0, 0",
    "RELATIVE, 1e-9, 0, Infinity"
  })
  void errorFollowsItsMeasure(ErrorMeasure measure, String output, String answer, String error) {
    assertThat(measure.error(NumberText.parse(output), NumberText.parse(answer)))
        .hasToString(error);
  }

  @Test
  void correctDigitsWorkFarBelowTheRangeOfDouble() {
    assertThat(Digits.correct(Rational.of(BigInteger.TWO, BigInteger.TEN.pow(5000))))
        .isEqualTo("4999.6");
  }

  @Test
  void simulatedFloatsRoundEachExactResultOnce() {
    for (int bits : new int[] {3, 11, 24, 40, 52, 53, 64}) {
      assertRoundsOnce(Arithmetic.floats(bits), BinaryFormat.withBits(bits));
    }
    for (int i = 0; i < 1000; i++) {
      double value = Math.scalb(random.nextDouble(), -random.nextInt(160));
      assertThat(rounded(BinaryFormat.withBits(24), Rational.from(value)))
          .isEqualTo(Rational.from((float) value));
    }
  }

  private <T> void assertRoundsOnce(Arithmetic<T> floats, BinaryFormat format) {
    for (int i = 0; i < 1000; i++) {
      Rational a = rounded(format, anyRational(60));
      Rational b = rounded(format, anyRational(60).abs().add(Rational.of(1, 7)));
      assertThat(floats.exact(floats.add(floats.of(a), floats.of(b))))
          .contains(rounded(format, a.add(b)));
      assertThat(floats.exact(floats.multiply(floats.of(a), floats.of(b))))
          .contains(rounded(format, a.multiply(b)));
      assertThat(floats.exact(floats.divide(floats.of(a), floats.of(b))))
          .contains(rounded(format, a.divide(b)));
    }
  }

  private static Rational rounded(BinaryFormat format, Rational value) {
    BinaryFormat.Rounded number = format.round(value.numerator(), value.denominator(), 0);
    return Rational.dyadic(number.mantissa(), number.exponent());
  }

  @ParameterizedTest
  @CsvSource({"24, -126", "25, -1022", "53, -1022", "54, -16382"})
  void aPrecisionHasTheRangeOfItsIeeeFormat(int bits, int minExponent) {
    assertThat(BinaryFormat.withBits(bits).minExponent()).isEqualTo(minExponent);
  }

  @Test
  void simulatedFloatsCompareAndOverflow() {
    assertCompares(Arithmetic.floats(24));
    assertCompares(Arithmetic.floats(64));
    assertThat(roundTrip(Arithmetic.floats(24), Rational.from(Float.MAX_VALUE)))
        .contains(Rational.from(Float.MAX_VALUE));
    assertThat(roundTrip(Arithmetic.floats(24), Rational.from(0x1p128))).isEmpty();
  }

  private static <T> Optional<Rational> roundTrip(Arithmetic<T> floats, Rational value) {
    return floats.exact(floats.of(value));
  }

  private <T> void assertCompares(Arithmetic<T> floats) {
    assertThat(floats.isExact()).isFalse();
    for (int i = 0; i < 200; i++) {
      Rational a = anyRational(4);
      Rational b = anyRational(4);
      assertThat(Integer.signum(floats.compare(floats.of(a), floats.of(b))))
          .as("%s, %s", a, b)
          .isEqualTo(Integer.signum(a.compareTo(b)));
      assertThat(a.min(b).add(a.max(b))).isEqualTo(a.add(b));
      assertThat(a.min(b)).isLessThanOrEqualTo(a.max(b));
    }
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        Integer.MIN_VALUE - 1L,
        Integer.MIN_VALUE,
        -1,
        0,
        Integer.MAX_VALUE,
        1L << 31,
        1L << 32
      })
  void wholeNumbersConvertAtTheEndsOfInt(long value) {
    assertThat(Rational.of(value).doubleValue()).isEqualTo((double) value);
    if (value == (int) value) {
      assertThat(Rational.of(value).intValue()).isEqualTo(value);
    } else {
      assertThatThrownBy(Rational.of(value)::intValue).isInstanceOf(ArithmeticException.class);
    }
  }

  @Test
  void significantDigitsAreAllThereAtAnyMagnitude() {
    for (int decade : new int[] {-300, -5, 0, 300}) {
      assertThat(
              Decimals.significant(
                  Rational.of(2, 3).multiply(Rational.of(10).pow(decade)), 8, RoundingMode.UP))
          .isEqualTo(new BigDecimal("0.66666667e" + decade));
    }
  }

  @Test
  void noErrorIsAllDigitsAndAnInfiniteOneIsNone() {
    assertThat(Digits.correct(Rational.ZERO)).isEqualTo("all");
    assertThat(Digits.correct(Infinity.POSITIVE)).isEqualTo("0.0");
  }

  @Test
  void aSumOfPrintedNumbersHasTheExactSign() {
    for (int i = 0; i < 3000; i++) {
      Scientific[] terms = new Scientific[3];
      Rational sum = Rational.ZERO;
      for (int term = 0; term < 3; term++) {
        String text =
            (random.nextBoolean() ? "-" : "")
                + new BigInteger(1 + random.nextInt(60), random)
                + "e"
                + (random.nextInt(25) - 20);
        terms[term] = Scientific.parse(text).orElseThrow();
        assertThat(terms[term].approximate()).isEqualTo(NumberText.parse(text));
        sum = sum.add(NumberText.parse(text));
      }
      assertThat(Scientific.signOfSum(terms))
          .as("%s", Arrays.toString(terms))
          .isEqualTo(sum.signum());
    }
  }

  @Test
  void aNumberOfVeryManyDigitsIsShownByItsFirstOnes() {
    Exact shown =
        Scientific.parse("0." + "3".repeat(Decimals.MAX_PLACES + 10)).orElseThrow().approximate();
    assertThat(Decimals.fixed(shown, 4000)).isEqualTo("0." + "3".repeat(4000));
  }

  @Test
  void aStoredFractionIsReadBack() {
    assertThat(NumberText.parseReduced("-3/2")).isEqualTo(Rational.of(-6, 4));
  }
}
