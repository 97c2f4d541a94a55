package dev.trueodds.solve.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SumTest {
  private final Random random = new Random(6);
  private final FactorBase base = new FactorBase();

  private Rational any(int bits) {
    BigInteger denominator = BigInteger.ONE;
    for (long atom : new long[] {2, 3, 7, 1021, 1_000_003, (1L << 56) - 5, (1L << 61) - 1}) {
      denominator =
          denominator.multiply(
              BigInteger.valueOf(atom)
                  .pow(
                      random.nextBoolean()
                          ? 0
                          : random.nextInt(2 + bits / (64 - Long.numberOfLeadingZeros(atom)) / 3)));
    }
    // A numerator of all ones makes every carry as large as it can be.
    BigInteger numerator =
        random.nextInt(4) == 0
            ? BigInteger.ONE.shiftLeft(random.nextInt(bits)).subtract(BigInteger.ONE)
            : new BigInteger(random.nextInt(bits), random);
    return Rational.of(random.nextInt(3) == 0 ? numerator.negate() : numerator, denominator);
  }

  @ParameterizedTest
  @CsvSource({"8, 400, 6", "300, 100, 6", "120, 4, 400", "2400, 4, 120", "16000, 8, 3"})
  void sumsAgreeWithPlainRationals(int bits, int trials, int mostTerms) {
    Sum sum = new Sum(base);
    for (int trial = 0; trial < trials; trial++) {
      Rational expected = Rational.ZERO;
      for (int terms = random.nextInt(mostTerms + 1); terms > 0; terms--) {
        Rational weight = any(random.nextBoolean() ? 8 : bits);
        Rational value = any(bits);
        sum.add(base.of(weight), base.of(value));
        expected = expected.add(weight.multiply(value));
      }
      assertThat(base.reduce(sum.finish())).as("trial %d", trial).isEqualTo(expected);
    }
  }

  @Test
  void manyFullLimbsDoNotOverflow() {
    Sum sum = new Sum(base);
    Rational full = Rational.of(BigInteger.ONE.shiftLeft(5 * Limbs.BITS).subtract(BigInteger.ONE));
    for (int i = 0; i < 1000; i++) {
      sum.add(base.of(full), base.of(full));
    }
    assertThat(base.reduce(sum.finish()))
        .isEqualTo(full.multiply(full).multiply(Rational.of(1000)));
  }

  @Test
  void aShortValueStaysShortAlongALongGame() {
    FactoredArithmetic arithmetic = new FactoredArithmetic(new Coefficients());
    Factored value = Factored.ONE;
    for (int i = 0; i < 5000; i++) {
      arithmetic.term(arithmetic.base().of(Rational.of(1, 3)), value);
      arithmetic.term(arithmetic.base().of(Rational.of(2, 3)), value);
      value = arithmetic.sum();
      assertThat(value.limbs.length).isLessThan(5);
    }
  }
}
