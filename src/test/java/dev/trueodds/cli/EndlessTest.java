package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.Programs;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Games whose states, or whose totals, never run out. */
class EndlessTest {
  private static final String TENNIS = "scripts/baselines/RawTennis.java";
  private static final String BOOM =
      "static int boom(Play p) { int d = p.roll(6); return d == 6 ? 6 + boom(p) : d; }";

  @TempDir Path folder;

  private String simulation(String result, String body, String members) throws IOException {
    return Simulated.file(folder, "S", "", result, body, members);
  }

  private String model(String name, String range, String step) throws IOException {
    return Files.writeString(
            folder.resolve(name + ".java"),
            """
        import dev.trueodds.model.*;
        @Quantity(value = "x"%s) record %s() implements Model<Integer> {
          public Integer start(Play p) { return 0; }
          public Integer step(Integer n, Play p) { %s }
        }
        """
                .formatted(range, name, step))
        .toString();
  }

  @Test
  void tennisNeedsNoFolding() {
    Run run = Run.of("solve", TENNIS, "2/3", "--digits", "40");
    assertThat(run.out().strip()).isEqualTo(Decimals.fixed(Rational.of(208, 243), 40));
    assertThat(run.err()).contains("it is assumed");
    assertThat(Run.of("solve", TENNIS, "2/3", "--bounds", "--digits", "3").out())
        .contains("[0.855, 0.856]");
    for (String asked :
        List.of("--fraction", "--mod 7", "--variance", "--quantile 0.5", "--format json")) {
      Run refused = Run.line("solve " + TENNIS + " 2/3 --max-states 5000 " + asked);
      assertThat(refused.exit()).as(asked).isEqualTo(2);
      assertThat(refused.err()).contains("no fraction, residue", "changes the answer");
    }
  }

  @Test
  void verdictsComeFromBounds() throws IOException {
    String awk = Programs.find("awk") + " -f ";
    String formula =
        "{ p = $1; printf \"%%.9f\\n\", p^4 * (15 - 34*p + 28*p^2 - 8*p^3) / (1 - 2*p + 2*p^2) + %s }";
    Path right = Files.writeString(folder.resolve("right.awk"), formula.formatted("0"));
    Path wrong =
        Files.writeString(folder.resolve("wrong.awk"), formula.formatted("(p == 0.5) * 0.0000011"));
    for (String command :
        List.of(
            "judge " + TENNIS + " p=0..1:0.125 --all -- ",
            "certify " + TENNIS + " p=0..1:0.125 -- ")) {
      assertThat(Run.line(command + awk + right).exit()).as(command).isZero();
      assertThat(Run.line(command + awk + wrong).exit()).as(command).isEqualTo(1);
    }
    assertThat(Run.of("judge", TENNIS, "--against", "examples/Tennis.java", "p=0.25,0.5").exit())
        .isZero();
  }

  /** The raw game counts its steps for ever; the folded one keeps them modulo 3. */
  @Test
  void boundsHoldTheAnswerOfTheFoldedGame() throws IOException {
    Random random = new Random(5);
    for (int game = 0; game < 8; game++) {
      String rules =
          """
          int k = n %% 3;
          if (k == %d) p.reward(2);
          int w = %s;
          if (p.chance(w + k, 9)) return p.end(%d * k - 2 + w);
          if (k == %1$d) p.reward(-2);
          """
              .formatted(
                  random.nextInt(3),
                  List.of("1", "p.maximize(1, 2)", "p.minimize(1, 3)", "p.roll(2)").get(game % 4),
                  random.nextInt(3) - 1);
      Rational exact =
          NumberText.parse(
              Run.of("solve", model("Folded", "", rules + "return (n + 1) % 3;"), "--fraction")
                  .answer());
      String raw = model("Raw", ", min = -4, max = 5", rules + "return n + 1;");
      JsonNode bounds =
          Run.of("solve", raw, "--bounds", "--digits", "30", "--format", "json").json();
      assertThat(exact)
          .as(rules)
          .isBetween(
              NumberText.parse(bounds.get("lower").asText()),
              NumberText.parse(bounds.get("upper").asText()));
    }
  }

