package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams that start slowly, hang, prompt or are interrupted. The answer to "n m" is n. */
class CertifyStreamsTest {
  private static final String RIGHT = "exec awk '{ print $1 }'";
  @TempDir Path folder;

  @BeforeEach
  void writeModel() throws IOException {
    Files.writeString(
        folder.resolve("Gift.java"),
        """
        import dev.trueodds.model.*;
        record Gift(@Range(min = 1, max = 100) int n, @Range(min = 1, max = 100) int m) implements Model<Integer> {
          public Integer start(Play play) { return 0; }
          public Integer step(Integer s, Play play) { return play.end(n); }
        }""");
  }

  /** The arguments that certify a shell script, which counts its starts. */
  private String line(String options, String script) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("program.sh"),
            "echo >> " + folder.resolve("starts") + "\n" + script + "\n");
    return "certify " + folder.resolve("Gift.java") + " " + options + " -- sh " + file;
  }

  private long starts() throws IOException {
    return Files.size(folder.resolve("starts"));
  }

  @Test
  void aSlowStartIsPaidAFewTimes() throws IOException {
    assertThat(Run.line(line("--stream", "sleep 0.5; " + RIGHT)).answer())
        .contains("Certified", "all 10,000 inputs");
    assertThat(starts()).isLessThan(8 + 8L * Runtime.getRuntime().availableProcessors());
  }

  @Test
  void aStartIsNotHeldToTheTimeLimitButAnInputIs() throws IOException {
    String options = "n=1..3 m=1 --stream --time-limit 0.3 --format json";
    assertThat(Run.line(line(options, "sleep 0.6; " + RIGHT)).exit()).isZero();
    Run late =
        Run.line(
            line(
                options,
                "sleep 0.6; while read n m; do [ $n = 2 ] && sleep 600; echo $n; done; true"));
    assertThat(late.json().get("failing").findValuesAsText("input")).containsExactly("2 1");
  }

  @Test
  void aSlowStarterThatRemembersIsStillFound() throws IOException {
    Run run =
        Run.line(
            line(
                "n=1..2 --stream",
                "sleep 0.2; exec awk '{ printf \"%.12f\\n\", $1 + NR * 1e-10 }'"));
    assertThat(run.out()).startsWith("FAILED").contains("depends on the order");
  }

  @Test
  void aHangThatNeedsTwoInputsFails() throws IOException {
    Run run =
        Run.line(
            line(
                "n=1..2 m=1 --stream --time-limit 0.5",
                "read n m || exit; echo $n; if read n m; then sleep 600; fi"));
    assertThat(run.exit()).isOne();
    assertThat(run.out())
        .contains("n=2 m=1", "in a run of 2 but in no part of it, it ran for more than");
  }

  @Test
  void aRunThatIsOnlyLongIsNoHang() throws IOException {
    assertThat(
            Run.line(
                    line(
                        "n=1..8 m=1 --stream --time-limit 1",
                        "while read n m; do sleep 0.3; echo $n; done"))
                .answer())
        .startsWith("Certified");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--stream|sed 's/ .*//; s/^/n? /'|a prompt",
        "--stream|exit 7|code 7",
        "--stream|if read n; then sleep 600; fi|ran for more than",
        "--stream|awk '{ print $1 } NR > 1 { exit 7 }'|every run of several inputs",
        "m=1..100|sleep 600|ran for more than"
      })
  void aHopelessProgramIsGivenUp(String mode, String script, String cause) throws IOException {
    Path failures = folder.resolve("failures.csv");
    Run run = Run.line(line(mode + " --time-limit 0.5 --failures " + failures, script));
    assertThat(run.exit()).as(run.err()).isOne();
    assertThat(run.out()).startsWith("FAILED").contains("stopped early", cause);
    assertThat(starts()).isLessThan(1000);
    assertThat(failures).content().contains("# incomplete");
  }

  @Test
  void aProgramThatFailsOnlyOnTheFirstInputsIsNotGivenUp() throws IOException {
    JsonNode json =
        Run.line(
                line(
                    "--stream --format json",
                    "exec awk '$1 == 1 && $2 > 1 && $2 < 91 || $1 $2 == 11 { exit 7 } { print $1 }'"))
            .json();
    assertThat(json.get("complete").asBoolean()).isTrue();
    assertThat(json.get("failures").asInt()).isEqualTo(90);
  }

  @Test
  void onlyAStreamsCertificateStatesTheLimitOfCounting() throws IOException {
    assertThat(Run.line(line("n=1..2 m=1 --stream", RIGHT)).answer())
        .contains("an extra line and a missing one");
    assertThat(Run.line(line("n=1..2 m=1 --stream --format json", RIGHT)).json().has("limit"))
        .isTrue();
    assertThat(Run.line(line("n=1..2 m=1", RIGHT)).answer()).doesNotContain("extra line");
  }

  /** In a session of its own, where the program signals the whole group as a terminal would. */
  @ParameterizedTest
  @ValueSource(strings = {"--stream", "m=1..100"})
  void ctrlCGivesTheCountCovered(String mode) throws Exception {
    Path failures = folder.resolve("failures.csv");
    List<String> words =
        new ArrayList<>(
            List.of(
                Programs.find("python3"),
                "-c",
                "import os, signal, sys; os.setsid(); signal.signal(signal.SIGINT, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"));
    words.addAll(
        Launch.words(
            "-XX:ActiveProcessorCount=1",
            line(
                mode + " --failures " + failures,
                "trap 'exit 1' INT; while read n m; do [ $m = 60 ] && kill -INT 0; echo $n; done")));
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    assertThat(process.waitFor()).isEqualTo(130);
    assertThat(log)
        .content()
        .containsPattern("Interrupted: only the first [1-5]?\\d inputs? were covered")
        .contains("None of them failed");
    assertThat(Files.readAllLines(failures))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("# incomplete");
  }
}
