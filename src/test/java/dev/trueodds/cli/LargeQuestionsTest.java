package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Questions at sizes that take enclosures, or only a part of the work, against closed forms. */
class LargeQuestionsTest {
  @TempDir Path folder;

  private String model(String inputs, String step) throws IOException {
    return Files.writeString(
            folder.resolve("Game.java"),
            """
            import dev.trueodds.model.*;
            record Game(%s) implements Model<Integer> {
              public Integer start(Play p) { return 0; }
              public Integer step(Integer s, Play p) { %s }
            }
            """
                .formatted(inputs, step))
        .toString();
  }

  private String geometric() throws IOException {
    return model("", "p.reward(1); return p.chance(1, 70) ? p.end() : s;");
  }

  @Test
  void aDistributionInDecimalsHasTheDigitsOfItsFractions() throws IOException {
    List<String> expected = new ArrayList<>(List.of("value,probability,cumulative"));
    Rational left = Rational.ONE;
    while (left.compareTo(Rational.of(1, 1_000_000)) >= 0) {
      Rational chance = left.divide(Rational.of(70));
      left = left.subtract(chance);
      expected.add(
          expected.size()
              + ","
              + Decimals.fixed(chance, 12)
              + ","
              + Decimals.fixed(Rational.ONE.subtract(left), 12));
    }
    expected.add("beyond," + Decimals.fixed(left, 12) + ",1.000000000000");
    assertThat(Run.of("solve", geometric(), "--distribution", "--format", "csv").out().lines())
        .isEqualTo(expected);
  }

  @Test
  void aTailTooSmallForAnyEnclosureIsStillListed() throws IOException {
    assertThat(Run.of("solve", geometric(), "--distribution", "--up-to", "9000").out())
        .endsWith("beyond  0.000000000000\n");
  }

  @Test
  void jsonCanLeaveOutTheFraction() throws IOException {
    JsonNode mean =
        Run.of("solve", geometric(), "--format", "json", "--no-exact", "--mod", "11").json();
    assertThat(mean.has("exact")).isFalse();
    assertThat(mean.get("decimal").asText()).isEqualTo("70.000000000000");
    assertThat(mean.get("mod").asText()).isEqualTo("4");
    assertThat(
            Run.of("solve", geometric(), "--distribution", "--format", "json", "--no-exact")
                .json()
                .at("/outcomes/0/probability")
                .asText())
        .isEqualTo("0.014285714286");
    Run.of("solve", geometric(), "--no-exact", "--fraction").assertRefused("--no-exact");
    Run text = Run.of("solve", geometric(), "--no-exact");
    assertThat(text.out()).isEqualTo("70.000000000000\n");
    assertThat(text.err()).contains("--no-exact");
  }

  /** Each ring's matrix is doubly stochastic, so play spends an equal time on every square. */
  @Test
  void theLongRunOfTwoLargeRingsIsEnclosedAndExact() throws IOException {
    String rings =
        model(
            "",
            """
        if (s == 0) return p.chance(1, 3) ? 1000 : 2000;
        int base = s / 1000 * 1000, size = base == 1000 ? 400 : 700;
        p.reward(s == 1000 ? 5 : s == 2000 ? -11 : 0);
        return base + (s - base + p.roll(3)) % size;
        """);
    Rational average = Rational.of(5, 1200).subtract(Rational.of(22, 2100));
    assertThat(Run.of("solve", rings, "--long-run", "--fraction").answer())
        .isEqualTo(average.toString());
    for (int places : new int[] {12, 60}) {
      assertThat(Run.of("solve", rings, "--long-run", "--digits", "" + places).answer())
          .isEqualTo(Decimals.fixed(average, places));
    }
  }

  /** A lap nets 1, so the total is geometric with chance 1/3, and 1 - (2/3)^6 first passes 0.9. */
  @Test
  void aLongLapWithAFeeHasQuantiles() throws IOException {
    String lap =
        "p.reward(s == 1 ? -1 : s == 2 ? %d : 0); return s < 20000 ? (Integer) (s + 1) : p.chance(1, 3) ? p.end() : 0;";
    assertThat(
            Run.of("solve", model("", lap.formatted(2)), "--quantile", "0.9", "--fraction")
                .answer())
        .isEqualTo("6");
    Run.of("solve", model("", lap.formatted(0)), "--quantile", "0.9")
        .assertRefused("no least total");
  }

  /** Of the Poisson law with mean 1, 0.9810 lies at 3 or below, and 0.9963 at 4 or below. */
  @Test
  void aQuantileListsNoMoreTotalsThanItNeeds() throws IOException {
    String trials =
        model(
            "",
            "p.reward(p.chance(1, 3000) ? 1 : 0); if (s == 2999) return p.end(); return s + 1;");
    assertThat(
            Run.of("solve", trials, "--quantile", "0.99", "--fraction", "--max-states", "100000")
                .answer())
        .isEqualTo("4");
  }

  @Test
  void onlyInputsWithinTheirLimitsAreWalked() {
    Span range = new Span(Rational.ONE, Rational.of(100_000), Rational.ONE);
    Domain band =
        Domain.whole(
            new Signature(
                List.of(
                    new Field("n", new Shape.Scalar(Field.Type.INT, range, true)),
                    new Field(
                        "k",
                        new Shape.Scalar(
                            Field.Type.INT,
                            range,
                            true,
                            new Formula("n + 1", true),
                            new Formula("n + 2", true),
                            -1)))));
    assertThat(band.countCandidates()).isEqualTo(2 * 99_998 + 1);
    assertThat(band.only(new int[] {1}).countCandidates()).isEqualTo(100_000);
  }
}
