package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Inputs;
import dev.trueodds.Programs;
import dev.trueodds.TrueOdds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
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
  @SuppressWarnings("ImmutableEnumChecker") // List.of gives immutable lists.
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
    EXTRA_WORD,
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
      String right = k == 0 ? infinity : numbers.right.get(k - 1);
      String first =
          switch (behaviour) {
            case RIGHT_IN_OTHER_WORDS -> k == 0 ? otherInfinity() : right;
            case FINITE_FOR_INFINITE -> k == 0 ? numbers.miss : right;
            case INFINITE_FOR_FINITE -> k == 2 ? infinity : right;
            case NEAR_MISS -> k == 3 ? numbers.miss : right;
            default -> right;
          };
      int second = k == 0 && behaviour == Behaviour.WRONG_SECOND_NUMBER ? 1 : k;
      return first
          + (separator.isEmpty() ? "" : separator + second + numbers.zeros)
          + (k == 2 && behaviour == Behaviour.EXTRA_WORD ? " steps" : "");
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
            new Format(Numbers.DECIMALS, false, "", "no way out", ", "),
            new Format(Numbers.TWO_PLACES, true, "{}:", "Impossible", "\n"),
            new Format(Numbers.RESIDUES, true, "", "-1", ","))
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

  @ParameterizedTest
  @CsvSource({
    "-1, Infinity, -1, true",
    "-1, -1, -1, true",
    "never, Infinity, -1, true",
    "never, -1, -1, false",
    "never, Infinity, Infinity, false"
  })
  void aFunctionIsHeldToTheSameRule(String infinity, double forZero, double forOne, boolean right)
      throws IOException {
    Format format = new Format(Numbers.DECIMALS, true, "Case #{}: ", infinity, "");
    TrueOdds odds = TrueOdds.problem(write("Wait.java", format.model(Behaviour.RIGHT)));
    double[] answers = {forZero, forOne, 7.0 / 3, 8.0 / 3};
    ToDoubleFunction<Inputs> function = inputs -> answers[(int) inputs.integer("k")];
    assertThat(odds.judge(function).accepted()).isEqualTo(right);
    assertThat(odds.certify(function).certified()).isEqualTo(right);
  }

  @ParameterizedTest
  @CsvSource({
    "DECIMALS, 7/3, 0",
    "DECIMALS, 14/6, 0",
    "DECIMALS, 9/4, 1",
    "DECIMALS, 7/0, 1",
    "TWO_PLACES, 7/3, 0",
    "TWO_PLACES, 233/100, 1",
    "RESIDUES, 7/3, 0",
    "RESIDUES, 8/3, 1"
  })
  void aStoredAnswerMayBeAFractionAndAPrintedOneMayNot(Numbers numbers, String fraction, int exit)
      throws IOException {
    String model =
        write("Wait.java", new Format(numbers, false, "", "-1", "").model(Behaviour.RIGHT));
    String table =
        write("table.csv", "k,answer\n2," + fraction + "\n3," + numbers.right.get(2) + "\n");
    Run stored = Run.of("certify", model, "--answers", table);
    assertThat(stored.exit()).as(stored.toString()).isEqualTo(exit);
    assertThat(stored.out()).doesNotContain("print at least");
    assertThat(Run.of("certify", model, "k=2", "--", Programs.find("echo"), fraction).out())
        .startsWith("FAILED")
        .contains("is not a number");
  }

  /** The absolute tolerance around -1 ends at these texts, which no double tells from the next. */
  @ParameterizedTest
  @CsvSource({
    "-1.000001, 0",
    "-.999999, 0",
    "-1000001e-6, 0",
    "-1.00000100000000000000000000000000000001, 1",
    "-0.99999899999999999999999999999999999999, 1"
  })
  void theShortcutInDoublesAgreesAtTheBoundary(String text, int exit) throws IOException {
    String model =
        write(
            "Wait.java", new Format(Numbers.DECIMALS, false, "", "-1", "").model(Behaviour.RIGHT));
    String echo = Programs.find("echo");
    assertThat(Run.of("certify", model, "k=1", "--", echo, text).exit()).isEqualTo(exit);
    assertThat(Run.of("judge", model, "k=1", "--all", "--", echo, text).exit()).isEqualTo(exit);
  }

  /** The answer is 1/8, which is a tie at two places. */
  @ParameterizedTest
  @CsvSource({
    "0.12, 0",
    "0.13, 0",
    "0.1, 0",
    "0.1250, 0",
    "1.2e-1, 0",
    "1/8, 0",
    "0.11, 1",
    "0.14, 1",
    "0.120, 1",
    "0, 1",
    "1/9, 1"
  })
  void samplesAndAnswerFilesRoundAlike(String text, int exit) throws IOException {
    String model =
        write(
            "Eighth.java",
            """
            import dev.trueodds.model.*;
            @Sample(input = "8", answer = "%s")
            record Eighth(@Range(min = 8, max = 8) int sides) implements Model<Integer> {
              public Integer start(Play play) { return 0; }
              public Integer step(Integer s, Play play) { return play.end(play.roll(sides) == 1); }
            }
            """
                .formatted(text));
    String tests = Files.createDirectory(folder.resolve("tests")).toString();
    write("tests/1.in", "8\n");
    write("tests/1.ans", text + "\n");
    assertThat(Run.of("verify", model).exit()).isEqualTo(exit);
    assertThat(Run.of("golden", "check", tests, "--problem", model).exit()).isEqualTo(exit);
  }

  /** The program writes the first answer of a run in one way, and the later ones in another. */
  @ParameterizedTest
  @CsvSource({"2.66666670, Certified", "2.6666668, depends on the order"})
  void runsOfOneInputAreComparedByTheirNumbers(String later, String report) throws IOException {
    String model =
        write(
            "Wait.java",
            new Format(Numbers.DECIMALS, false, "#{} ", "-1", "").model(Behaviour.RIGHT));
    String script =
        write(
            "wait.sh",
            """
            i=0; last=2.6666667
            while read k; do
              i=$((i + 1))
              if [ $k = 3 ]; then echo "#$i $last"; else echo "#$i 2.3333333"; fi
              last=%s
            done
            """
                .formatted(later));
    assertThat(
            Run.of("certify", model, "k=2..3", "--stream", "--", Programs.find("sh"), script).out())
        .contains(report);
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
