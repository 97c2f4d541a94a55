package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cli.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a package makes of the setter's own names, programs and words. */
class PackageTextTest {
  @TempDir Path root;

  private Path out() {
    return root.resolve("pack");
  }

  /** The options are split at spaces. */
  private Run export(String problem, String options, String... more) {
    Run run =
        Run.of(
            Stream.of(
                    List.of("golden", "export", problem, "--out", out().toString()),
                    List.of(options.split(" ")),
                    List.of(more))
                .flatMap(List::stream)
                .toArray(String[]::new));
    run.answer();
    return run;
  }

  private String model(String annotations, String input) throws IOException {
    String source =
        """
        import dev.trueodds.model.*;
        %s
        @Quantity("pips")
        @Quantity("throws")
        record Toss(%s) implements Model<Integer> {
          public Integer start(Play play) { return 0; }
          public Integer step(Integer s, Play play) {
            play.reward("throws", 1);
            return play.end(play.roll(6));
          }
        }
        """
            .formatted(annotations, input);
    return Files.writeString(root.resolve("Toss.java"), source).toString();
  }

  @ParameterizedTest
  @CsvSource({
    "icpc, test_group, reserves the name test_group",
    "icpc, Test_Group, reserves the name test_group",
    "domjudge, testdata, reserves the name testdata",
    "icpc-legacy, a b, a name may have"
  })
  void aNameThatTheFormatForbidsIsReplaced(String layout, String name, String reason)
      throws IOException {
    Path from = Files.createDirectory(root.resolve("inputs"));
    Files.writeString(from.resolve(name + ".in"), "5\n");
    assertThat(export("dice-gamble", "--as " + layout, "--from", from.toString()).err())
        .contains("numbered the tests", reason);
    assertThat(new Folder.OnDisk(out()).names())
        .filteredOn(path -> path.endsWith(".in"))
        .containsExactly("data/secret/00001.in");
  }

