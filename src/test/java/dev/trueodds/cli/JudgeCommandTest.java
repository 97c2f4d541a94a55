package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

@DisabledOnOs(OS.WINDOWS)
class JudgeCommandTest {
  /** Leaves the answer to hey-kakao in x. */
  private static final String KAKAO =
      "{ x = $1; s = 1; for (p = $2 / 100; p < 1; p *= 1 + $3 / 100) { s *= 1 - p; x += $1 * s } ";

  private static final String PRINT = "printf \"%.12f\\n\", x";

  /** Its answer is 13/8. */
  private static final String ONE_CASE = "hey-kakao a=1 d=50 k=50 --all";

  @TempDir Path folder;

  private static Run judge(String options, String... command) {
    List<String> words =
        new ArrayList<>(
            List.of(("judge --time-limit 60 " + options + " -- env LC_ALL=C").split(" ")));
    words.addAll(List.of(command));
    return Run.of(words.toArray(new String[0]));
  }

  private static Run awk(String options, String ending) {
    return judge("hey-kakao " + options, "awk", KAKAO + ending + " }");
  }

  @Test
  void acceptsARightProgram() {
    Run run = awk("--stress 10 --format json", PRINT);
    JsonNode report = run.json();
    assertThat(run.exit()).isZero();
    assertThat(report.get("verdict").textValue()).isEqualTo("accepted");
    assertThat(report.get("cases").intValue()).isBetween(40, 110);
    assertThat(Double.parseDouble(report.at("/worst/error").textValue())).isLessThan(1e-11);
    assertThat(report.get("counterexample").isNull()).isTrue();
  }

  /** The boundary is 1.625 * (1 + 1e-6). */
  @Test
  void isExactAtTheBoundaryAndWarnsNearIt() {
    assertThat(judge(ONE_CASE, "echo", "1.625001625").answer())
        .contains("1.00000e-6 on 1 50 50", "warning");
    assertThat(judge(ONE_CASE, "echo", "1.6250008").answer()).doesNotContain("warning");
    assertThat(judge(ONE_CASE, "echo", "1.62500162500000000000000001").out())
        .startsWith("wrong-answer");
    assertThat(judge(ONE_CASE, "echo", "1e999999999999").out()).startsWith("wrong-answer");
  }

