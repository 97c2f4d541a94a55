package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trueodds.Programs;
import dev.trueodds.support.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sets that rest on a setter's programs. The answer is n / 2, for n up to a billion. */
class ReferenceTest {
  private static final String HALF = "printf \"%.9f\\n\", $1 / 2";

  @TempDir Path folder;
  private String model = "";
  private Path set;

  @BeforeEach
  void writeTheModel() throws IOException {
    set = folder.resolve("set");
    declare("", "");
  }

  private void declare(String output, String step) throws IOException {
    model =
        Files.writeString(
                folder.resolve("Heads.java"),
                """
                import dev.trueodds.model.*;
                %s
                record Heads(@Range(min = 1, max = 1000000000) int n) implements Model<Integer> {
                  public Integer start(Play p) { return n; }
                  public Integer step(Integer left, Play p) {
                    %s
                    p.reward(p.chance(1, 2) ? 1 : 0);
                    return left == 1 ? p.end() : Integer.valueOf(left - 1);
                  }
                }
                """
                    .formatted(output, step))
            .toString();
  }

  private String program(String name, String action) throws IOException {
    return Programs.find("awk")
        + " -f "
        + Files.writeString(folder.resolve(name + ".awk"), "{ " + action + " }\n");
  }

  private Run write(String... more) {
    return Run.of(
        Stream.concat(
                Stream.of("golden", "write", model, "--max-states", "500", "--out", set.toString()),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private JsonNode manifest() throws IOException {
    return new ObjectMapper().readTree(set.resolve("manifest.json").toFile());
  }

  private String caseOf(String input) throws IOException {
    for (JsonNode each : manifest().get("cases")) {
      if (Files.readString(set.resolve(each.get("name").asText() + ".in")).equals(input + "\n")) {
        return each.get("name").asText();
      }
    }
    throw new AssertionError("no case has " + input);
  }

  @Test
  void theSolutionAnswersUpToTheLimitsAndEveryReportSaysSo() throws IOException {
    String right = program("right", HALF);
    Run run = write("--reference", right);
    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(run.err()).contains("up to about n = 4", " of 1000000000");
    assertThat(run.out())
        .contains("from the reference solution", "time limit of")
        .doesNotContainIgnoringCase("certified");
    assertThat(manifest().get("formatVersion").asInt()).isEqualTo(3);
    assertThat(manifest().at("/reference/sha256").asText())
        .isEqualTo(Sha256.of(folder.resolve("right.awk")));
    assertThat(manifest().findValuesAsText("source")).containsOnly("exact", "reference");
    String top = caseOf("1000000000");
    assertThat(set.resolve(top + ".ans")).hasContent("500000000.000000000");

    assertThat(
            Run.of("golden", "check", set.toString(), "--problem", model, "--reference", right)
                .answer())
        .contains("checked by hash only");
    String capped = program("capped", "if ($1 > 9e8) $1 = 9e8; " + HALF);
    Run check = Run.of("golden", "check", set.toString(), "--reference", capped);
    assertThat(check.exit()).isEqualTo(1);
    assertThat(check.out()).contains(top + ": the program gets wrong-answer against the reference");
    Run judged = Run.line("judge " + model + " --tests " + set + " -- " + capped);
    assertThat(judged.exit()).isEqualTo(1);
    assertThat(judged.out()).contains("are the reference solution's");
    Path page = folder.resolve("page.html");
    Path junit = folder.resolve("junit.xml");
    JsonNode data =
        Run.line(
                "judge %s --tests %s --format json --html %s --junit %s -- %s"
                    .formatted(model, set, page, junit, capped))
            .json();
    assertThat(data.get("reference").asInt()).isPositive();
    assertThat(data.at("/counterexample/source").asText()).isEqualTo("reference");
    assertThat(page).content().contains(" (reference)");
    assertThat(junit).content().contains(top + " (reference)");
    Run.line("judge " + model + " --variance --tests " + set + " -- " + right)
        .assertRefused("another question");

    Path out = folder.resolve("heads");
    String export = "golden export " + model + " --as icpc --from " + set + " --out " + out;
    assertThat(
            Run.line(export + " --time-limit 3 --wrong-solution " + folder.resolve("capped.awk"))
                .out())
        .contains("from the reference solution");
    assertThat(out.resolve("data/secret/" + top + ".ans")).hasContent("500000000.000000000");
    assertThat(out.resolve("trueodds-answers.txt"))
        .content()
        .contains(top + " reference", "001 exact");
    assertThat(out.resolve("problem.yaml")).content().contains("time_limit: 3");
    assertThat(out.resolve("submissions/rejected/capped.awk")).exists();
    Run.line(export + " --variance").assertRefused("another question");
    Run.line(export + " --mod 7").assertRefused("modulus");

    declare("", "p.reward(1);");
    Run.line(export).assertRefused("the model has changed");
    declare("", "");
    Files.writeString(set.resolve(top + ".ans"), "5\n");
    Run.line(export).assertRefused(top + ".ans was edited");
    assertThat(Run.of("golden", "check", set.toString()).out()).contains(top + ".ans was edited");
  }

  @Test
  void aProgramThatCannotStartIsRefusedBeforeAnyWork() throws IOException {
    Run run = write("--wrong", "./nowhere");
    run.assertRefused("cannot start");
    assertThat(run.err()).doesNotContain("up to about");
    write("--reference", program("my own", HALF)).assertRefused("has a space");
  }

  @Test
  void aSolutionThatTheModelContradictsWritesNothing() throws IOException {
    Run run = write("--reference", program("off", "if ($1 > 300) $1++; " + HALF));
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out()).containsPattern("input +301");
    assertThat(set).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "exit 3 # exited with code 3",
        "while (1) {} # ran for more than",
        "$1 = \"nan\"; print; next # not a finite decimal",
        "print 1 # is extra",
        "getline now < \"/proc/self/stat\"; print now + 0; next # two runs printed different answers"
      })
  void aFailureOnALargeTestLeavesTheEarlierSet(String action, String words) throws IOException {
    assumeTrue(Files.exists(Path.of("/proc/self/stat")));
    assertThat(write("--count", "3").exit()).isZero();
    JsonNode before = manifest();
    Run run =
        write(
            "--count",
            "4",
            "--time-limit",
            "0.4",
            "--reference",
            program("bad", "if ($1 > 1e6) { " + action + " } " + HALF));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("n=1000000000", words);
    assertThat(manifest()).isEqualTo(before);
  }

  @Test
  void aTestIsFoundForEachWrongProgramThatHasOne() throws IOException {
    String right = program("right", HALF);
    Run run =
        write(
            "--count",
            "3",
            "--format",
            "json",
            "--reference",
            right,
            "--wrong",
            program("rare", "if ($1 % 16 == 13 && $1 < 500) $1++; " + HALF),
            "--wrong",
            program("large", "if ($1 > 1e6 && $1 < 4e7) $1 = 0; " + HALF),
            "--wrong",
            right);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.json().fieldNames())
        .toIterable()
        .contains("exact", "reference", "slowest", "timeLimit");
    JsonNode wrong = run.json().get("wrong");
    assertThat(wrong.findValuesAsText("verdict"))
        .containsExactly("wrong-answer", "wrong-answer", "accepted");
    assertThat(
            Integer.parseInt(
                    Files.readString(set.resolve(wrong.at("/0/test").asText() + ".in")).strip())
                % 16)
        .isEqualTo(13);
    assertThat(
            Integer.parseInt(
                Files.readString(set.resolve(wrong.at("/1/test").asText() + ".in")).strip()))
        .isBetween(1_000_000, 40_000_000);
    assertThat(Run.of("golden", "check", set.toString(), "--reference", right).exit()).isZero();
  }

