package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.model.RefusedException;
import dev.trueodds.support.FolderWriter;
import dev.trueodds.support.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No output replaces an input or another output, and two runs never splice a file. */
class OutputFilesTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    for (String name : List.of("Retry.java", "dice-gamble.prism", "dice-gamble.props")) {
      Files.copy(Path.of("examples", name), folder.resolve(name));
    }
    Files.writeString(folder.resolve("t.csv"), "a,d,k,answer\n1,50,50,1.625\n");
    Files.writeString(folder.resolve("sol.sh"), "echo 1.625\n");
    Files.writeString(folder.resolve("outer.py"), "import inner\n");
    Files.writeString(folder.resolve("inner.py"), "print(1.625)\n");
    Path tests = Files.createDirectory(folder.resolve("tests"));
    Files.writeString(tests.resolve("1.in"), "1 50 50\n");
    Files.writeString(tests.resolve("1.ans"), "1.625\n");
  }

  /** A {@code ~} stands for the folder. */
  private Run run(String line) {
    return Run.line(line.replace("~", folder.toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "certify hey-kakao --answers ~/t.csv --failures OUT, t.csv",
    "certify hey-kakao --answers=~/t.csv --html=OUT, t.csv",
    "certify --merge ~/t.csv --html OUT, t.csv",
    "solve ~/Retry.java 0.5 3 --proof OUT, Retry.java",
    "solve hey-kakao ~/tests/1.in --distribution --html OUT, tests/1.in",
    "solve ~/dice-gamble.prism n=3 --properties ~/dice-gamble.props --proof OUT, dice-gamble.props",
    "judge hey-kakao --tests ~/tests --junit OUT -- sh ~/sol.sh, tests/1.ans",
    "judge hey-kakao --tests ~/tests --html OUT -- sh ~/sol.sh, tests/1.in",
    "judge hey-kakao --junit OUT -- sh ~/sol.sh, sol.sh",
    "certify hey-kakao --failures OUT -- python3 ~/outer.py, inner.py",
    "audit hey-kakao 1 50 50 --html OUT -- sh ~/sol.sh --data=~/t.csv, t.csv",
    "certify hey-kakao --failures OUT -- sh -c cat<~/t.csv, t.csv"
  })
  void anInputIsNeverWrittenUnderAnyOfItsNames(String line, String name) throws IOException {
    Path input = folder.resolve(name);
    List<Path> names =
        List.of(
            input,
            folder.resolve("tests/../" + name),
            folder.resolve("absent/../" + name),
            Files.createSymbolicLink(folder.resolve("soft"), input),
            Files.createLink(folder.resolve("hard"), input));
    Map<String, String> before = Launch.contents(folder);
    for (Path output : names) {
      run(line.replace("OUT", output.toString())).assertRefused("same file as the input", name);
      assertThat(Launch.contents(folder)).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --no-such-option"})
  void theReportOfACheckerIsNotItsAnswer(String more) {
    assertThat(run("check ~/tests/1.in ~/tests/1.ans ~/tests/1.ans ~/tests/1.ans" + more).exit())
        .isEqualTo(3);
    assertThat(folder.resolve("tests/1.ans")).hasContent("1.625");
  }

  @Test
  void standardInputIsAnInput() throws Exception {
    Path table = folder.resolve("t.csv");
    Process process =
        new ProcessBuilder(Launch.words("", "certify hey-kakao --answers - --failures " + table))
            .redirectInput(table.toFile())
            .start();
    assertThat(process.getErrorStream()).asString(UTF_8).contains("same file as the input");
    assertThat(process.waitFor()).isEqualTo(2);
    assertThat(table).content().contains("1.625");
  }

  @Test
  void twoOutputsAreNotOneFile() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Path.of("new/page"));
    Files.createSymbolicLink(folder.resolve("here"), folder);
    for (String other : List.of("new/page", "new/./page", "link", "here/new/page")) {
      run("certify dice-gamble n=3 --html ~/new/page --failures ~/" + other)
          .assertRefused("same file as another output");
    }
    assertThat(folder.resolve("new")).doesNotExist();
    run("certify dice-gamble n=3 --html /dev/null --failures /dev/null").answer();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "judge hey-kakao --tests ~/tests --junit ~/tests/report -- sh ~/sol.sh",
        "check ~/tests/1.in ~/tests/1.ans ~/tests/1.ans ~/tests/report"
      })
  void anEarlierReportIsReplaced(String line) throws IOException {
    Path report = Files.writeString(folder.resolve("tests/report"), "stale");
    run(line).answer();
    assertThat(report).content().isNotEmpty().doesNotContain("stale");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ofTwoOverlappingWritesOneIsLeftWhole(boolean hardLinked) throws IOException {
    Path file = Files.writeString(folder.resolve("shared"), "old");
    if (hardLinked) {
      Files.createLink(folder.resolve("second"), file);
    }
    OutputFile.write(
        file,
        outer -> {
          outer.append("first half, ").flush();
          assertThat(file).hasContent("old");
          OutputFile.write(file, inner -> inner.write("x".repeat(100)));
          assertThat(file).hasContent("x".repeat(100));
          outer.write("second half");
        });
    assertThat(file).hasContent("first half, second half");
    assertThat(Launch.contents(folder).keySet()).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void runsThatWriteOneFolderLeaveOneSet() throws Exception {
    Path set = folder.resolve("set");
    List<Process> runs = new ArrayList<>();
    for (int count = 2; count <= 4; count++) {
      String line = "golden write dice-gamble n=3..9 --count " + count + " --out " + set;
      runs.add(new ProcessBuilder(Launch.words("", line)).redirectErrorStream(true).start());
    }
    for (Process process : runs) {
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(said).isZero();
    }
    String manifest = Files.readString(set.resolve("manifest.json"));
    assertThat(Launch.contents(set).keySet())
        .allMatch(name -> name.equals("manifest.json") || manifest.contains(name));
    run("golden check ~/set").answer();
  }

  @Test
  void anExportKeepsTheSolutionThatItWasGiven() throws IOException {
    String export = "golden export ~/Retry.java --count 2 --out ~/pack --as ";
    run(export + "icpc --solution examples/retry.py").answer();
    Map<String, String> before = Launch.contents(folder);
    Run again = run(export + "oj --solution ~/pack/submissions/accepted/retry.py");
    assertThat(again.exit()).isEqualTo(2);
    assertThat(again.err()).contains("would remove the input");
    assertThat(Launch.contents(folder)).isEqualTo(before);
  }

  @Test
  void forceDoesNotReplaceAnInputInAFolder() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("tests/1.in"));
    Map<String, byte[]> files = Map.of("1.in", "2 50 50\n".getBytes(UTF_8));
    assertThatThrownBy(
            () -> FolderWriter.write(folder.resolve("tests"), files, Map::of, true, List.of(link)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("would replace the input");
    assertThat(link).hasContent("1 50 50");
  }
}
