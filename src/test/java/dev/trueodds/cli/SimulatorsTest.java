package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Judging another problem, and a simulator's samples. */
class SimulatorsTest {
  private static final String N = "@Range(min = 1, max = 12) int n";

  @TempDir Path folder;

  private String file(String name, String inputs, String result, String body) throws IOException {
    return Simulated.file(folder, name, inputs, result, body, "");
  }

  @Test
  void anImplementationIsComparedExactlyAndShrunk() throws IOException {
    String rules = file("Rules", N, "Integer", "return p.roll(n);");
    String biased = file("Biased", N, "Integer", "return 1 + new Random().nextInt(256) % n;");
    assertThat(
            Run.of(
                    "judge",
                    rules,
                    "--against",
                    file("Fair", N, "Integer", "return new Random().nextInt(n) + 1;"),
                    "--tolerance",
                    "0")
                .out())
        .startsWith("accepted");
    Run run = Run.of("judge", rules, "--against", biased, "--format", "json");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.json().at("/counterexample/input").asText()).isEqualTo("3");
    assertThat(run.json().at("/counterexample/detail").asText())
        .contains("2 in Rules", "511/256 in Biased");
    assertThat(Run.of("judge", rules, "n=3", "--against", biased, "--distribution").out())
        .contains("the chance of 1 is 1/3 in Rules, but 43/128 in Biased");
    Run.of("judge", rules, "--against", file("None", "", "Integer", "return 1;"))
        .assertRefused("same inputs");
    Run.of("judge", rules, "--against", file("Clock", N, "Long", "return System.nanoTime();"))
        .assertRefused("Clock has no answer");
  }

  @Test
  void aJackpotThatNeverPaysIsFoundByRelativeError() throws IOException {
    String rules =
        file("Rules", "", "String", "return p.chance(1, 1000000000) ? \"jackpot\" : \"nothing\";");
    String game = file("Game", "", "String", "return p.roll(2) > 2 ? \"jackpot\" : \"nothing\";");
    assertThat(
            Run.of("judge", rules, "--against", game, "--distribution", "--format", "json")
                .json()
                .at("/counterexample/outcome")
                .asText())
        .isEqualTo("jackpot");
    assertThat(
            Run.of("judge", rules, "--against", game, "--distribution", "--error", "absolute")
                .exit())
        .isZero();
    assertThat(Run.of("judge", game, "--against", rules, "--distribution").exit()).isEqualTo(1);
  }

  @Test
  void listsWithoutEndAreCutAlike() throws IOException {
    String rules = file("Rules", "", "Integer", "int n = 1; while (p.roll(2) == 1) n++; return n;");
    assertThat(
            Run.of(
                    "judge",
                    rules,
                    "--against",
                    file("Same", "", "Integer", "return Math.random() < 0.5 ? 1 : 1 + run(p);"),
                    "--distribution",
                    "--tolerance",
                    "0")
                .exit())
        .isZero();
    assertThat(
            Run.of(
                    "judge",
                    rules,
                    "--against",
                    file(
                        "Capped",
                        "",
                        "Integer",
                        "int n = 1; while (n < 40 && p.roll(2) == 1) n++; return n;"),
                    "--distribution")
                .exit())
        .isEqualTo(1);
  }

  private Run samples(String model, String text, String... more) throws IOException {
    Path file = Files.writeString(folder.resolve("samples.txt"), text);
    return Run.of(
        Stream.concat(Stream.of("judge", model, "--samples", file.toString()), Stream.of(more))
            .toArray(String[]::new));
  }

  /**
   * Each of the four tests gets a quarter of alpha. So n heads fail once 2^-n is below that, and
   * 600 of 1,000 once exp(-20.1355) is.
   */
  @Test
  void theLineIsChernoffsBound() throws IOException {
    String coin = file("Coin", "", "Boolean", "return p.chance(1, 2);");
    assertThat(samples(coin, "true\n".repeat(21)).exit()).isZero();
    assertThat(samples(coin, "1\n".repeat(22)).exit()).isEqualTo(1);
    String lines = "True\n".repeat(600) + "0.0\n".repeat(400);
    Run passed = samples(coin, lines, "--alpha", "7.1e-9");
    assertThat(passed.out())
        .startsWith("accepted")
        .contains("off by 0.15")
        .doesNotContainIgnoringCase("certified");
    assertThat(
            samples(coin, lines, "--alpha", "7.3e-9", "--format", "json")
                .json()
                .findValuesAsText("count"))
        .containsExactlyInAnyOrder("600", "400");
  }

  @Test
  void anImpossibleOutcomeFailsAtOnceButOneInTheTailDoesNot() throws IOException {
    String wait = file("Wait", "", "Integer", "int n = 1; while (p.roll(2) == 1) n++; return n;");
    assertThat(samples(wait, "1\n2\n1\n25\n", "--alpha", "1e-12").exit()).isZero();
    assertThat(samples(wait, "25\n25\n25\n").out()).contains("above 20");
    assertThat(samples(wait, "1\n0\nnot read\n").out())
        .contains("line 2 has '0', which is impossible");
    String die = file("Die", "", "Integer", "return p.roll(6);");
    samples(die, "1\n1,5\n").assertRefused("line 2");
    samples(die, "\n").assertRefused("no samples");
  }

  @Test
  void samplesAreReadAsUsersSaveThem() throws IOException {
    String pair = file("Pair", "", "List<Integer>", "return List.of(p.roll(2), 1);");
    assertThat(samples(pair, "\uFEFFoutcome\r\n\"[1, 1]\",,\r\n\r\n# note\r\n [2,1] \r\n").out())
        .contains("in 2 samples");
    assertThat(samples(pair, "[1, 2]\n").exit()).isEqualTo(1);
    String thirds = file("Thirds", "", "Double", "return p.roll(2) == 1 ? 0.1 : 1.0 / 3;");
    assertThat(samples(thirds, "payout\n0.1\n0.333333\n3.333333333333333e-01\n").out())
        .contains("in 3 samples");
    assertThat(samples(thirds, "0.333334\n").exit()).isEqualTo(1);
  }
}
