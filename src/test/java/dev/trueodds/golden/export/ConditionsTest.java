package dev.trueodds.golden.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.Programs;
import dev.trueodds.cli.Run;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Declared conditions, in the parser, the generator, the shrinker and the exported validator. */
class ConditionsTest {
  private static final String SIZE = "@Range(min=1,max=7) int n, ";
  private static final String GRAPH =
      SIZE
          + "@Range(min=0,max=21) int m, @Length(\"m\") @Graph(nodes=\"n\", kind=Graph.Kind.%s) List<%s> a";

  @TempDir Path folder;

  /** Each condition again as plain code, which throws what a constructor may not. */
  static Stream<Arguments> declarations() {
    String list = SIZE + "@Length(\"n\") ";
    String distinct = "new HashSet<>(a).size() == n";
    String sum = "a.stream().mapToInt(x -> x).sum()";
    String sorted = "a.equals(a.stream().sorted().toList())";
    return Stream.of(
        Arguments.of(
            list + "@Distinct @Range(min=1,max=7,atMost=\"n\") List<Integer> a",
            distinct,
            "3\n2 3 1\n",
            "3\n2 3 2\n",
            "items 1 and 3 are both '2'"),
        Arguments.of(
            list + "@Sorted @Range(min=-5,max=5) List<Integer> a",
            sorted,
            "3\n-1 2 2\n",
            "3\n1 3 2\n",
            "item 3, '2', is less"),
        Arguments.of(
            list + "@Sum(equals=\"100\") @Range(min=1,max=60) List<Integer> a",
            sum + " == 100",
            "2\n40 60\n",
            "2\n40 59\n",
            "they add to 99"),
        Arguments.of(
            list + "@Sum(atMost=\"2 * n\") @Range(min=0,max=1000) List<Integer> a",
            sum + " <= 2 * n",
            "2\n0 3\n",
            "2\n2 3\n",
            "add to at most 2 * n"),
        Arguments.of(
            list + "@Distinct @Sorted @Sum(equals=\"n * n\") @Range(min=0,max=12) List<Integer> a",
            distinct + " && " + sorted + " && " + sum + " == n * n",
            "2\n1 3\n",
            "2\n2 2\n",
            "both '2'"),
        Arguments.of(
            list + "@Sum(equals=\"1\") @Range(min=0,max=1) List<BigFraction> a",
            "a.stream().reduce(BigFraction::add).get().equals(BigFraction.ONE)",
            "2\n1/3 2/3\n",
            "2\n0.5 0.4\n",
            "they add to 0.9"),
        Arguments.of(
            list + "@Distinct @Sorted @Letters(value=\"ab\", max=2) List<String> a",
            distinct + " && " + sorted,
            "3\na\nab\nb\n",
            "2\nab\na\n",
            "item 2"),
        Arguments.of(
            list + "@Distinct List<Edge> a",
            distinct,
            "2\n1 2\n2 1\n",
            "2\n1 2\n1 2\n",
            "both '1 2'"),
        Arguments.of(
            GRAPH.formatted("SIMPLE", "Edge"),
            "simple(n, a)",
            "4 1\n4 2\n",
            "3 2\n1 2\n2 1\n",
            "row 2, '2 1', joins two nodes"),
        Arguments.of(
            GRAPH.formatted("SIMPLE", "Edge"),
            "simple(n, a)",
            "1 0\n",
            "3 1\n1 4\n",
            "not one of the 3 nodes"),
        Arguments.of(
            GRAPH.formatted("CONNECTED", "Edge"),
            "simple(n, a) && connected(n, a)",
            "3 3\n1 2\n3 2\n1 3\n",
            "4 3\n1 2\n3 2\n1 3\n",
            "no path joins the nodes 1 and 4"),
        Arguments.of(
            GRAPH.formatted("TREE", "Edge"),
            "m == n - 1 && connected(n, a)",
            "3 2\n3 1\n2 1\n",
            "3 3\n1 2\n3 2\n1 3\n",
            "closes a cycle"),
        Arguments.of(
            GRAPH.formatted("TREE", "Rising"),
            "m == n - 1",
            "2 1\n0 1\n",
            "3 2\n0 1\n0 1\n",
            "joins two nodes"),
        Arguments.of(
            GRAPH.formatted("ACYCLIC", "Edge"),
            "simple(n, a) && a.stream().noneMatch(e -> reaches(a, e.v, e.u))",
            "3 3\n3 2\n2 1\n3 1\n",
            "3 3\n1 2\n2 3\n3 1\n",
            "have a cycle"));
  }

  private String model(String above, String inputs, String holds) throws IOException {
    return Files.writeString(
            folder.resolve("Game.java"),
            """
            import dev.trueodds.model.*;
            import java.util.*;
            import java.util.stream.*;
            import org.apache.commons.numbers.fraction.BigFraction;
            %s
            record Game(%s) implements Model<Integer> {
              record Edge(@Range(min=1,max=7) int u, @Range(min=1,max=7) int v) {}
              record Rising(@Range(min=0,max=5) int u, @Range(min=1,max=6,atLeast="u + 1") int v) {}
              Game { if (!(%s)) throw new IllegalStateException("made " + n); }
              static boolean simple(int n, List<Edge> a) {
                return a.stream().allMatch(e -> e.u != e.v && e.u <= n && e.v <= n)
                    && a.stream().map(e -> Set.of(e.u, e.v)).distinct().count() == a.size();
              }
              static boolean reaches(List<Edge> a, int from, int to) {
                Set<Integer> seen = new HashSet<>(Set.of(from));
                for (Edge round : a) for (Edge e : a) if (seen.contains(e.u)) seen.add(e.v);
                return seen.contains(to);
              }
              static boolean connected(int n, List<Edge> a) {
                List<Edge> both = a.stream().flatMap(e -> Stream.of(e, new Edge(e.v, e.u))).toList();
                return IntStream.rangeClosed(1, n).allMatch(v -> reaches(both, 1, v));
              }
              public Integer start(Play p) { return p.end(n); }
              public Integer step(Integer s, Play p) { return s; }
            }
            """
                .formatted(above, inputs, holds))
        .toString();
  }

