package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Published problems in their own formats, from the sample to an exported package. */
class ContestProblemsTest {
  private static final String MORE = "src/test/resources/contest/";
  @TempDir Path folder;

  private static String model(String name) {
    return (Files.exists(Path.of(MORE + name + ".java")) ? MORE : "examples/") + name + ".java";
  }

  private static String file(String lines) {
    return lines.replace(" / ", "\n") + "\n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Cards     | 2 / 2 1 / 3 2 | Case #1: 3.0000000 / Case #2: 2.5000000
      Fish      | 2 / 0 0.5 / 0.5 0 | 0.500000 0.500000
      Roulettes | 3 14 / 100 2 5 9 / 50 4 1 2 4 8 / 70 5 2 4 2 8 8 | 215.913355350494
      Fork      | 4 6 / 1 4 / 2 3 / 1 3 / 1 2 / 3 4 / 2 4 | 1.5000000000
      Spines    | 3 1 2 | 124780545
      Spines    | 2022 12 25 | 741532295
      PinkSlips | 2 / 0.2 0.2 0.6 0.2 / 0.4 0.2 0.4 0.8 | 1.532000000000 / 1.860000000000
      Vampires  | 1 1 3 1 / 1 2 1 1 / 8 5 3 1 / 7 5 2 4 / 0 0 0 0 | 50.0 / 3.2 / 61.5 / 20.0
      Paw       | 5 / ><.<< | 3
      Coins     | 3 / 0.30 0.60 0.80 | 0.612000000000
      Shoppers  | 3 2 / 0.10 / 0.20 / 0.30 / 0 0 | Case 1: / 0.413043 / 0.739130 / 0.847826
      """)
  void givesThePublishedSample(String name, String input, String output) {
    assertThat(Run.withInput(file(input), "solve", model(name)).out()).isEqualTo(file(output));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Cards     | 2 / 2 1 / 3 4 | case 2
      Cards     | 3 / 2 1 / 3 2 | case 3
      Roulettes | 2 9 / 1 1 5 / 1 2 5 10 | line 3
      Paw       | 5 / ><x<< | squares
      Fish      | 2 / 0 0.5 / 0.4 0 | a[i][j] + a[j][i] = 1
      """)
  void namesThePlaceOfAMistake(String name, String input, String place) {
    Run.withInput(file(input), "solve", model(name)).assertRefused(place);
  }

  @Test
  void anotherWayToWriteNumbersKeepsTheLayout() {
    assertThat(Run.withInput("2 2 1 3 2", "solve", model("Cards"), "--fraction").out())
        .isEqualTo("Case #1: 3\nCase #2: 5/2\n");
    assertThat(
            Run.withInput("2 0 0.25 0.75 0", "solve", model("Fish"), "--format", "json")
                .json()
                .findValuesAsText("exact"))
        .containsExactly("1/4", "3/4");
  }

  @ParameterizedTest
  @CsvSource({"Cards,c=1..12", "Spines,n=2..40", "Fish,n=1..7"})
  void anExportAcceptsARightSolutionAndShrinksAWrongOne(String name, String setting)
      throws Exception {
    Path out = folder.resolve("problem");
    Run.of(
            "golden",
            "export",
            model(name),
            setting,
            "--count",
            "12",
            "--as",
            "icpc-legacy",
            "--out",
            out.toString())
        .answer();
    String source = MORE + name + ".cpp";
    String right = folder.resolve("right").toString();
    String wrong = folder.resolve("wrong").toString();
    assertThat(Programs.exitCode("", Programs.find("g++"), "-o", right, source)).isZero();
    assertThat(Programs.exitCode("", Programs.find("g++"), "-DWRONG", "-o", wrong, source))
        .isZero();
    String tests = out.resolve("data").toString();
    assertThat(Run.of("judge", model(name), "--tests", tests, "--", right).answer())
        .startsWith("accepted");
    Run rejected = Run.of("judge", model(name), "--tests", tests, "--format", "json", "--", wrong);
    assertThat(rejected.json().get("verdict").asText()).isEqualTo("wrong-answer");
    assertThat(rejected.json().at("/counterexample/input").asText().split("\\s+"))
        .hasSizeBetween(3, 10);
    try (Stream<Path> files = Files.list(out.resolve("data/secret"))) {
      for (Path input : files.filter(path -> path.toString().endsWith(".in")).toList()) {
        String validator = out.resolve("input_validators/validate.py").toString();
        assertThat(Programs.exitCode(Files.readString(input), Programs.find("python3"), validator))
            .isEqualTo(42);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"Cards,c=1..12", "Spines,n=2..40", "Fish,n=1..7", "Vampires,d=1..3"})
  void theContestToolsTakeAnExport(String name, String setting) throws Exception {
    String verify = Programs.find("verifyproblem");
    Programs.find("bt");
    Programs.find("pypy3");
    for (String layout : List.of("icpc-legacy", "icpc")) {
      String out = folder.resolve(layout.replace("-", "")).toString();
      Run.of(
              "golden",
              "export",
              model(name),
              setting,
              "--count",
              "4",
              "--as",
              layout,
              "--out",
              out,
              "--solution",
              MORE + name + ".cpp")
          .answer();
      if (layout.equals("icpc")) {
        Programs.assertBapcToolsAgree(out);
      } else {
        assertThat(
                Programs.exitCode(
                    "", verify, out, "-p", "config", "data", "validators", "submissions"))
            .isZero();
      }
    }
  }
}
