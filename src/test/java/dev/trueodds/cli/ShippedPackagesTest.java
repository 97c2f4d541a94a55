package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** From a model at its real limits to a package in which BAPCtools judges four programs. */
class ShippedPackagesTest {
  private static final String OWN = "src/test/resources/setter/";

  @TempDir Path folder;

  /** A wrong program is a file, or the solution with one piece of text replaced. */
  static Stream<Arguments> problems() {
    List<String> edits = List.of("BRUTE = false>BRUTE = true", "Number = long long>Number = int");
    return Stream.of(
        Arguments.of(
            "examples/Tolls.java",
            "examples/tolls.cpp",
            List.of(
                "examples/tolls_brute.cpp",
                "long long n, k>int n, k",
                "n * (n + 1) / 2>float(n) * (n + 1) / 2")),
        Arguments.of(
            OWN + "Stroll.java",
            OWN + "stroll.cpp",
            List.of(edits.get(0), edits.get(1), "Number = long long>Number = float")),
        Arguments.of(
            OWN + "Raffle.java",
            OWN + "raffle.cpp",
            List.of(edits.get(0), edits.get(1), "Real = double>Real = float")));
  }

  private String compiled(String name, String source) throws Exception {
    String file = Files.writeString(folder.resolve(name + ".cpp"), source).toString();
    String program = folder.resolve(name).toString();
    assertThat(Programs.exitCode("", Programs.find("g++"), "-O2", "-o", program, file)).isZero();
    return program;
  }

  @ParameterizedTest
  @MethodSource("problems")
  void theToolAcceptsTheSolutionAndRejectsTheOthers(
      String model, String solution, List<String> wrong) throws Exception {
    Programs.find("bt");
    String source = Files.readString(Path.of(solution));
    String right = compiled("right", source);
    String set = folder.resolve("set").toString();
    String out = folder.resolve("shipped").toString();
    List<String> write =
        new ArrayList<>(
            List.of(
                "golden",
                "write",
                model,
                "--max-states",
                "600",
                "--count",
                "6",
                "--out",
                set,
                "--format",
                "json",
                "--reference",
                right));
    List<String> export =
        new ArrayList<>(
            List.of(
                "golden",
                "export",
                model,
                "--from",
                set,
                "--as",
                "icpc",
                "--out",
                out,
                "--time-limit",
                "2",
                "--solution",
                right + ".cpp"));
    for (int i = 0; i < wrong.size(); i++) {
      String[] edit = wrong.get(i).split(">", -1);
      String program =
          compiled(
              "wrong" + i,
              edit.length == 1
                  ? Files.readString(Path.of(edit[0]))
                  : source.replace(edit[0], edit[1]));
      write.addAll(List.of("--wrong", program));
      export.addAll(List.of("--wrong-solution", program + ".cpp"));
    }

    Run written = Run.of(write.toArray(String[]::new));
    assertThat(written.exit()).as(written.err() + written.out()).isZero();
    assertThat(written.json().at("/wrong/0/verdict").asText()).isEqualTo("time-limit");
    assertThat(Run.of(export.toArray(String[]::new)).exit()).isZero();

    Programs.assertBapcToolsAgree(out);
    try (Stream<Path> tests = Files.list(Path.of(out, "data/secret"))) {
      Path largest =
          tests
              .filter(file -> file.toString().endsWith(".in"))
              .max(Comparator.comparingLong(file -> file.toFile().length()))
              .orElseThrow();
      assertThat(
              Programs.exitCode(
                  Files.readString(largest),
                  Programs.find("python3"),
                  out + "/input_validators/validate.py"))
          .isEqualTo(42);
    }
  }
}
