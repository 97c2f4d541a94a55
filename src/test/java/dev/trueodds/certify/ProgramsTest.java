package dev.trueodds.certify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Certification;
import dev.trueodds.Programs;
import dev.trueodds.TrueOdds;
import dev.trueodds.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Certificates of programs, streams, tables and Java functions, with planted faults. */
class ProgramsTest {
  private static final String HERE = "src/test/resources/certify/";
  @TempDir Path folder;

  private static Run python(String options, String fault) {
    return Run.line(
        "certify hey-kakao a=1..4 d=30..40 k=50..60 --format json "
            + options
            + " -- "
            + Programs.find("python3")
            + " "
            + HERE
            + "kakao.py "
            + fault);
  }

  private static List<String> failing(Run run) {
    return run.json().get("failing").findValuesAsText("input");
  }

  @Test
  void namesOneInputInAMillion() throws Exception {
    String program = folder.resolve("planted").toString();
    assertThat(
            Programs.exitCode("", Programs.find("g++"), "-O2", "-o", program, HERE + "planted.cpp"))
        .isZero();
    Path failures = folder.resolve("failures.csv");
    Run run =
        Run.line(
            "certify hey-kakao --stream --format json --failures " + failures + " -- " + program);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.json().get("inputs").asInt()).isEqualTo(1_000_000);
    assertThat(failing(run)).containsExactly("61 17 83");
    assertThat(Files.readString(failures))
        .startsWith("a,d,k,output,expected,error\n61,17,83,")
        .hasLineCount(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"wrong", "crash", "hang", "silent", "twice", "word", "flood"})
  void tracesEachFaultToItsInputAlone(String fault) {
    Run run = python("--stream --time-limit 1", fault);
    assertThat(run.exit()).as(run.err()).isEqualTo(1);
    assertThat(failing(run)).containsExactly("3 35 57");
  }

  @Test
  void certifiesARightProgramButNotOneThatRemembers() {
    assertThat(python("--stream", "none").json().get("certified").asBoolean()).isTrue();
    assertThat(python("--stream", "remembers").exit()).isEqualTo(1);
  }

  @Test
  void runsAProcessForEachInput() {
    Run run =
        Run.line(
            "certify hey-kakao a=3 d=35 k=55..58 --format json -- "
                + Programs.find("python3")
                + " "
                + HERE
                + "kakao.py wrong");
    assertThat(failing(run)).containsExactly("3 35 57");
    assertThat(run.json().at("/subject/program").asText()).matches("[0-9a-f]{64}");
  }

  @Test
  void checksATableAsASpreadsheetSavesIt() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("table.csv"),
            "\uFEFFk,answer,a,\"d\"\r\n50,1.625,1,50\r\n100,\"99\",100,100\r\n");
    Run run = Run.line("certify hey-kakao --format json --answers " + table);
    assertThat(run.json().get("inputs").asInt()).isEqualTo(2);
    assertThat(failing(run)).containsExactly("100 100 100");
  }

  @Test
  void shardsMergeToTheWhole() throws IOException {
    List<String> files = new ArrayList<>();
    for (int k = 1; k <= 3; k++) {
      files.add(
          Files.writeString(
                  folder.resolve(k + ".json"),
                  python("--stream --shard " + k + "/3", "wrong").out())
              .toString());
    }
    assertThat(Run.line("certify --format json --merge " + String.join(" ", files)).json())
        .isEqualTo(python("--stream", "wrong").json());
    Run.line("certify --merge " + files.get(0) + " " + files.get(1)).assertRefused("3/3");
    Run.line("certify --merge " + files.get(0) + " " + String.join(" ", files))
        .assertRefused("1/3");
    Files.writeString(Path.of(files.get(2)), python("--stream --shard 3/3", "none").out());
    assertThat(Run.line("certify --merge " + String.join(" ", files)).exit()).isEqualTo(2);
  }

  @Test
  void certifiesAJavaFunction() {
    TrueOdds sure = TrueOdds.problem("hey-kakao").settings("d=100");
    assertThat(sure.certify(in -> in.integer("a")).certified()).isTrue();
    Certification off =
        sure.certify(in -> in.integer("a") == 7 && in.integer("k") == 9 ? 7.0001 : in.integer("a"));
    assertThat(off.inputs()).isEqualTo(10_000);
    assertThat(off.failing()).singleElement().matches(in -> in.integer("k") == 9);
  }
}
