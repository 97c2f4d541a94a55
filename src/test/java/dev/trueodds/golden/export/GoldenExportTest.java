package dev.trueodds.golden.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoldenExportTest {
  @TempDir Path root;
  private Path from;
  private Path out;

  @BeforeEach
  void writeInputs() throws IOException {
    from = Files.createDirectory(root.resolve("inputs"));
    out = root.resolve("pack");
    Files.writeString(from.resolve("a.in"), "1 50 50\n");
    Files.writeString(from.resolve("b.in"), "\uFEFF+2,  100\r\n1");
  }

  private Run export(String options, String... more) {
    return Run.of(
        Stream.of(
                List.of("golden", "export", "hey-kakao", "--from", from + "", "--out", out + ""),
                List.of(("--as " + options).split(" ")),
                List.of(more))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  private List<String> names() {
    return new Folder.OnDisk(out).names();
  }

  @ParameterizedTest
  @CsvSource({
    "icpc, problem.yaml statement/problem.en.tex input_validators/validate.py submissions/accepted/solution.py data/sample/a.in data/sample/a.ans data/sample/test_group.yaml data/secret/b.in data/secret/b.ans data/secret/test_group.yaml",
    "icpc-legacy, problem.yaml problem_statement/problem.en.tex input_validators/validate.py submissions/accepted/solution.py data/sample/a.in data/sample/a.ans data/secret/b.in data/secret/b.ans",
    "oj, test.sh statement.md validate.py solutions/solution.py test/sample-a.in test/sample-a.out test/secret-b.in test/secret-b.out",
    "dmoj, init.yml statement.md validate.py solutions/solution.py sample/a.in sample/a.out secret/b.in secret/b.out"
  })
  void writesEachLayout(String format, String files) {
    Run run = export(format + " --format json");
    assertThat(run.err()).matches(format.equals("icpc") ? ".*--as domjudge\n" : "");
    assertThat(run.json().get("cases").asInt()).isEqualTo(2);
    assertThat(names()).containsExactlyInAnyOrder((files + " " + Receipt.FILE).split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "icpc | data/secret/test_group.yaml | [float_tolerance, \"1e-6\"]",
        "icpc --error relative | data/sample/test_group.yaml | [float_relative_tolerance, \"1e-6\"]",
        "icpc-legacy --error absolute --tolerance 0.00025 | problem.yaml | validator_flags: float_absolute_tolerance 2.5e-4",
        "oj --tolerance 1e-9 | test.sh | --error 1e-9",
        "dmoj --tolerance 1e-9 | init.yml | precision: 9",
        "dmoj --error absolute | init.yml | name: floatsabs",
        "dmoj --error relative | init.yml | name: floatsrel",
        "oj --digits 7 | test/sample-a.out | 1.6250000"
      })
  void writesTheTolerance(String options, String file, String text) {
    export(options).answer();
    assertThat(out.resolve(file)).content().contains(text);
  }

  @ParameterizedTest
  @CsvSource({
    "icpc --digits 6, pass --digits 7",
    "icpc --tolerance 1e-12, pass --digits 13",
    "icpc --tolerance 1e-20 --digits 30, compare doubles",
    "icpc --tolerance 0, decimal above 0",
    "icpc --tolerance 1/3000, decimal above 0",
    "oj --error absolute, --error either",
    "dmoj --tolerance 5e-7, power of ten",
    "icpc-old, unknown package format",
    "icpc --solution missing.py, no such file"
  })
  void refusesWhatTheToolCouldNotHonour(String options, String reason) {
    export(options).assertRefused(reason);
    assertThat(out).doesNotExist();
  }

  @Test
  void writesCanonicalInputsThatTheValidatorAccepts() throws Exception {
    export("oj").answer();
    String input = Files.readString(out.resolve("test/secret-b.in"));
    assertThat(input).isEqualTo("2 100 1\n");
    assertThat(Programs.exitCode(input, Programs.find("python3"), out + "/validate.py"))
        .isEqualTo(42);
  }

  @Test
  void takesTheBundledCasesByDefault() {
    Run.of("golden", "export", "dice-gamble", "--as", "dmoj", "--out", out.toString()).answer();
    List<String> inputs = names().stream().filter(name -> name.endsWith(".in")).toList();
    assertThat(inputs)
        .hasSameSizeAs(TestFiles.in(new Folder.OnDisk(Path.of("golden/dice-gamble"))));
    for (String name : inputs) {
      assertThat(out.resolve(name))
          .hasSameBinaryContentAs(Path.of("golden/dice-gamble", name.split("/", -1)[1]));
    }
  }

  @Test
  void samplesAloneAlsoServeAsSecretTests() throws IOException {
    Files.delete(from.resolve("b.in"));
    export("icpc").answer();
    assertThat(names()).contains("data/sample/a.in", "data/secret/a.in");
  }

  @Test
  void repairsOrReportsNamesThatTheToolsRefuse() throws IOException {
    Files.move(from.resolve("b.in"), from.resolve("b, {c}.in"));
    out = root.resolve("my-pack");
    assertThat(export("icpc").err()).contains("numbered the tests", "rename the folder 'my-pack'");
    assertThat(names()).contains("data/sample/00001.in", "data/secret/00002.in");
    export("icpc", "--solution", Files.writeString(root.resolve("a b.py"), "") + "")
        .assertRefused("rename the solution");
  }

  @Test
  void addsSolutions() throws IOException {
    String mine = Files.writeString(root.resolve("mine.py"), "print(1)\n").toString();
    export("oj", "--solution", mine, "--solution", mine).assertRefused("two solutions");
    export("oj", "--solution", mine).answer();
    assertThat(out.resolve("solutions/mine.py")).hasContent("print(1)");
    assertThat(out.resolve("solutions/solution.py")).exists();
  }

  @Test
  void theSameArgumentsGiveTheSameBytes() {
    export("icpc").answer();
    Path first = out;
    out = root.resolve("again");
    export("icpc").answer();
    assertThat(out.resolve(Receipt.FILE)).hasSameBinaryContentAs(first.resolve(Receipt.FILE));
  }

  @Test
  void replacesItsOwnFilesAndKeepsOthers() throws IOException {
    export("dmoj").answer();
    Files.writeString(out.resolve("notes.txt"), "mine");
    Files.delete(from.resolve("a.in"));
    export("dmoj --digits 8").answer();
    assertThat(names()).contains("notes.txt").doesNotContain("sample/a.in");
    assertThat(out.resolve("secret/b.out")).hasContent("2.00000000");
  }

  @Test
  void replacesAnEditedFileOnlyByForce() throws IOException {
    export("dmoj").answer();
    Path edited = Files.writeString(out.resolve("statement.md"), "mine");
    export("dmoj --digits 8").assertRefused("statement.md", "--force");
    assertThat(edited).hasContent("mine");
    assertThat(out.resolve("secret/b.out")).hasContent("2.000000000000");
    export("dmoj --force").answer();
    assertThat(edited).content().startsWith("# Hey Kakao");
  }

  @ParameterizedTest
  @CsvSource({"version 1, version 2", "init.yml, ../init.yml"})
  void refusesAFileListThatItCannotTrust(String written, String changed) throws IOException {
    export("dmoj").answer();
    Path receipt = out.resolve(Receipt.FILE);
    Files.writeString(receipt, Files.readString(receipt).replace(written, changed));
    export("dmoj").assertRefused(Receipt.FILE, "--force");
    export("dmoj --force").answer();
  }
}
