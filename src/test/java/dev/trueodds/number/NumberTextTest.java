package dev.trueodds.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTextTest {
  @ParameterizedTest
  @CsvSource({
    "+2, 2, 2",
    "\u22120.60, -3/5, -0.6",
    "1e3, 1000, 1000",
    "6/-4, -3/2, -1.5",
    "0.5/1.5, 1/3, 1/3",
    "1/1024, 1/1024, 0.0009765625"
  })
  void readsWhatPeopleType(String typed, String fraction, String natural) {
    assertThat(NumberText.parse(typed))
        .hasToString(fraction)
        .isEqualTo(NumberText.parseReduced(fraction));
    assertThat(Decimals.natural(NumberText.parse(typed))).isEqualTo(natural);
  }

  @ParameterizedTest
  @CsvSource({
    "1/0, divides by zero",
    "1e1001, exponent",
    "\u0663, not a number",
    "/2, not a number",
    "NaN, not a number"
  })
  void refusesTheRest(String typed, String reason) {
    assertThatThrownBy(() -> NumberText.parse(typed)).hasMessageContaining(reason);
  }

  @Test
  void limitsAreInclusive() {
    assertThat(NumberText.parse("9".repeat(1000)).add(Rational.ONE))
        .isEqualTo(NumberText.parse("1e1000"));
    assertThatThrownBy(() -> NumberText.parse("9".repeat(1001))).hasMessageContaining("1000");
    assertThat(new Tolerance(Rational.ZERO, ErrorMeasure.RELATIVE)).hasToString("0 (relative)");
    assertThatThrownBy(() -> new Tolerance(Rational.ONE, ErrorMeasure.EITHER))
        .hasMessageContaining("below 1");
    assertThat(Tolerance.DEFAULT).hasToString("1e-6 (absolute or relative)");
  }

  @ParameterizedTest
  @CsvSource({
    "1.625, 1.625",
    "3, 3.0",
    "0.1, 0.1",
    "2e-9, 2e-9",
    "1e22, 1e22",
    "-1e20, -100000000000000000000.0"
  })
  void doublesPrintBriefly(double value, String text) {
    assertThat(Decimals.shortest(value)).isEqualTo(text);
  }

  @Test
  void longFractionsAreAbridged() {
    assertThat(Decimals.abridged(Rational.of(-7, 2))).isEqualTo("-7/2");
    assertThat(Decimals.abridged(NumberText.parse("1234567e-30")))
        .isEqualTo("1234567/1000... (31 digits)");
    assertThat(Decimals.abridged(NumberText.parse("1e30")))
        .isEqualTo("100000000000... (31 digits)");
  }

  @Test
  void infinitiesAreOrderedAndNeverWithinTolerance() {
    assertThat(
            Stream.<Exact>of(Infinity.POSITIVE, Rational.of(5), Infinity.NEGATIVE, Rational.of(-5))
                .sorted(Exact::compare)
                .map(Exact::doubleValue))
        .containsExactly(Double.NEGATIVE_INFINITY, -5.0, 5.0, Double.POSITIVE_INFINITY);
    assertThat(NumberText.parseReduced("-Infinity")).isEqualTo(Infinity.NEGATIVE);
    assertThat(
            DoubleStream.of(Double.NaN, Double.NEGATIVE_INFINITY, 1, Double.POSITIVE_INFINITY)
                .mapToObj(
                    output ->
                        Tolerance.DEFAULT.allows(
                            ErrorMeasure.EITHER.error(output, Infinity.POSITIVE))))
        .containsExactly(false, false, false, true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1000", "-1", "-0.25", "0", "0.25", "1", "1000"})
  void theAcceptedRangeEndsWhereTheErrorReachesTheLimit(String text) {
    Rational answer = NumberText.parse(text);
    for (ErrorMeasure measure : ErrorMeasure.values()) {
      Tolerance tolerance = new Tolerance(Rational.of(1, 100), measure);
      Interval accepted = Interval.around(answer, measure.scale(answer).divide(Rational.of(100)));
      for (Rational nudge : List.of(Rational.ZERO, Rational.of(1, 1_000_000_000))) {
        for (Rational output :
            List.of(accepted.lower().subtract(nudge), accepted.upper().add(nudge))) {
          assertThat(tolerance.allows(measure.error(output, answer)))
              .as("%s, %s", measure, output)
              .isEqualTo(nudge.signum() == 0)
              .isEqualTo(tolerance.accepts(output, answer));
        }
      }
    }
  }

  @Test
  void theSignOfASumNeedsNoExpansion() {
    Random random = new Random(7);
    for (int trial = 0; trial < 3000; trial++) {
      List<String> texts =
          Stream.generate(
                  () ->
                      (random.nextInt(2001) - 1000) / (random.nextBoolean() ? 1 : 500)
                          + "."
                          + random.nextInt(2)
                          + "e"
                          + (random.nextInt(15) - 7))
              .limit(3)
              .toList();
      assertThat(
              Scientific.signOfSum(
                  texts.stream()
                      .map(text -> Scientific.parse(text).orElseThrow())
                      .toArray(Scientific[]::new)))
          .as("%s", texts)
          .isEqualTo(
              texts.stream()
                  .map(BigDecimal::new)
                  .reduce(BigDecimal.ZERO, BigDecimal::add)
                  .signum());
    }
    Scientific huge = Scientific.parse("1e99999999999999").orElseThrow();
    Scientific tiny = Scientific.parse("-1e-99999999999999").orElseThrow();
    assertThat(Scientific.signOfSum(huge, tiny, huge.times(BigInteger.ONE.negate()))).isEqualTo(-1);
    assertThat(Stream.of(huge, tiny, Scientific.of(BigInteger.TEN)).map(Scientific::approximate))
        .containsExactly(Infinity.POSITIVE, Rational.ZERO, Rational.of(10));
    String digits = new BigInteger(9000, random).toString();
    assertThat(Scientific.parse(digits)).contains(Scientific.of(new BigInteger(digits)));
  }
}
