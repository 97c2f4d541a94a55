package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trueodds.cli.Launch;
import dev.trueodds.cli.Run;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models that are large enough to be explored on every core, with a chance for each state. */
class LargeModelsTest {
  private static final int RED = 260;
  private static final int BLACK = 190;

  /** Wald and Wolfowitz's mean count of changes of colour in a shuffled deck. */
  private static final Rational CHANGES = Rational.of(2L * RED * BLACK, RED + BLACK);

  @TempDir Path folder;

  /**
   * The state has r red and b black cards left, and c is the last card's colour, or 2. An idle die
   * adds the branches that bring in every core.
   */
  private String deck(String type, String make, String read, String more) throws IOException {
    return Files.writeString(
            folder.resolve("Deck.java"),
            """
        import dev.trueodds.model.*;
        import java.util.*;
        record Deck() implements Model<%1$s> {
          enum Colour { BLACK, RED, NONE }
          record Left(int r, long b) {}
          record Nested(Left left, Colour last) {}
          record Held(int[] left, char last) {}
          record Hashed(Map<String, Integer> left, int last) {}
          static int calls;
          static %1$s make(int r, int b, int c) { return %2$s; }
          public %1$s start(Play play) { return make(%5$d, %6$d, 2); }
          public %1$s step(%1$s s, Play play) {
            int[] now = {%3$s};
            int r = now[0], b = now[1];
            %4$s
            if (r + b == 0) return play.end();
            play.roll(4);
            int c = play.chance(r, r + b) ? 1 : 0;
            play.reward(now[2] == 1 - c ? 1 : 0);
            return make(r - c, b - 1 + c, c);
          }
        }
        """
                .formatted(type, make, read, more, RED, BLACK))
        .toString();
  }

  private String deck(String more) throws IOException {
    return deck(
        "Deck.Nested",
        "new Nested(new Left(r, b), Colour.values()[c])",
        "s.left.r, (int) s.left.b, s.last.ordinal()",
        more);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "Long # (long) r << 54 | (long) b << 32 | c # (int) (s >> 54), (int) (s >> 32) & 255, s.intValue()",
        "List<Integer> # List.of(r, b, c) # s.get(0), s.get(1), s.get(2)",
        "List<Integer> # r == 40 ? Arrays.asList(r, b, c) : List.of(r, b, c) # s.get(0), s.get(1), s.get(2)",
        "Deck.Held # new Held(new int[] {r, b}, (char) c) # s.left[0], s.left[1], s.last",
        "String # String.valueOf(new char[] {(char) r, (char) b, (char) c}) # s.charAt(0), s.charAt(1), s.charAt(2)",
        "Deck.Hashed # new Hashed(Map.of(\"r\", r, \"b\", b), c) # s.left.get(\"r\"), s.left.get(\"b\"), s.last"
      })
  void everyKindOfStateGivesTheMean(String type, String make, String read) throws IOException {
    assertThat(Run.of("solve", deck(type, make, read, ""), "--fraction").answer())
        .isEqualTo(CHANGES.toString());
  }

  @Test
  void everyArithmeticGivesTheMean() throws IOException {
    BigInteger prime = BigInteger.valueOf(998244353);
    assertThat(Run.of("solve", deck(""), "--mod", prime.toString()).answer())
        .isEqualTo(
            CHANGES
                .numerator()
                .multiply(CHANGES.denominator().modInverse(prime))
                .mod(prime)
                .toString());
    assertThat(Run.of("solve", deck("")).answer()).isEqualTo("219.555555555556");
  }

  @Test
  void everyRewardIsKeptForTheVariance() throws IOException {
    long twice = 2L * RED * BLACK;
    long all = RED + BLACK;
    assertThat(Run.of("solve", deck(""), "--variance", "--fraction").answer())
        .isEqualTo(Rational.of(twice * (twice - all), all * all * (all - 1)).toString());
  }

  @Test
  void aDiscardFarFromTheStartConditionsTheAnswer() throws IOException {
    // What is left ends in a black card: a shorter deck, and one more change if that ends in red.
    long rest = RED + BLACK - 1;
    assertThat(
            Run.of("solve", deck("if (r == 1 && b == 0) return play.discard();"), "--fraction")
                .answer())
        .isEqualTo(Rational.of(2L * RED * (BLACK - 1) + RED, rest).toString());
  }

  @Test
  void decisionsAgreeWithATable() {
    int each = 500;
    double[][] best = new double[each + 1][each + 1];
    for (int red = 1; red <= each; red++) {
      for (int black = 0; black <= each; black++) {
        double turned =
            red * (best[red - 1][black] + 1)
                + (black == 0 ? 0 : black * (best[red][black - 1] - 1));
        best[red][black] = Math.max(0, turned / (red + black));
      }
    }
    assertThat(
            Double.parseDouble(Run.line("solve scripts/baselines/Stopping.java " + each).answer()))
        .isCloseTo(best[each][each], within(1e-10));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "if (r == 20 && b == 30) r /= b - 30; # ArithmeticException",
        "if (r == 20 && b == 30) play.chance(3, 2); # 3/2 is not between",
        "if (r == 20 && b == 30) play.reward(calls++); # r=20, b=30",
        "if (r == 20 && b == 30) { play.end(); return s; } # called end but returned"
      })
  void aMistakeFarFromTheStartIsNamed(String mistake, String named) throws IOException {
    Run.of("solve", deck(mistake)).assertRefused(named, "r=20, b=30");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "; # --bounds # [219.5",
        "if (r + b == 50) b /= r == 20 ? 0 : 1; # --fast # ArithmeticException"
      })
  void anyNumberOfCoresGivesTheSameBytes(String more, String option, String shown)
      throws IOException, InterruptedException {
    Set<String> outputs = new HashSet<>();
    for (int cores : new int[] {1, 5}) {
      Process process =
          new ProcessBuilder(
                  Launch.words(
                      "-XX:ActiveProcessorCount=" + cores, "solve " + deck(more) + " " + option))
              .redirectErrorStream(true)
              .start();
      outputs.add(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
      process.waitFor();
    }
    assertThat(outputs).singleElement().asString().contains(shown);
  }
}