  private int validate(Signature signature, String input) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("validate.py"), InputValidator.source(signature, List.of()));
    return Programs.exitCode(input, Programs.find("python3"), "-S", script.toString());
  }

  @ParameterizedTest
  @MethodSource("declarations")
  void aConditionHoldsEverywhere(
      String inputs, String holds, String legal, String illegal, String fault) throws Exception {
    Problem problem = Sources.load(model("@Cases(max=1000, until=\"end\")", inputs, holds));
    Signature signature = problem.signature();
    assertThat(problem.admits(signature.parse(legal))).isTrue();
    assertThatThrownBy(() -> signature.parse(illegal)).hasMessageContaining(fault);

    InputSpace space = problem.space(Domain.whole(signature));
    Random random = new Random(1);
    List<Input> made = new ArrayList<>();
    for (InputSpace.Spread spread : InputSpace.Spread.values()) {
      IntStream.range(0, 20).forEach(i -> space.random(random, spread).ifPresent(made::add));
    }
    assertThat(made.stream().distinct())
        .hasSizeGreaterThan(30)
        .anyMatch(input -> input.get(0).intValue() >= 6);
    for (Input input :
        made.stream().filter(input -> input.get(0).intValue() > 3).limit(20).toList()) {
      assertThat(space.simpler(input).stream().flatMap(edit -> edit.get().stream()))
          .as("%s", input)
          .anyMatch(simpler -> simpler.get(0).intValue() < input.get(0).intValue());
    }

    assertThat(validate(signature, signature.fileText(made))).isEqualTo(42);
    assertThat(validate(signature, legal + "end\n")).isEqualTo(42);
    assertThat(validate(signature, illegal + "end\n")).isEqualTo(43);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "@Graph(nodes=\"n\", kind=Graph.Kind.TREE)"})
  void rowsThatLimitThemselvesStillReachTheirGreatest(String graph) throws IOException {
    Problem problem =
        Sources.load(
            model(
                "record Heavy(@Range(min=1,max=7) int u, @Range(min=1,max=7,atLeast=\"u + 1\") int v, @Range(min=1,max=999) int w) {}",
                SIZE + "@Length(\"n - 1\") " + graph + " List<Heavy> a",
                "true"));
    Input top =
        problem
            .space(Domain.whole(problem.signature()))
            .random(new Random(1), InputSpace.Spread.GREATEST)
            .orElseThrow();
    assertThat(top.toString()).matches("7( \\d \\d 999){6}");
  }

  @Test
  void aTotalHoldsOverTheCasesOfAFile() throws Exception {
    String model =
        model(
            "@Cases(max=50, total=\"n * n\", totalAtMost=40)",
            "@Range(min=1,max=7) int n",
            "n < 7");
    Signature signature = Sources.load(model).signature();
    assertThat(signature.parseFile("2 6 2")).hasSize(2);
    assertThatThrownBy(() -> signature.parseFile("3 6 2 1"))
        .hasMessageContaining("n * n adds to 41");
    Path out = folder.resolve("game");
    assertThat(Run.of("golden", "export", model, "--as", "oj", "--out", out.toString()).exit())
        .isZero();
    assertThat(Run.of("golden", "check", out.resolve("test").toString(), "--problem", model).exit())
        .isZero();
    assertThat(out.resolve("statement.md")).content().contains("over the cases is at most 40");
    assertThat(validate(signature, "2\n6\n2\n")).isEqualTo(42);
    assertThat(validate(signature, "3\n6\n2\n1\n")).isEqualTo(43);
    String summing = "NR > 1 { total += $1 * $1; print $1 } END { exit total > 40 }";
    assertThat(Run.of("certify", model, "--stream", "--", Programs.find("awk"), summing).out())
        .startsWith("Certified");
  }

  @Test
  void aConditionInCodeIsQuotedByTheExport() throws IOException {
    String model =
        model(
            "",
            "@Range(min=1,max=7) int n",
            "((java.util.function.IntPredicate) x -> { Model.require(x != 4, \"n is not four\"); return true; }).test(n)");
    Path out = folder.resolve("game");
    assertThat(Run.of("golden", "export", model, "--as", "oj", "--out", out.toString()).err())
        .contains("cannot check the model's condition \"n is not four\"");
    assertThat(out.resolve("statement.md")).content().contains("n is not four");
    assertThat(out.resolve("validate.py")).content().contains("NOT CHECKED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "@Sorted int k # goes on a list",
        "@Length(\"n\") @Sum List<Integer> a # one of equals and atMost",
        "@Length(\"n\") @Sum(equals=\"k\") List<Integer> a # uses k",
        "@Length(\"n\") @Graph(nodes=\"n\") List<Integer> a # rows that begin with two ints"
      })
  void aMisplacedConditionIsRefused(String input, String words) throws IOException {
    Run.of("solve", model("", SIZE + input, "true"), "1", "1").assertRefused(words);
  }
}
