package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Programs that misbehave. The timeout only turns a hang into a failure. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class JudgeProcessesTest {
  private static final String ONE_CASE =
      "judge hey-kakao a=1 d=50 k=50 --all --format json --time-limit ";

  /** Starts a child and an orphan, and records their ids and its own. */
  private static final String FAMILY =
      "sleep 300 & echo $! >> \"$0.ids\"; (sleep 300 & echo $! >> \"$0.ids\"); echo $$ >> \"$0.ids\"; ";

  @TempDir Path folder;

  private String script(String text) throws IOException {
    return " -- sh " + Files.writeString(folder.resolve("program"), text);
  }

  private String verdict(int seconds, String script) throws IOException {
    return Run.line(ONE_CASE + seconds + script(script)).json().get("verdict").textValue();
  }

  private List<String> ids() throws IOException {
    Path file = folder.resolve("program.ids");
    return Files.exists(file) ? Files.readAllLines(file) : List.of();
  }

  private void assertFamilyEnds() throws IOException, InterruptedException {
    assertThat(ids()).hasSize(3);
    for (int poll = 0;
        poll < 1000 && ids().stream().anyMatch(JudgeProcessesTest::isRunning);
        poll++) {
      Thread.sleep(20);
    }
    assertThat(ids()).noneMatch(JudgeProcessesTest::isRunning);
  }

  /** A zombie has ended, though nobody has collected it yet. */
  private static boolean isRunning(String id) {
    try {
      return !Files.readString(Path.of("/proc", id, "stat")).contains(") Z ");
    } catch (IOException gone) {
      return false;
    }
  }

  @Test
  void aTimeoutLeavesNothingBehind() throws Exception {
    assertThat(verdict(2, FAMILY + "wait")).isEqualTo("time-limit");
    assertFamilyEnds();
  }

  @Test
  void aFloodLeavesNothingBehind() throws Exception {
    assertThat(verdict(60, FAMILY + "yes")).isEqualTo("output-limit");
    assertFamilyEnds();
  }

  @Test
  void childrenThatHoldTheOutputOpenDoNotChangeTheVerdict() throws Exception {
    assertThat(verdict(60, FAMILY + "echo 1.625")).isEqualTo("accepted");
    assertFamilyEnds();
  }

  /** Java runs the same hooks for Ctrl-C and for the signal that {@code destroy} sends. */
  @Test
  void stoppingTheJudgeLeavesNothingBehind() throws Exception {
    Process judge =
        new ProcessBuilder(Launch.words("", ONE_CASE + 100 + script(FAMILY + "wait"))).start();
    while (judge.isAlive() && ids().size() < 3) {
      Thread.sleep(20);
    }
    judge.destroy();
    assertThat(judge.waitFor()).isNotZero();
    assertFamilyEnds();
  }

  @Test
  void aProgramMayIgnoreItsInputAndFillStandardError() throws IOException {
    assertThat(verdict(60, "exec <&-; head -c 5000000 /dev/zero >&2; echo 1.625"))
        .isEqualTo("accepted");
  }

  @Test
  void aCrashIsReportedWithTheEndOfStandardError() throws IOException {
    Run run =
        Run.line(
            ONE_CASE + 60 + script("echo 1.625; seq 50000 >&2; echo out of range >&2; exit 7"));
    assertThat(run.json().get("verdict").textValue()).isEqualTo("runtime-error");
    assertThat(run.json().at("/counterexample/detail").textValue())
        .contains("code 7: 1\\n2")
        .endsWith("out of range")
        .hasSizeLessThan(700);
  }

  @Test
  void theSignalThatEndsAProgramIsNamed() throws IOException {
    assertThat(
            Run.line(ONE_CASE + 60 + script("ulimit -c 0; kill -SEGV $$"))
                .json()
                .at("/counterexample/detail")
                .textValue())
        .contains("139 (a segmentation fault)");
  }

  @Test
  void anOptionOfJudgeAfterTheProgramGetsANote() throws IOException {
    Run run = Run.line(ONE_CASE + 60 + script("echo 1.625") + " --stress 5");
    assertThat(run.exit()).isZero();
    assertThat(run.err()).contains("--stress comes after --");
  }
}
