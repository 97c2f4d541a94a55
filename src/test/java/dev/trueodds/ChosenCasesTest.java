package dev.trueodds;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the manual promises of the cases that are chosen. */
class ChosenCasesTest {
  private static final String TWO_WIDE =
      "@Range(min = -500, max = 7000) int a, @Range(min = 3, max = 90000) int b";

  @TempDir Path folder;

  private String model(String annotations, String inputs, String members, String answer) {
    return DeclaredModel.write(folder, annotations, inputs, members, answer);
  }

  private Run write(String line) {
    return Run.line("golden write " + line + " --out " + folder.resolve("set"));
  }

  /** The numbers of each input file, in the order of the files. */
  private List<List<Integer>> cases(String line) throws IOException {
    write(line).answer();
    List<List<Integer>> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("set"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".in")).sorted().toList()) {
        cases.add(
            Stream.of(Files.readString(file).strip().split("\\s+")).map(Integer::valueOf).toList());
      }
    }
    return cases;
  }

  @Test
  void theSampleComesFirstAndEachLimitHasItsNeighbour() throws IOException {
    String sample = "@Sample(input = \"1234 4321\", answer = \"5555\")";
    List<List<Integer>> cases = cases(model(sample, TWO_WIDE, "", "a + b"));
    assertThat(cases).hasSizeBetween(30, 100).doesNotHaveDuplicates();
    assertThat(cases.get(0)).containsExactly(1234, 4321);
    assertThat(cases).extracting(each -> each.get(0)).contains(-500, -499, 6999, 7000);
    assertThat(cases).extracting(each -> each.get(1)).contains(3, 4, 89_999, 90_000);
  }

  @Test
  void settingsTakeThePlaceOfTheLimits() throws IOException {
    String sample = "@Sample(input = \"1234 4321\", answer = \"5555\")";
    assertThat(cases(model(sample, TWO_WIDE, "", "a + b") + " a=100..900:10"))
        .extracting(each -> each.get(0))
        .contains(100, 110, 890, 900)
        .allMatch(a -> a >= 100 && a <= 900 && a % 10 == 0);
  }

  @Test
  void everyTwoInputsMeetAtEveryTwoLevels() throws IOException {
    String inputs =
        "@Range(min = 0, max = 4) int a, @Range(min = 0, max = 4) int b, boolean c,"
            + " @Range(min = 0, max = 299) int d, @Range(min = 0, max = 2) int e";
    List<List<Integer>> cases = cases(model("", inputs, "", "2 + a + b + d + e"));
    List<Integer> levels = List.of(5, 5, 2, 3, 3);
    List<Integer> band = List.of(1, 1, 1, 100, 1);
    for (int i = 0; i < levels.size(); i++) {
      for (int j = 0; j < i; j++) {
        List<Integer> pair = List.of(i, j);
        assertThat(
                cases.stream()
                    .map(each -> pair.stream().map(at -> each.get(at) / band.get(at)).toList())
                    .collect(toSet()))
            .as("inputs %s", pair)
            .hasSize(levels.get(i) * levels.get(j));
      }
    }
  }

  @Test
  void theSeedAloneDecides() throws IOException {
    String line = model("", TWO_WIDE, "", "a + b") + " --count 150 --seed ";
    assertThat(cases(line + 5))
        .hasSize(150)
        .doesNotHaveDuplicates()
        .isNotEqualTo(cases(line + 6))
        .isEqualTo(cases(line + 5));
  }

  @Test
  void aSmallDomainIsTakenWholeAndAShortfallIsNamed() throws IOException {
    String model = model("", "@Range(min = 1, max = 7) int n", "", "n");
    assertThat(cases(model))
        .extracting(each -> each.get(0))
        .containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7);
    assertThat(write(model + " --count 8").err()).contains("only 7");
  }

  @Test
  void aListHasEveryNumberAtALimit() throws IOException {
    String inputs =
        "@Range(min = 1, max = 60) int n, @Length(\"n\") @Range(min = 100, max = 90000) List<Integer> xs";
    assertThat(cases(model("", inputs, "", "n")))
        .anyMatch(
            each ->
                each.get(0) == 60
                    && each.contains(90_000)
                    && List.of(100, 90_000).containsAll(each.subList(1, 61)));
  }

  /** Numbers that are drawn one by one would hardly ever meet these conditions. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sorted      | @Length("n") @Range(min = 1, max = 999) List<Integer> xs | xs.equals(xs.stream().sorted().toList())
          permutation | @Length("n") @Range(min = 1, max = 20, atMost = "n") List<Integer> xs | new HashSet<>(xs).size() == n
          symmetric   | @Length(value = "n", inner = "n") @Range(min = 1, max = 999) List<List<Integer>> xs | java.util.stream.IntStream.range(0, n * n).allMatch(i -> xs.get(i / n).get(i % n).equals(xs.get(i % n).get(i / n)))
          chances     | @Length("n") @Range(min = 0, max = 1, step = "0.001") List<BigFraction> xs | xs.stream().reduce(BigFraction.ZERO, BigFraction::add).equals(BigFraction.ONE)
          tree        | @Length("n - 1") List<Edge> xs | spans(n, xs)
          """)
  void aUsualConditionIsMetAtFullSize(String name, String list, String condition) {
    String members =
        """
        M { Model.require(isLegal(n, xs), "%s"); }
        static boolean isLegal(int n, %s) { return %s; }
        record Edge(@Range(min = 1, max = 20, atMost = "n") int u,
            @Range(min = 1, max = 20, atMost = "n") int v) {}
        static boolean spans(int n, List<Edge> edges) {
          Set<Integer> reached = new HashSet<>(List.of(1));
          for (int round = 0; round < n; round++)
            for (Edge e : edges)
              if (reached.contains(e.u) || reached.contains(e.v)) reached.addAll(List.of(e.u, e.v));
          return reached.size() == n;
        }
        """
            .formatted(name, list.substring(list.indexOf("List<")), condition);
    List<Integer> sizes = new ArrayList<>();
    Judgement judgement =
        TrueOdds.problem(model("", "@Range(min = 15, max = 20) int n, " + list, members, "1"))
            .judge(input -> sizes.add(input.integer("n")) ? 1 : 0);
    assertThat(judgement.accepted()).isTrue();
    assertThat(sizes).hasSizeGreaterThanOrEqualTo(30).contains(15, 20);
  }

  @Test
  void aRareConditionNeedsTheModelsOwnGenerator() throws IOException {
    String condition = "M { Model.require(b == 12 * a + 6007, \"on the line\"); }";
    String generator =
        """
        static M generate(java.util.random.RandomGenerator random, int size) {
          int a = random.nextInt(60 * size);
          return new M(a, 12 * a + 6007);
        }
        """;
    assertThat(write(model("", TWO_WIDE, condition, "a")).err()).containsPattern("found (no|only)");
    assertThat(cases(model("", TWO_WIDE, condition + generator, "a")))
        .hasSizeGreaterThanOrEqualTo(30)
        .allMatch(each -> each.get(1) == 12 * each.get(0) + 6007);
  }

  @Test
  void filesOfSeveralCasesMixSizesUpToTheMostAllowed() throws IOException {
    List<List<Integer>> files =
        cases(model("@Cases(max = 12)", "@Range(min = 1, max = 9000) int n", "", "n"));
    assertThat(files).allMatch(file -> file.get(0) == file.size() - 1);
    assertThat(files).extracting(file -> file.get(0)).contains(1, 12).allMatch(n -> n <= 12);
    List<Integer> longest = files.get(files.size() - 1).subList(2, 13);
    for (int i = 1; i < longest.size(); i++) {
      assertThat(longest.get(i) <= longest.get(i - 1)).as("%s", longest).isEqualTo(i % 2 == 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"'until = \"0\"', true", "until = Cases.EOF, false"})
  void aFileEndsAsDeclared(String until, boolean marked) throws IOException {
    String cases = "@Cases(max = 4, " + until + ")";
    assertThat(cases(model(cases, "@Range(min = 1, max = 90) int n", "", "n")))
        .isNotEmpty()
        .allMatch(file -> file.indexOf(0) == (marked ? file.size() - 1 : -1))
        .allMatch(file -> file.size() - Collections.frequency(file, 0) <= 4);
  }

  /** With one decimal, the answer n / 20 is a tie for every odd n. */
  @Test
  void exactDigitsKeepAwayFromTies() throws IOException {
    String output = "@Output(digits = 1, exact = true)";
    assertThat(
            cases(model(output, "@Range(min = 1, max = 900) int n", "", "BigFraction.of(n, 20)")))
        .hasSizeGreaterThanOrEqualTo(30)
        .allMatch(each -> each.get(0) % 2 == 0);
  }

  /** The program is wrong only on a case that follows one of at least 100. */
  @Test
  void aFailingFileIsShrunkToTheCasesThatMatter() {
    String model = model("@Cases(max = 12)", "@Range(min = 1, max = 9000) int n", "", "n");
    String program = "NR > 1 { print $1 + (last >= 100); last = $1 }";
    Run run = Run.of("judge", model, "--format", "json", "--", Programs.find("awk"), program);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.json().path("counterexample").path("input").asText().strip().split("\\s+"))
        .as(run.out())
        .containsExactly("2", "100", "1");
  }
}
