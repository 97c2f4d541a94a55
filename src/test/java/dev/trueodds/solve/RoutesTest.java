package dev.trueodds.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.TrueOdds;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Explored;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.modular.ModularSolver;
import dev.trueodds.solve.modular.Substitution;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every cheap route to an answer gives what the plain solver's fraction would. */
class RoutesTest {
  /** The game among so many copies of its start that it does not count as small. */
  private static Explored padded(Explored game) {
    int[] starts =
        IntStream.range(0, 400).map(i -> game.starts()[i % game.starts().length]).toArray();
    return new Explored(game.equations(), starts, game.states(), game.names());
  }

  @Test
  void residuesAndDecimalsAgreeWithThePlainSolver() {
    int direct = 0;
    int fellBack = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      Explored game =
          seed % 5 == 0
              ? RandomGames.of(random, 30, 3, 0.3, 0.3, false)
              : RandomGames.small(random);
      List<Exact> plain;
      try {
        plain = Routes.exact(game, Method.PLAIN);
      } catch (RefusedException undefined) {
        continue;
      }
      for (long number : new long[] {2, 5, 7, 11, 15, 998_244_353, (1L << 61) - 1}) {
        BigInteger modulus = BigInteger.valueOf(number);
        List<Value> values = Routes.values(padded(game), Method.TUNED);
        for (int i = 0; i < plain.size(); i++) {
          Value value = values.get(i);
          if (plain.get(i) instanceof Rational right
              && right.denominator().gcd(modulus).bitLength() > 1) {
            assertThatThrownBy(() -> value.residue(modulus))
                .as("seed %d", seed)
                .hasMessageContaining("no residue");
            continue;
          }
          boolean solved = value.directResidue(modulus).isPresent();
          direct += solved ? 1 : 0;
          fellBack += !solved && number == 7 && i == 0 && plain.get(i) instanceof Rational ? 1 : 0;
          assertThat(value.residue(modulus).toString())
              .as("seed %d modulo %d", seed, number)
              .isEqualTo(
                  plain.get(i) instanceof Rational right
                      ? right.mod(modulus).toString()
                      : plain.get(i).toString());
        }
      }
      for (int places : new int[] {0, 1, 12, 60}) {
        List<Value> values = Routes.values(padded(game), Method.TUNED);
        for (int i = 0; i < plain.size(); i++) {
          assertThat(values.get(i).decimal(places))
              .as("seed %d", seed)
              .isEqualTo(Decimals.fixed(plain.get(i), places));
        }
      }
    }
    assertThat(direct).isGreaterThan(3000);
    assertThat(fellBack).isGreaterThan(20);
  }

  @Test
  void substitutionRejectsAWrongResidue() {
    Explored game = RandomGames.of(new Random(1), 12, 3, 0, 0.9, false);
    Components components = Components.of(game.equations());
    long[] values = ModularSolver.solve(components, 1_000_003).orElseThrow();
    Substitution check = new Substitution(game.equations(), 1_000_003);
    check.require(0, values);
    values[0] = (values[0] + 1) % 1_000_003;
    assertThatThrownBy(() -> check.require(0, values)).isInstanceOf(IllegalStateException.class);
  }

  record Many(int dice, int sides) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      long total = dice == 0 ? play.roll(sides) : play.sum(dice, sides);
      play.reward(total * total);
      return (int) (total % 2);
    }

    @Override
    public Integer step(Integer odd, Play play) {
      return play.end(odd);
    }
  }

  /** The mean square is the variance, n (s^2 - 1) / 12, plus the squared mean. */
  @ParameterizedTest
  @CsvSource({"0,50000", "1,2", "3,6", "60,100", "7,1000"})
  void longRowsAndLongSumsAreExact(int dice, int sides) {
    long count = Math.max(1, dice);
    BigFraction square =
        BigFraction.of(count * ((long) sides * sides - 1), 12)
            .add(BigFraction.of(count * (sides + 1), 2).pow(2));
    assertThat(TrueOdds.model(Many.class).solve(dice + " " + sides).fraction())
        .isEqualTo(square.add(BigFraction.of(1, 2)));
  }
}