  private Path exportSolution(String layout, String name, byte[] source) throws IOException {
    Path given = Files.write(root.resolve(name), source);
    export("dice-gamble", "n=5 --as " + layout, "--solution", given.toString());
    assertThat(given).hasBinaryContent(source);
    return out().resolve("submissions/accepted/" + name);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, ''", "UTF-8, '\uFEFF'", "UTF-16LE, '\uFEFF'", "windows-1252, ''"})
  void aSolutionIsUnixTextHoweverItWasSaved(String charset, String mark) throws IOException {
    byte[] saved = (mark + "// caf\u00E9\r\nint main() {}").getBytes(Charset.forName(charset));
    assertThat(exportSolution("icpc", "a.cpp", saved))
        .hasBinaryContent("// caf\u00E9\nint main() {}\n".getBytes(UTF_8));
  }

  @Test
  void aSolutionThatIsNotTextIsLeftAlone() throws IOException {
    byte[] archive = {'P', 'K', 3, 4, 0, '\r', '\n', (byte) 0xE9};
    assertThat(exportSolution("icpc", "a.jar", archive)).hasBinaryContent(archive);
  }

  @Test
  void pythonStillReadsASolutionThatNamedItsEncoding() throws Exception {
    byte[] saved = "# coding: latin-1\nexit(ord('\u00E9'))\n".getBytes(ISO_8859_1);
    String exported = exportSolution("icpc", "a.py", saved).toString();
    assertThat(Programs.exitCode("", Programs.find("python3"), exported)).isEqualTo(0xE9);
  }

  @ParameterizedTest
  @CsvSource({
    "icpc-legacy, '', #!/usr/bin/env python3",
    "domjudge, #!/usr/bin/python, #!/usr/bin/env python3",
    "icpc-legacy, #!/usr/bin/python2, #!/usr/bin/python2",
    "icpc, '', print(1)"
  })
  void theLegacyFormatIsToldWhichPython(String layout, String given, String first)
      throws IOException {
    byte[] saved = (given + "\r\nprint(1)\r\n").stripLeading().getBytes(UTF_8);
    assertThat(Files.readAllLines(exportSolution(layout, "a.py", saved)))
        .containsExactlyElementsOf(Stream.of(first, "print(1)").distinct().toList());
  }

  private String uuid(String model, String options) throws IOException {
    export(model, "--as icpc " + options);
    return Files.readString(out().resolve("problem.yaml")).replaceFirst("(?s).*uuid: ", "");
  }

  @Test
  void eachQuestionHasItsOwnUuid() throws IOException {
    String model = model("", "@Range(min = 1, max = 2) int n");
    List<String> uuids = new ArrayList<>();
    for (String question :
        List.of(
            "",
            "--variance",
            "--mod 7",
            "--mod 11",
            "--variance --mod 7",
            "--quantile 0.5",
            "--quantile 0.9",
            "--quantity throws",
            "--optimize throws")) {
      uuids.add(uuid(model, question));
    }
    assertThat(uuids).doesNotHaveDuplicates();
    assertThat(uuid(model, "n=1 --variance --tolerance 1e-4")).isEqualTo(uuids.get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--count 1 | Print the expected score. | Print the expected score.",
        "--mod 7 | Print the expected score. | Print the expected score.",
        "--variance | Print the expected score. | Print the variance of the score.",
        "--variance | You must find the expected value of the score. | You must find the variance of the score.",
        "--quantile 0.9 | What is the average score? | What is the 0.9 quantile of the score?",
        "--variance | Output the chance that you win. | Output the variance of the indicator (1 or 0) of the event that you win.",
        "--quantity throws | Print the expected score, over 0.5 s. Be quick. | Print the mean of throws. Be quick."
      })
  void theRulesAskWhatThePackageAsks(String question, String written, String stated)
      throws IOException {
    String story = "You find a coin with probability 1/2. ";
    String model = model("@Statement(title = \"T\", rules = \"" + story + written + "\")", "");
    String notes = export(model, "--as oj " + question).err();
    assertThat(out().resolve("statement.md"))
        .content()
        .contains("\n" + story + stated + "\n")
        .doesNotContain("asked above");
    assertThat(notes.contains("reworded")).isEqualTo(!written.equals(stated));
  }

  @Test
  void aRequestThatIsNotRecognisedIsOverruled() throws IOException {
    String model = model("@Statement(title = \"T\", rules = \"Wie viele Augen im Mittel?\")", "");
    assertThat(export(model, "--as oj --variance").err()).contains("read the statement");
    assertThat(out().resolve("statement.md"))
        .content()
        .contains("im Mittel?", "the variance of pips, in place of anything that is asked above.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hey-kakao 1 50 50", "dice-gamble 5", "orange-juice 2 0 0 0 2 0 0 0"})
  void aBuiltInProblemsVarianceIsAllThatItsStatementAsks(String line) throws IOException {
    String[] problemAndInput = line.split(" ", 2);
    Path from = Files.createDirectory(root.resolve("inputs"));
    Files.writeString(from.resolve("a.in"), problemAndInput[1]);
    export(problemAndInput[0], "--as oj --variance", "--from", from.toString());
    assertThat(out().resolve("statement.md"))
        .content()
        .contains("Print the variance of the ")
        .doesNotContain("expected", "Print the probability");
  }

  @Test
  void backticksInASampleStayInsideTheFence() throws IOException {
    String model =
        model(
            "@Sample(input = \"````\", answer = \"3.5\")",
            "@Letters(value = \"`\", max = 4) String w");
    export(model, "--as dmoj");
    assertThat(out().resolve("statement.md"))
        .content()
        .endsWith("Input:\n\n`````\n````\n`````\n\nOutput:\n\n```\n3.500000000000\n```\n");
  }

  @Test
  void aDomjudgeExportSaysHowToZipIt() {
    assertThat(export("dice-gamble", "n=5 --as domjudge").err()).contains("root of the zip");
    assertThat(out().resolve("problem.yaml")).exists();
  }
}
