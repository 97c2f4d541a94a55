package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class CheckCommandTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** The input is one of hey-kakao's, with the answer 13/8. */
  private Run testlib(String answer, String output, String rest) throws IOException {
    return Run.line(
        "check "
            + file("in", "1 50 50\n")
            + " "
            + file("out", output)
            + " "
            + file("ans", answer)
            + " "
            + rest);
  }

  private Run icpc(String answer, String output, String flags) throws IOException {
    String line =
        "check --protocol icpc "
            + file("in", "1 50 50\n")
            + " "
            + file("ans", answer)
            + " "
            + folder
            + "/ "
            + flags;
    return Run.withInput(output, line.split(" "));
  }

  private void assertVerdict(String answer, String output, int testlibExit) throws IOException {
    assertThat(testlib(answer, output, "").exit()).isEqualTo(testlibExit);
    assertThat(icpc(answer, output, "float_tolerance 1e-6").exit())
        .isEqualTo(List.of(42, 43, 43, 3).get(testlibExit));
  }

  /** 0 is accepted, 1 wrong, 2 malformed, and 3 the answer's fault. A tilde is a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.5            | 0.500001             | 0
          0.5            | 0.499999             | 0
          0.5            | 5.0E-1               | 0
          0.5            | +.5                  | 0
          0.5            | ~~0.5~               | 0
          0.5            | 0.5000010000000005   | 1
          0.5            | 0.4999989999999999   | 1
          0.1            | 0.100001             | 0
          1              | 1.                   | 0
          1000           | 999.999              | 0
          1000           | 1000.0010000005      | 1
          -1000          | -1000.001            | 0
          -1000          | 1000                 | 1
          0.000000002084 | 0                    | 0
          0.000000002084 | -0.0000009           | 0
          1.625          | 1625E-3              | 0
          1.625          | 01.625               | 0
          1.625          | nan                  | 2
          1.625          | inf                  | 2
          1.625          | 1,625                | 2
          1.625          | 0x1.ap0              | 2
          1.625          | 1.625e               | 2
          1.625          | 1.625d               | 2
          1.625          | 1.62_5               | 2
          1.625          | 13/8                 | 2
          1.625          | .                    | 2
          1.625          | 1.625 ok             | 2
          1.625          | ''                   | 2
          1 2~3          | 1~2.000002 3         | 0
          1 2 3          | 1 2 3.00001          | 1
          inf            | 1                    | 1
          Case #1: 0.25  | Case #1: 0.2500001   | 0
          Case #1: 0.25  | Case #2: 0.25        | 1
          1 2 3          | 1 2                  | 2
          1 2 3          | 1 2 3 4              | 2
          1.625          | 1e999                | 1
          0              | 1e-9999              | 0
          0              | 0e99999999999999999999  | 0
          0              | 1e99999999999999999999  | 1
          0.000001       | 1e-99999999999999999999  | 0
          0.000001       | -1e-99999999999999999999 | 1
          1e99999999999  | 1.000001e99999999999    | 0
          1e99999999999  | 1.0000011e99999999999   | 1
          """)
  void givesTheSameVerdictInBothProtocols(String answer, String output, int exit)
      throws IOException {
    assertVerdict(answer.replace('~', '\n'), output.replace('~', '\n'), exit);
  }

  @Test
  void readsToTheLastDigitOfALongNumber() throws IOException {
    String boundary = "0.500001" + "0".repeat(50_000);
    assertVerdict("0.5", boundary, 0);
    assertVerdict("0.5", boundary + "1", 1);
    assertThat(testlib("0.5", boundary + "1", "").err()).hasSizeLessThan(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1e6", "-1e-6", "tiny"})
  void refusesAToleranceWithoutBlamingTheContestant(String tolerance) throws IOException {
    for (Run run :
        List.of(
            testlib("1", "1", "--tolerance=" + tolerance),
            icpc("1", "1", "--tolerance=" + tolerance))) {
      assertThat(run.exit()).isEqualTo(3);
      assertThat(run.err()).hasLineCount(1).contains(tolerance);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1000,1000.0005,float_absolute_tolerance 1e-6,43",
    "1000,1000.0005,float_relative_tolerance 1e-6,42",
    "0.001,0.0010005,float_relative_tolerance 1e-6,43",
    "0.001,0.0010005,float_relative_tolerance 1e-6 float_absolute_tolerance 1e-6,42",
    "0.5,0.50,'',43",
    "0.5,0.50,--tolerance 1e-6,42",
    "Yes,yes,'',42",
    "Yes,yes,case_sensitive,43",
    "1 2,1  2,'',42",
    "1 2,1  2,space_change_sensitive,43",
    "1,1,float_tolerance 1e-6 float_absolute_tolerance 1e-6,3",
    "1,1,float_tolerance,3",
    "1,1,float_tolerence 1e-6,3"
  })
  void followsTheValidatorsFlags(String answer, String output, String flags, int exit)
      throws IOException {
    assertThat(icpc(answer, output, flags).exit()).isEqualTo(exit);
  }

  @Test
  void showsTheAnswerToTheJuryAlone() throws IOException {
    icpc("1.625", "2", "float_tolerance 1e-6");
    assertThat(folder.resolve("judgemessage.txt")).content(UTF_8).contains("1.625");
    assertThat(folder.resolve("teammessage.txt")).hasContent("Wrong answer.");
  }

  @Test
  void writesTestlibsReport() throws Exception {
    Path report = folder.resolve("report");
    assertThat(testlib("1", "<a>&\033", report + " -appes --testset tests --group 1").exit())
        .isEqualTo(2);
    Element result =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertThat(result.getAttribute("outcome")).isEqualTo("presentation-error");
    assertThat(result.getTextContent()).contains("<a>&\\u001b");
  }

  @Test
  void comparesWithTheExactAnswerWhenGivenTheProblem() throws IOException {
    assertThat(testlib("7", "1.625001625", "--problem hey-kakao").exit()).isZero();
    assertThat(testlib("7", "1.6250016251", "--problem hey-kakao").exit()).isEqualTo(1);
    assertThat(icpc("7", "1.625", "--problem hey-kakao").exit()).isEqualTo(42);
    assertThat(testlib("7", "1.625", "--problem dice-gamble").exit()).isEqualTo(3);
  }

  @Test
  void blamesWhoeverOwnsAMissingFile() throws IOException {
    String present = file("one", "1").toString();
    String absent = folder.resolve("absent").toString();
    assertThat(Run.of("check", present, absent, present).exit()).isEqualTo(2);
    assertThat(Run.of("check", present, present, absent).exit()).isEqualTo(3);
    assertThat(Run.of("check", present, present).exit()).isEqualTo(3);
  }

  /** With -F 1, numdiff measures relative error against its first file. */
  @ParameterizedTest
  @ValueSource(
      strings = {"0", "0.000000002084", "0.5", "1", "1.625", "-3.25", "15931.135148102527"})
  void agreesWithNumdiffOnEachSideOfTheBoundary(String answer) throws Exception {
    Path numdiff = Path.of(Programs.find("numdiff"));
    BigDecimal exact = new BigDecimal(answer);
    for (String error : List.of("0.999999e-6", "-0.999999e-6", "1.000001e-6", "-1.000001e-6")) {
      String output =
          exact
              .add(exact.abs().max(BigDecimal.ONE).multiply(new BigDecimal(error)))
              .toPlainString();
      int ours = testlib(answer + "\n", output + "\n", "").exit();
      int theirs =
          new ProcessBuilder(
                  numdiff.toString(), "-q", "-a", "1e-6", "-r", "1e-6", "-F", "1", "ans", "out")
              .directory(folder.toFile())
              .start()
              .waitFor();
      assertThat(ours).as(output).isEqualTo(theirs).isEqualTo(error.contains("0.999") ? 0 : 1);
    }
  }

  /** Where testlib and the ICPC default validator differ, each protocol follows its own. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nan|nan|3|42",
        "1 nan|2|3|43",
        "''|''|3|42",
        "''|0|3|43",
        "0.5|\uFEFF0.5|0|43",
        "ok 1|OK 1|1|42",
        "ok|o\u212A|1|43",
        "'1'|'1 \u001A'|2|43"
      })
  void theProtocolsDifferOnlyAsTheirToolsDo(
      String answer, String output, int testlibExit, int icpcExit) throws IOException {
    assertThat(testlib(answer, output, "").exit()).isEqualTo(testlibExit);
    assertThat(icpc(answer, output, "float_tolerance 1e-6").exit()).isEqualTo(icpcExit);
  }

  @Test
  void validatorFlagsMeanWhatTheDefaultValidatorTakesThemFor() throws IOException {
    assertThat(icpc("5", "6", "float_absolute_tolerance 1").exit()).isEqualTo(42);
    assertThat(icpc("5", "6.01", "float_absolute_tolerance 1").exit()).isEqualTo(43);
    assertThat(icpc("5", "5", "float_tolerance -1").exit()).isEqualTo(3);
    assertThat(icpc("5\n", "5\r\n", "space_change_sensitive").exit()).isEqualTo(43);
  }

  @Test
  void residuesMustBeEqual() throws IOException {
    assertThat(testlib("499122177", "499122178", "--mod 998244353").exit()).isOne();
    assertThat(testlib("499122177", "499122178", "").err())
        .startsWith("ok ")
        .contains("warning", "--mod");
    // 13/8 is 6 modulo 7.
    assertThat(testlib("0", "6", "--problem hey-kakao --mod 7").exit()).isZero();
  }

  @Test
  void aMissingAnswerIsReportedAsTheJudgesFault() throws IOException {
    Path report = folder.resolve("report");
    assertThat(Run.line("check in " + file("out", "1") + " missing " + report + " -appes").exit())
        .isEqualTo(3);
    assertThat(report).content().contains("outcome=\"fail\"");
  }
}