  private void assertRefused(String words, String... arguments) {
    Run run =
        Run.of(
            Stream.concat(Stream.of("solve", "--max-states", "5000"), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(run.exit()).as(run.out()).isEqualTo(2);
    assertThat(run.err()).contains(words);
  }

  @Test
  void whatBoundsCannotSettleIsRefused() throws IOException {
    String range = ", min = 0, max = 1";
    assertRefused(
        "ends with the total 2",
        model("M", range, "return p.chance(1, 2) ? p.end(n == 30 ? 2 : 1) : n + 1;"));
    assertRefused(
        "go round", model("M", range, "p.reward(1); return p.chance(1, 2) ? p.end() : n;"));
    assertRefused(
        "does not shrink",
        model("M", range, "return n < 0 ? p.end(1) : p.chance(2, 3) ? n + 1 : n - 1;"));
    assertRefused(
        "a min and a max", model("M", "", "p.reward(1); return p.chance(1, 2) ? p.end() : n + 1;"));
    assertRefused("needs both", model("M", ", min = 0", "return p.end();"));
    assertRefused("rounding tie", TENNIS, "1/2", "--digits", "0");
    assertRefused(
        "with decisions",
        model("M", range, "return p.chance(p.maximize(1, 2), 3) ? p.end(1) : n + 1;"),
        "--distribution");
  }

  @Test
  void aFiniteGameWithARareTailStillHasItsFraction() throws IOException {
    String file =
        simulation(
            "Boolean", "int n = 0; while (n < 3000 && p.roll(2) == 1) n++; return n == 3000;", "");
    assertThat(Run.of("solve", file, "--fraction").answer())
        .isEqualTo("1/" + BigInteger.TWO.pow(3000));
    assertThat(
            Run.of(
                    "solve",
                    simulation(
                        "Boolean", "int n = 0; while (p.roll(2) == 1) n++; return n % 2 == 0;", ""))
                .answer())
        .isEqualTo("0.666666666667");
  }

  /** The chance of 0 is the sum of 5 / 36^k. */
  @Test
  void twoTailsAreListedBetweenBounds() throws IOException {
    String file = simulation("Integer", "return boom(p) - boom(p);", BOOM);
    assertRefused("--from", file, "--distribution");
    assertThat(Run.of("solve", file, "--distribution", "--from", "-1", "--up-to", "0").out())
        .containsPattern("\\n0 +0.142857142857\\nbeyond +0.428571428571");
    JsonNode zero =
        Run.of("solve", file, "--distribution", "--from", "0", "--up-to", "0", "--format", "json")
            .json()
            .at("/outcomes/0");
    assertThat(zero.has("probability")).isFalse();
    assertThat(Rational.of(1, 7))
        .isBetween(
            NumberText.parse(zero.get("lower").asText()),
            NumberText.parse(zero.get("upper").asText()));
    Path samples = Files.writeString(folder.resolve("samples"), "0\n-3\n2\n-9\n");
    assertThat(Run.of("judge", file, "--samples", samples.toString()).exit()).isZero();
  }

  @Test
  void eachOutcomeOfAnEndlessGameHasBounds() throws IOException {
    String file =
        simulation(
            "String",
            "int n = 0; while (p.roll(2) == 1) n++; return n % 2 == 0 ? \"even\" : \"odd\";",
            "");
    assertThat(Run.of("solve", file, "--distribution").out())
        .containsPattern("even +0.666666666667\\nodd +0.333333333333");
    String squares = model("M", "", "return p.chance(1, 3) ? p.end(n * n) : n + 1;");
    assertThat(Run.of("solve", squares, "--distribution", "--max-states", "5000").out())
        .containsPattern("\\n4 +0.148148148148");
  }

  @Test
  void aRangeOfInputsIsOneChart() throws IOException {
    Path page = folder.resolve("page.html");
    String rolls = "scripts/baselines/Rolls.java";
    assertThat(
            Run.of(
                    "solve",
                    rolls,
                    "count=1..3",
                    "sides=2",
                    "--distribution",
                    "--format",
                    "csv",
                    "--html",
                    page.toString())
                .out())
        .startsWith("count,sides,value,")
        .contains("3,2,4,0.375000000000,0.500000000000");
    assertThat(page)
        .content()
        .contains("3</title></polyline>", "standard deviation", "0.866025", "at least", "87.5000%");
  }
}
