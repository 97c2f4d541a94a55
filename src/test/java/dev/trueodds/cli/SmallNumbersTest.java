package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A number that fixed decimals would hide keeps its digits. */
class SmallNumbersTest {
  /** The first digits of 2^-100. */
  private static final String DIGITS = "7\\.888609052\\d*e-31";

  @TempDir Path folder;
  private String model = "";

  @BeforeEach
  void writeModel() throws IOException {
    model =
        write(
            "Heads.java",
            """
            import dev.trueodds.model.*;
            record Heads(@Range(min = 1, max = 200) int n) implements Model<Integer> {
              public Integer start(Play play) { return n; }
              public Integer step(Integer left, Play play) {
                if (left == 0) return play.end(true);
                return play.chance(1, 2) ? left - 1 : play.end(false);
              }
            }
            """);
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"certify", "judge", "audit"})
  void inTheReportsOnAProgram(String command) {
    for (String format : new String[] {"text", "json", "csv"}) {
      Run run =
          Run.of(
              command,
              model,
              "n=100",
              "--error",
              "relative",
              "--format",
              format,
              "--",
              Programs.find("echo"),
              "0.0");
      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.out()).containsPattern(DIGITS);
    }
  }

  @Test
  void inTheFileOfFailures() throws IOException {
    Path failures = folder.resolve("failures.csv");
    String table = write("table.csv", "n,answer\n100,0.0\n");
    Run.of(
        "certify",
        model,
        "--answers",
        table,
        "--error",
        "relative",
        "--failures",
        failures.toString());
    assertThat(Files.readString(failures)).containsPattern("100,0.0," + DIGITS + ",");
  }

  @Test
  void inTheChecksOfAnswerFiles() throws IOException {
    String tests = Files.createDirectory(folder.resolve("tests")).toString();
    String input = write("tests/1.in", "100\n");
    String answer = write("tests/1.ans", "0.0\n");
    assertThat(Run.of("golden", "check", tests, "--problem", model, "--error", "relative").out())
        .containsPattern(DIGITS);
    assertThat(
            Run.of("check", "--problem", model, "--error", "relative", input, answer, answer).err())
        .containsPattern(DIGITS);
    assertThat(Run.of("verify", model, "n=100").out()).containsPattern(DIGITS + " +" + DIGITS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --explain", " --bounds", " --distribution", " --format csv"})
  void solveGivesThemInANote(String options) {
    Run run = Run.line("solve " + model + " n=100" + options);
    assertThat(run.exit()).isZero();
    assertThat(run.err()).contains("7.889e-31");
  }

  @Test
  void solveKeepsItsOutputAndNotesOnlyWhatThatHides() {
    Run table = Run.of("solve", model, "n=1,100", "--format", "csv");
    assertThat(table.out().lines())
        .containsExactly("n,answer", "1,0.500000000000", "100,0.000000000000");
    assertThat(table.err()).hasLineCount(1).contains("n=100 is 7.889e-31");
    assertThat(Run.of("solve", model, "n=100", "--digits", "40").err()).isEmpty();
    assertThat(Run.of("solve", model, "n=100..200").err())
        .hasLineCount(10)
        .contains("others are tiny too");
  }
}