  @Test
  void shrinksSavesAndReproduces() throws Exception {
    String wrong = "if ($1 >= 37 && $2 >= 23 && $3 >= 58) x *= 2; " + PRINT;
    Run run = awk("--format json --save " + folder, wrong);
    JsonNode found = run.json().get("counterexample");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(found.get("input").textValue()).isEqualTo("37 23 58");
    assertThat(found.get("cause").isNull()).isTrue();
    assertThat(
            new ProcessBuilder("sh", "-c", found.get("reproduce").textValue())
                .start()
                .getInputStream())
        .asString(UTF_8)
        .isEqualTo(found.get("output").textValue() + "\n");
    assertThat(folder.resolve("counterexample.in")).hasContent("37 23 58");

    assertThat(awk("--tests " + folder, PRINT).answer()).startsWith("accepted: 1 case ");
    assertThat(awk("--tests " + folder + " --save " + folder, wrong).exit()).isEqualTo(1);
    assertThat(Launch.contents(folder)).hasSize(6).containsKey("counterexample-2.actual");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          print x                               | wrong-answer     | too few digits
          printf "%.2f", x                      | wrong-answer     | too few digits
          printf "%.0f", x                      | wrong-answer     | too few digits
          printf "%.9f", 1 - x                  | wrong-answer     | 1 - p
          system("echo 0.$$")                   | wrong-answer     | a different answer on each run
          print "1,625"                         | malformed-output | decimal comma
          print "1,229.17"                      | malformed-output | thousands separator
          x = 0                                 | malformed-output | no output
          print "Answer:", x                    | malformed-output | extra text
          print "-nan"                          | malformed-output | not a finite number
          print "13/8"                          | malformed-output | a fraction
          """)
  void namesALikelyCause(String ending, String verdict, String cause) {
    JsonNode report = awk("d=10..12 k=50 a=1..9 --all --format json", ending).json();
    assertThat(report.get("verdict").textValue()).isEqualTo(verdict);
    assertThat(report.at("/counterexample/cause").textValue()).contains(cause);
  }

  @ParameterizedTest
  @CsvSource({"0", "1", "0.5"})
  void doesNotTakeAConstantForTooFewDigits(String constant) {
    assertThat(judge("orange-juice", "echo", constant).out())
        .startsWith("wrong-answer")
        .doesNotContain("likely cause");
  }

  @Test
  void ignoresTheAnswerFilesOfAFolder() throws IOException {
    Files.writeString(folder.resolve("a.in"), "\uFEFF1 50 50\r\n");
    Files.writeString(folder.resolve("a.ans"), "7\n");
    assertThat(judge("hey-kakao --tests " + folder, "echo", "1.625").exit()).isZero();
    assertThat(judge("hey-kakao --tests " + folder, "echo", "7").exit()).isEqualTo(1);
    Files.writeString(folder.resolve("b.in"), "1 50\n");
    judge("hey-kakao --tests " + folder, "true").assertRefused("b.in", "k is missing");
  }

  /** The published answer is 60.081379409125, so 60.0814 is 3.42717e-7 off, rounded up. */
  @Test
  void reportsTheErrorAgainstAVeryLongFraction() {
    assertThat(judge("hey-kakao a=1 d=1 k=1 --all", "echo", "60.0814").answer())
        .contains("worst error 3.42717e-7 on 1 1 1");
  }

  @Test
  void runsEveryInputOfARangeOnce() {
    assertThat(awk("a=1..2 d=50..52 k=7,9 --all --stress 50", PRINT).answer())
        .startsWith("accepted: 12 cases");
  }

  @Test
  void refusesBadUsage() {
    judge("hey-kakao --all", "true").assertRefused("--all");
    judge("hey-kakao --stress -1", "true").assertRefused("--stress");
    judge("hey-kakao --tests " + folder, "true").assertRefused("no .in files");
    Run.line("judge hey-kakao --time-limit 0 -- true").assertRefused("--time-limit");
    Run.line("judge hey-kakao").assertRefused("after --");
    Run.line("judge hey-kakao -- " + folder.resolve("absent")).assertRefused("cannot start");
  }

  @Test
  void aProgramsOutputStaysTextInEveryFormat() throws Exception {
    String[] noisy = {"printf", "=1+1,\"</failure>]]>&\\033[2J\\000\\n%5000s", "x"};
    String escaped = "=1+1,\"</failure>]]>&\\u001b[2J\\u0000\\n";
    Path xml = folder.resolve("reports/judge.xml");

    assertThat(judge(ONE_CASE + " --junit " + xml, noisy).out())
        .contains(escaped)
        .doesNotContain("\033")
        .hasSizeLessThan(1000);
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getDocumentElement();
    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent()).contains(escaped);

    assertThat(
            judge(ONE_CASE + " --format json", noisy)
                .json()
                .at("/counterexample/output")
                .textValue())
        .startsWith(escaped)
        .hasSizeLessThan(210);

    List<CSVRecord> rows =
        CSVFormat.RFC4180
            .parse(new StringReader(judge(ONE_CASE + " --format csv", noisy).out()))
            .getRecords();
    assertThat(rows).hasSize(2);
    assertThat(rows.get(1).get(rows.get(0).toList().indexOf("counterexample.output")))
        .startsWith("'" + escaped);
  }

  @Test
  void eachFailedTestHasItsOwnCaseAndATime() throws Exception {
    Path xml = folder.resolve("judge.xml");
    Run run = awk("a=1..3 d=50 k=50 --all --keep-going --junit " + xml, "print 70 + $1");
    assertThat(run.exit()).isEqualTo(1);
    NodeList cases =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getElementsByTagName("testcase");
    assertThat(cases.getLength()).isEqualTo(3);
    for (int a = 1; a <= 3; a++) {
      Element test = (Element) cases.item(a - 1);
      assertThat(test.getAttribute("time")).matches("\\d+\\.\\d{3}");
      assertThat(test.getTextContent())
          .containsPattern("input +" + a + " 50 50")
          .containsPattern("output +7" + a)
          .containsOnlyOnce("expected");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name="input.txt"; echo 1,625                  | 60  | comma
          name="input.txt"; echo 1.6                    | 60  | too few digits
          name="input.txt"; echo broken >&2; exit 3     | 60  | null
          name="input.txt"; sleep 60                    | 0.2 | null
          true # try it with < input.txt                | 60  | no output
          cat "input.txt"                               | 60  | looks for a file
          if [ -f "input.txt" ]; then echo 1.625; fi    | 60  | may be reading input.txt
          """)
  void blamesAFileOnlyWhereTheRunsBearItOut(String script, String seconds, String cause)
      throws Exception {
    Path program =
        Files.writeString(folder.resolve("solution.sh"), "export LC_ALL=C; " + script + "\n");
    String found =
        Run.line(
                "judge "
                    + ONE_CASE
                    + " --format json --time-limit "
                    + seconds
                    + " -- sh "
                    + program)
            .json()
            .at("/counterexample/cause")
            .asText();
    assertThat(found).contains(cause);
    assertThat(found.contains("input.txt")).isEqualTo(cause.contains("input.txt"));
  }

  @Test
  void writesATestForEachCase() throws Exception {
    Path xml = folder.resolve("judge.xml");
    awk("a=1..4 d=50 k=50 --all --junit " + xml, PRINT).answer();
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getDocumentElement();
    assertThat(suite.getElementsByTagName("testcase").getLength()).isEqualTo(4);
    assertThat(suite.getAttribute("failures")).isEqualTo("0");
  }
}
