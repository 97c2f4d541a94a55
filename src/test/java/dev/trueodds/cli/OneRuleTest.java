package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every command that judges an output gives the same verdict, in every output format. */
class OneRuleTest {
  /**
   * For k = 0 the game never ends, for 1 it costs 1, and otherwise it lasts a geometric number of
   * steps with the mean (k + 5) / 3. So the answers are Infinity, -1, 7/3 and 8/3. A second number,
   * where there is one, is k.
   */
  private static final String MODEL =
      """
      import dev.trueodds.model.*;
      %s
      record Wait(@Range(min = 0, max = 3) int k) implements Model<Boolean> {
        public Boolean start(Play play) { return true; }
        public Boolean step(Boolean first, Play play) {
          %s
          if (k == 0) return false;
          return k == 1 || play.chance(3, k + 5) ? play.end() : false;
        }
      }
      """;

  private static final String ONE_NUMBER = "play.reward(k == 1 ? -1 : 1);";
  private static final String TWO_NUMBERS =
      "play.reward(\"both\", 0, k == 1 ? -1 : 1); play.reward(\"both\", 1, first ? k : 0);";

  /** How -1, 7/3 and 8/3 are written, a near miss for the last, and what follows a whole number. */
  private enum Numbers {
    DECIMALS("", List.of("-1", "2.3333333", "2.6666667"), "2.6666767", ""),
    TWO_PLACES(", digits = 2, exact = true", List.of("-1.00", "2.33", "2.67"), "2.66", ".00"),
    // 3 * 36 = 101 + 7, and 3 * 70 = 2 * 101 + 8.
    RESIDUES(", modulus = 101", List.of("100", "36", "70"), "71", "");

    final String declaration;
    final List<String> right;
    final String miss;
    final String zeros;

    Numbers(String declaration, List<String> right, String miss, String zeros) {
      this.declaration = declaration;
      this.right = right;
      this.miss = miss;
      this.zeros = zeros;
    }
  }

  private enum Behaviour {
    RIGHT,
    RIGHT_IN_OTHER_WORDS,
    NEAR_MISS,
    FINITE_FOR_INFINITE,
    INFINITE_FOR_FINITE,
    WRONG_SECOND_NUMBER,
    WRONG_LABEL
  }

  /** An empty separator stands for answers of one number. */
  private record Format(
      Numbers numbers, boolean cases, String prefix, String infinity, String separator) {
    boolean allows(Behaviour behaviour) {
      return switch (behaviour) {
        case RIGHT_IN_OTHER_WORDS -> !otherInfinity().equals(infinity);
        case WRONG_SECOND_NUMBER -> !separator.isEmpty();
        case WRONG_LABEL -> !prefix.isEmpty();
        default -> true;
      };
    }

    String otherInfinity() {
      return switch (infinity) {
        case "Infinity" -> "inf";
        case "-1" -> numbers == Numbers.DECIMALS ? "-1.000" : "-1";
        default -> infinity.toUpperCase(Locale.ROOT);
      };
    }

    String answer(Behaviour behaviour, int k) {
      String first =
          k == 0
              ? switch (behaviour) {
                case RIGHT_IN_OTHER_WORDS -> otherInfinity();
                case FINITE_FOR_INFINITE -> numbers.miss;
                default -> infinity;
              }
              : k == 3 && behaviour == Behaviour.NEAR_MISS
                  ? numbers.miss
                  : k == 2 && behaviour == Behaviour.INFINITE_FOR_FINITE
                      ? infinity
                      : numbers.right.get(k - 1);
      int second = k == 0 && behaviour == Behaviour.WRONG_SECOND_NUMBER ? 1 : k;
      return separator.isEmpty() ? first : first + separator + second + numbers.zeros;
    }

    String line(Behaviour behaviour, int k, String caseNumber) {
      return prefix.replace("{}", k == 2 && behaviour == Behaviour.WRONG_LABEL ? "0" : caseNumber)
          + answer(behaviour, k)
          + "\n";
    }

    /** The inputs of each test file. */
    List<List<Integer>> files() {
      return cases
          ? List.of(List.of(3, 0, 2, 1))
          : List.of(List.of(0), List.of(1), List.of(2), List.of(3));
    }

    String input(List<Integer> file) {
      return (cases ? file.size() + "\n" : "")
          + file.stream().map(k -> k + "\n").collect(Collectors.joining());
    }

    String output(Behaviour behaviour, List<Integer> file) {
      return IntStream.range(0, file.size())
          .mapToObj(i -> line(behaviour, file.get(i), Integer.toString(i + 1)))
          .collect(Collectors.joining());
    }

    String model(Behaviour samples) {
      StringBuilder declarations =
          new StringBuilder(
              "@Output(prefix = %s, infinity = %s, separator = %s%s)"
                  .formatted(
                      literal(prefix),
                      literal(infinity),
                      literal(separator.isEmpty() ? " " : separator),
                      numbers.declaration));
      declarations.append(cases ? " @Cases(max = 4)" : "");
      declarations.append(
          separator.isEmpty() ? "" : " @Quantity(value = \"both\", length = \"2\")");
      for (List<Integer> file : files()) {
        declarations.append(
            " @Sample(input = %s, answer = %s)"
                .formatted(literal(input(file)), literal(output(samples, file))));
      }
      return MODEL.formatted(declarations, separator.isEmpty() ? ONE_NUMBER : TWO_NUMBERS);
    }

    String script(Behaviour behaviour) {
      return (cases ? "read count\n" : "")
          + "i=0\nwhile read k; do i=$((i + 1)); case $k in\n"
          + IntStream.range(0, 4)
              .mapToObj(k -> k + ") printf %s \"" + line(behaviour, k, "$i") + "\";;\n")
              .collect(Collectors.joining())
          + "esac; done\n";
    }

    /** A cell has no label, and keeps to its row. */
    String table(Behaviour behaviour) {
      return IntStream.range(0, 4)
          .mapToObj(k -> k + ",\"" + answer(behaviour, k).replace('\n', ' ') + "\"\n")
          .collect(Collectors.joining("", "k,answer\n", ""));
    }

    private static String literal(String text) {
      return '"' + text.replace("\n", "\\n") + '"';
    }
  }

