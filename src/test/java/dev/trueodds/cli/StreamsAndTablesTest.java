package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.equations.Budget;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Closed pipes, special files, tables of inputs, and options that have no effect. */
class StreamsAndTablesTest {
  @TempDir Path folder;

  private static int withOutputFailing(String reason, String line) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int unused) throws IOException {
            throw new IOException(reason);
          }
        };
    return Main.run(
        new Terminal(
            InputStream.nullInputStream(),
            failing,
            new PrintStream(OutputStream.nullOutputStream(), true, UTF_8),
            false,
            false),
        line.split(" "));
  }

  @Test
  void aClosedPipeChangesNoVerdictAndSkipsNoFile() {
    assertThat(withOutputFailing("Broken pipe", "solve dice-gamble 3")).isZero();
    assertThat(withOutputFailing("No space left", "solve dice-gamble 3")).isEqualTo(2);
    for (String reason : List.of("Broken pipe", "No space left")) {
      Path page = folder.resolve(reason.length() + ".html");
      assertThat(
              withOutputFailing(reason, "certify dice-gamble n=9 --tolerance 1e-25 --html " + page))
          .isOne();
      assertThat(page).content().contains("FAILED");
    }
  }

  @Test
  void linksAreWrittenThrough() throws IOException {
    Path dangling = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));
    Path other =
        Files.createLink(
            folder.resolve("second"), Files.writeString(folder.resolve("first"), "old"));
    for (Path page : List.of(dangling, other)) {
      Run.line("certify dice-gamble n=9 --html " + page).answer();
    }
    assertThat(dangling).isSymbolicLink();
    assertThat(List.of(folder.resolve("target"), folder.resolve("first")))
        .allSatisfy(file -> assertThat(file).content().contains("Certified"));
  }

  @Test
  void aReportOnStandardOutputKeepsWhatSurroundsIt() throws Exception {
    Path log = folder.resolve("log");
    List<String> shell =
        new ArrayList<>(List.of("sh", "-c", "echo before; \"$@\"; echo after", "sh"));
    shell.addAll(
        Launch.words(
            "-Xmx256m", "judge hey-kakao a=1 d=50 k=50 --junit /dev/stdout -- echo 1.625"));
    assertThat(new ProcessBuilder(shell).redirectOutput(log.toFile()).start().waitFor()).isZero();
    assertThat(Files.readString(log))
        .containsSubsequence("before\n", "accepted", "</testsuite>", "after\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a=1..10,000|thousands",
        "a=1,050|thousands",
        "a=0,6|a comma separates",
        "a=1,,2|empty"
      })
  void aCommaInsideANumberIsNamed(String setting, String hint) {
    Run.of("solve", "hey-kakao", setting, "d=50", "k=50").assertRefused(hint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,50,50\n2,50,50,\n", "\"1\",\"50\",\"50\"\r\n\"2\",\"50\",\"50\"",
            "k,note,a,d\n50,\"x,\ny\",1,50\n,,,\n50,,2,50\n",
        "\uFEFFResults of a run\n\nA;D;K\n1;50;50\n2;50;50\n\u001A",
            "d\tk\ta\n50\t50\t1\n50\t50\t2", "input,ok\n1 50 50,true\n2 50 50,true"
      })
  void aBatchIsOrdinaryCsv(String table) {
    assertThat(Run.withInput(table, "solve", "hey-kakao", "--batch", "--fraction").answer())
        .isEqualTo("13/8\n13/4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "csv"})
  void aBatchReadsOurOwnTables(String format) {
    for (String line :
        List.of("hey-kakao a=1,100 d=50 k=50", "examples/Sushi.java plates=[1,3],[2,2]")) {
      String table = Run.line("solve " + line + " --format " + format).answer();
      assertThat(
              Run.withInput(table, "solve", line.split(" ", -1)[0], "--batch", "--format", "csv")
                  .answer())
          .isEqualTo(Run.line("solve " + line + " --format csv").answer());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,,50,50|line 1: a cell is empty", ",1,50,50|empty",
            "a,d,k/1,50,50/1,,50|line 3: the cell of d is empty", "a,d/1,50|no column k",
        "a,d,k,a/1,2,3,4|two columns", "a,d,k/1,0,50,50|4 cells", "1,5;50|not one number",
            "a;d;k/1,0;5;5|not one number"
      })
  void aRowThatCouldBeMisreadIsRefused(String table, String cause) {
    Run.withInput(table.replace('/', '\n'), "solve", "hey-kakao", "--batch").assertRefused(cause);
  }

  @Test
  void aLoneNumberMayHaveAnExponent() {
    assertThat(Run.line("solve dice-gamble 1e1 --fraction").answer()).isEqualTo("615979625/186624");
  }

  @ParameterizedTest
  @CsvSource({
    "solve dice-gamble 3 --bounds --solver plain,--solver",
    "solve dice-gamble 3 --fraction --digits 3,--digits",
    "problems --max-states 5,--max-states",
    "solve examples/dice-gamble.prism n=3 --properties examples/dice-gamble.props --property ends --bounds,--bounds"
  })
  void anOptionWithoutEffectGetsAWarning(String line, String option) {
    Run run = Run.line(line);
    assertThat(run.exit()).isZero();
    assertThat(run.err()).contains("warning: " + option + " has no effect");
  }

  @Test
  void controlCharactersNeverReachTheTerminal() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("T\033[2J.java"),
            """
        import dev.trueodds.model.*;
        @Statement(title = "\\033[32m", rules = "\\033]0;x\\007 \\u009b") @Quantity("\\033") @Quantity("b")
        record T() implements Model<Integer> {
          public Integer start(Play play) { return play.end(1); }
          public Integer step(Integer s, Play play) { return s; }
        }""");
    for (String line :
        List.of(
            "problems",
            "solve --format csv --quantity x",
            "problems --format json",
            "verify",
            "certify",
            "solve --quantity x",
            "audit")) {
      Run run = Run.line(line + " " + file);
      assertThat(run.out() + run.err())
          .as(line)
          .contains("\\u001")
          .doesNotContain("\033", "\007", "\u009b");
    }
  }

  @Test
  void theDefaultLimitOnStatesCanBeAskedFor() {
    assertThat(Budget.DEFAULT.withStates(Budget.DEFAULT.maxStates()).generated().maxStates())
        .isEqualTo(10_000_000);
    assertThat(Budget.DEFAULT.generated().maxStates()).isEqualTo(200_000);
  }

  // The answer is 13/8, and 8 * 6 = 13 + 5 * 7.
  @Test
  void aTableOfResiduesIsComparedExactly() {
    Function<String, Run> certified =
        cell ->
            Run.withInput(
                "a,d,k,answer\n1,50,50," + cell + "\n",
                "certify",
                "hey-kakao",
                "--mod",
                "7",
                "--answers",
                "-");
    assertThat(certified.apply("6").answer())
        .contains("is exactly right on 1 row", "mean, modulo 7");
    assertThat(certified.apply("5").out()).contains("is wrong on 1 of 1 row");
    Run.line("certify hey-kakao --mod 7").assertRefused("--mod needs a program");
  }
}