  @Test
  void ownFilesAndRangesBeyondTheModelAreAnswered() throws IOException {
    Path own = Files.createDirectory(folder.resolve("own"));
    Files.writeString(own.resolve("a.in"), "7\n");
    Files.writeString(own.resolve("b.in"), "123456789\n");
    String rough = program("rough", "printf \"%.9f\\n\", $1 / 2 * 1.0000005");
    assertThat(write("--from", own.toString(), "--reference", rough).err())
        .contains("near the tolerance");
    assertThat(manifest().findValuesAsText("source")).containsExactly("exact", "reference");
    assertThat(set.resolve("a.frac")).hasContent("7/2");
    assertThat(write("n=5000..9000", "--force", "--reference", rough).exit()).isZero();
    assertThat(manifest().findValuesAsText("source")).containsOnly("reference");
    assertThat(caseOf("9000")).isEqualTo("001");
    assertThat(write("n=7000", "--reference", rough).exit()).isZero();
    assertThat(manifest().findValuesAsText("source")).containsExactly("reference");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "int[] table = new int[40]; table[n] = 1; # n = 39 of # ArrayIndexOutOfBounds",
        "if (n > 20) p.roll(1 << 30); # n = 20 of # too large"
      })
  void whateverStopsTheModelIsItsEdge(String step, String edge, String cause) throws IOException {
    declare("", step);
    Run run = write();
    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(run.err()).contains(edge, cause);
    assertThat(Run.line("judge " + model + " --stress 30 -- " + program("right", HALF)).exit())
        .isZero();
  }

  @Test
  void fractionsAreComparedAsText() throws IOException {
    declare("@Output(fraction = true)", "");
    assertThat(Run.of("solve", model, "7").answer()).isEqualTo("7/2");
    assertThat(Run.of("solve", model, "7", "--digits", "2").answer()).isEqualTo("3.50");
    String lowest =
        program("lowest", "printf $1 % 2 ? \"%d/2\\n\" : \"%d\\n\", $1 % 2 ? $1 : $1 / 2");
    Run run =
        write(
            "--reference",
            lowest,
            "--wrong",
            program("halves", "print $1 \"/2\""),
            "--wrong",
            program("decimal", HALF));
    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(set.resolve(caseOf("1") + ".ans")).hasContent("1/2");
    assertThat(Run.of("golden", "check", set.toString(), "--reference", lowest).exit()).isZero();
    assertThat(Run.line("certify " + model + " n=1..40 --stream -- " + lowest).out())
        .startsWith("Certified");
  }

  @Test
  void aSuffixFollowsEachFiniteNumber() throws IOException {
    declare(
        "@Output(suffix = \"%\", digits = 1, exact = true, infinity = \"never\")",
        "if (n == 3) { p.reward(1); return left; }");
    String percent =
        program("percent", "if ($1 == 3) print \"never\"; else printf \"%.1f%%\\n\", $1 / 2");
    Run run =
        write("--reference", percent, "--wrong", program("bare", "printf \"%.1f\\n\", $1 / 2"));
    assertThat(run.out()).as(run.err()).contains("malformed-output");
    assertThat(set.resolve(caseOf("1") + ".ans")).hasContent("0.5%");
    assertThat(Run.line("certify " + model + " n=1..9 --stream -- " + percent).out())
        .startsWith("Certified");
    declare("@Output(suffix = \"%\")", "");
    Run.line("golden export " + model + " n=1..9 --as icpc --out " + folder.resolve("heads"))
        .assertRefused("suffix");
  }
}