  @TempDir Path folder;

  static Stream<Arguments> outputs() {
    return Stream.of(
            new Format(Numbers.DECIMALS, false, "", "Infinity", ""),
            new Format(Numbers.DECIMALS, false, "", "-1", ""),
            new Format(Numbers.DECIMALS, true, "Case #{}: ", "Never ends", ""),
            new Format(Numbers.DECIMALS, false, "", "no way out", ","),
            new Format(Numbers.TWO_PLACES, true, "{}:", "Impossible", "\n"),
            new Format(Numbers.RESIDUES, true, "", "-1", " "))
        .flatMap(
            format ->
                Stream.of(Behaviour.values())
                    .filter(format::allows)
                    .map(behaviour -> Arguments.of(format, behaviour)));
  }

  @ParameterizedTest
  @MethodSource("outputs")
  void everyModeGivesTheSameVerdict(Format format, Behaviour behaviour) throws IOException {
    String shell = Programs.find("sh");
    String model = write("Wait.java", format.model(behaviour));
    String script = write("wait.sh", format.script(behaviour));
    String tests = Files.createDirectory(folder.resolve("tests")).toString();
    Map<String, Run> runs = new TreeMap<>();
    runs.put("judge", Run.of("judge", model, "--all", "--", shell, script));
    runs.put("judge --stream", Run.of("judge", model, "--all", "--stream", "--", shell, script));
    runs.put("certify", Run.of("certify", model, "--", shell, script));
    runs.put("certify --stream", Run.of("certify", model, "--stream", "--", shell, script));
    if (behaviour != Behaviour.WRONG_LABEL) {
      String table = write("table.csv", format.table(behaviour));
      runs.put("certify --answers", Run.of("certify", model, "--answers", table));
    }
    runs.put("verify", Run.of("verify", model));
    for (List<Integer> file : format.files()) {
      String input = write("tests/" + file.get(0) + ".in", format.input(file));
      String output = write("tests/" + file.get(0) + ".ans", format.output(behaviour, file));
      String right = format.output(Behaviour.RIGHT, file);
      if (behaviour == Behaviour.RIGHT || !right.equals(format.output(behaviour, file))) {
        String answer = write("right.txt", right);
        Run exact = Run.of("check", "--problem", model, input, output, answer);
        runs.put(
            "check --problem, " + input, withExit(exact, exact.exit() == 2 ? 1 : exact.exit()));
        runs.put(
            "check, " + input, validate(format, input, answer, format.output(behaviour, file)));
      }
    }
    runs.put("golden check", Run.of("golden", "check", tests, "--problem", model));
    runs.put(
        "golden check --tolerance",
        Run.of("golden", "check", tests, "--problem", model, "--tolerance", "1e-6"));

    int verdict = behaviour.name().startsWith("RIGHT") ? 0 : 1;
    assertThat(runs.keySet()).anyMatch(mode -> mode.startsWith("check"));
    assertThat(runs).allSatisfy((mode, run) -> assertThat(run.exit()).as(mode).isEqualTo(verdict));
  }

  /** As an ICPC validator with no model, which has only the answer file to go by. */
  private Run validate(Format format, String input, String answer, String output) {
    List<String> line =
        new ArrayList<>(List.of("check", "--protocol", "icpc", input, answer, folder.toString()));
    if (format.numbers == Numbers.DECIMALS) {
      line.addAll(List.of("float_tolerance", "1e-6"));
    }
    Run run = Run.withInput(output, line.toArray(String[]::new));
    return withExit(run, run.exit() - 42);
  }

  private static Run withExit(Run run, int exit) {
    return new Run(exit, run.out(), run.err());
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
