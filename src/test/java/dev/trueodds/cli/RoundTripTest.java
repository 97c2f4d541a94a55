package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.support.FormulaGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** We read all the tables that we write. */
class RoundTripTest {
  @TempDir Path folder;

  private String model(String annotations, String inputs, String step) throws IOException {
    return Files.writeString(
            folder.resolve("M.java"),
            """
            import dev.trueodds.model.*;
            import java.util.List;
            %s record M(%s) implements Model<Integer> {
              public Integer start(Play play) { return 0; }
              public Integer step(Integer state, Play play) { %s }
            }"""
                .formatted(annotations, inputs, step))
        .toString();
  }

  private static Run piped(String input, String line) {
    return Run.withInput(input, line.split(" "));
  }

  /** The table gives the same inputs as JSON names, and its answers are certified. */
  private static void assertReadBack(String table, String problem, String json, int rows) {
    assertThat(
            piped(table, "solve " + problem + " --batch --format json").json().findValues("input"))
        .as(table)
        .hasSize(rows)
        .isEqualTo(new Run(0, json, "").json().findValues("input"));
    assertThat(piped(table, "certify " + problem + " --answers -").answer())
        .as(table)
        .contains("Certified", "all " + rows + " rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "|return play.end(play.chance(1, 3) ? -n : 0);",
        "@Output(prefix = \"Case #{}: \")|return play.end(play.chance(1, 3) ? n : 0);",
        "@Output(modulus = 101)|return play.end(play.chance(1, 3) ? n : 0);",
        "@Output(digits = 2, exact = true)|return play.end(play.chance(1, 3) ? n : 0);",
        "@Output(infinity = \"no way\")|play.reward(1); return play.chance(n - 1, 3) ? play.end() : 0;",
        "@Output(infinity = \"-1\")|play.reward(1); return play.chance(n - 1, 3) ? play.end() : 0;",
        "@Quantity(value = \"q\", length = \"2\")|play.reward(\"q\", play.roll(3) / 2, -n); return play.end();",
        "@Output(separator = \",\") @Quantity(value = \"q\", length = \"2\")|play.reward(\"q\", play.roll(3) / 2, -n); return play.end();"
      })
  void everyOutputFormatIsReadBack(String annotations, String step) throws IOException {
    String problem =
        model(annotations == null ? "" : annotations, "@Range(min = 1, max = 3) int n", step);
    String solve = "solve " + problem + " n=1..3 --format ";
    String json = Run.line(solve + "json").answer();
    assertReadBack(json, problem, json, 3);
    assertReadBack(Run.line(solve + "text").answer(), problem, json, 3);
    assertReadBack(Run.line(solve + "csv").answer(), problem, json, 3);
    if (annotations == null || !annotations.contains("modulus")) {
      String fractions = Run.line(solve + "csv --fraction").answer();
      assertThat(piped(fractions, "certify " + problem + " --answers -").answer())
          .contains("3 rows");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void aFirstAnswerOfNoNumbersIsReadBack(String format) throws IOException {
    String problem =
        model(
            "@Quantity(value = \"q\", length = \"n - 1\")",
            "@Range(min = 1, max = 3) int n",
            "if (n > 1) play.reward(\"q\", 0, n); return play.end();");
    String solve = "solve " + problem + " n=1..3 --format ";
    assertReadBack(
        Run.line(solve + format).answer(), problem, Run.line(solve + "json").answer(), 3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "csv", "json"})
  void everyViewOfATableIsReadBack(String format) {
    String solve = "solve hey-kakao a=1,2 d=30 k=50 --format ";
    String json = Run.line(solve + "json").answer();
    for (String view : List.of("", " --fraction", " --fast", " --bounds")) {
      assertReadBack(Run.line(solve + format + view).answer(), "hey-kakao", json, 2);
    }
    String residues = Run.line(solve + format + " --mod 101").answer();
    assertThat(piped(residues, "certify hey-kakao --mod 101 --answers -").answer())
        .contains("exactly right on all 2 rows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void stringsThatLookLikeMarkupAreReadBack(String format) throws IOException {
    String problem =
        model(
            "",
            "int n, @Length(\"n\") @Letters(\"+=@'#[],\\\"a-\") String s, int answer",
            "return play.end(s.hashCode());");
    String lines = "2 +a 1\n3 '+a 1\n3 ''= 1\n2 'a 1\n2 [] 1\n3 \"a\" 1\n3 #,- 1\n0 1\n";
    String solve = "solve " + problem + " --batch --format ";
    assertReadBack(
        piped(lines, solve + format).answer(), problem, piped(lines, solve + "json").answer(), 8);
  }

  @Test
  void theGuardAgainstFormulasIsReversible() {
    for (String cell : List.of("=1", "'=1", "''@", "'a", "-1/2", "'-1", "-", "'", "")) {
      assertThat(FormulaGuard.remove(FormulaGuard.add(cell))).isEqualTo(cell);
      assertThat(FormulaGuard.add(cell)).doesNotStartWith("=");
    }
  }

  @Test
  void theFailuresFailAgain() throws IOException {
    String problem = model("", "int output, int error", "return play.end(output + error);");
    Path failures = folder.resolve("failures.csv");
    String table = "output,error,answer\n1,1,2\n1,2,4\n2,2,\n2,3,=5\n";
    assertThat(piped(table, "certify " + problem + " --answers - --failures " + failures).out())
        .contains("3 of 4 rows");
    Path again = folder.resolve("again.csv");
    assertThat(
            Run.line("certify " + problem + " --answers " + failures + " --failures " + again)
                .out())
        .contains("3 of 3 rows");
    assertThat(again).hasSameTextualContentAs(failures);
    assertThat(Run.line("solve " + problem + " --fraction --batch " + failures).answer())
        .isEqualTo("3\n4\n5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void theAnswersToSeveralPropertiesAreNotHeldToOne(String format) {
    String problem = "examples/dice-gamble.prism --properties examples/dice-gamble.props";
    String table = Run.line("solve " + problem + " n=3 --format " + format).answer();
    Run run = piped(table, "certify " + problem + " --answers -");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("one quantity at a time");
  }
}
