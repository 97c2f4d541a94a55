package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.equations.Budget;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Statement;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.Wording;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Packages of models that the built-in problems are not like. */
class ContestPackageTest {
  @Statement(
      title = "\"Wait\": 100% #1\n<b>&",
      rules = "\\input{x} costs $5 -- a_b^c ~ <%& title%>\n\n- *not* a [list](x)\n\n1. `nor` this")
  record Wait(@Range(min = 0, max = 6) int good_faces) implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      play.reward(1);
      return play.roll(6) <= good_faces ? play.end() : state;
    }
  }

  record Coin() implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.roll(2) == 1);
    }
  }

  private static ContestPackage export(PackageFormat format, Class<?> model, String... inputs) {
    Problem problem = RecordProblem.of("model", model);
    GoldenSet set =
        GoldenSet.of(
            new Solver(problem, Budget.DEFAULT.withStates(1000)),
            Manifest.of(Origin.of("model"), 1, Tolerance.DEFAULT, 12, null),
            Stream.of(inputs)
                .map(
                    text ->
                        new CaseFiles.Chosen(
                            InputFile.of(
                                problem.signature(), List.of(problem.signature().parse(text))),
                            ""))
                .toList());
    return ContestPackage.of(
        format,
        problem,
        set,
        new Judging(
            problem.signature(),
            problem.description().output(),
            Tolerance.DEFAULT,
            format == PackageFormat.DOMJUDGE ? 2 : 0),
        List.of());
  }

  private static String text(ContestPackage contest, String path) {
    return new String(contest.files().get(path), UTF_8);
  }

  @Test
  void leavesOutInfiniteAnswersAndSaysWhatIsMissing() {
    ContestPackage contest = export(PackageFormat.ICPC, Wait.class, "0", "4");
    assertThat(contest.files().keySet())
        .filteredOn(path -> path.startsWith("data/"))
        .containsExactly(
            "data/secret/002.ans", "data/secret/002.in", "data/secret/test_group.yaml");
    assertThat(text(contest, "data/secret/002.ans")).isEqualTo("1.500000000000\n");
    Wording named = control -> "--" + control.name().toLowerCase(Locale.ROOT);
    assertThat(contest.notes())
        .satisfiesExactly(
            note -> assertThat(named.of(note)).contains("1 case", "infinite"),
            note -> assertThat(named.of(note)).contains("--as domjudge"),
            note -> assertThat(named.of(note)).contains("no solution", "--solution"));
  }

  @Test
  void refusesWhenNoAnswerIsFinite() {
    assertThatThrownBy(() -> export(PackageFormat.OJ, Wait.class, "0"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("no case has a finite answer");
  }

  @Test
  void aModelWithoutInputsHasOneTest() {
    ContestPackage contest = export(PackageFormat.DMOJ, Coin.class, "");
    assertThat(text(contest, "secret/001.in")).isEqualTo("\n");
    assertThat(text(contest, "statement.md"))
        .contains("There is no input.")
        .doesNotContain("Sample");
  }

  @Test
  void escapesForYamlAndTex() {
    ContestPackage contest = export(PackageFormat.ICPC, Wait.class, "1");
    assertThat(text(contest, "problem.yaml")).contains("name: \"\\\"Wait\\\": 100% #1 <b>&\"\n");
    assertThat(text(contest, "statement/problem.en.tex"))
        .contains(
            "\\problemname{\\textquotedbl{}Wait\\textquotedbl{}: 100\\% \\#1 \\textless{}b\\textgreater{}\\&}\n",
            "\\textbackslash{}input\\{x\\} costs \\$5 -{}- a\\_b\\textasciicircum{}c \\textasciitilde{}",
            "\\item good\\_faces is an integer from 0 to 6.");
  }

  @Test
  void escapesForMarkdown() {
    assertThat(text(export(PackageFormat.OJ, Wait.class, "1"), "statement.md"))
        .contains(
            "# \"Wait\": 100% \\#1 &lt;b&gt;&amp;\n",
            "\\\\input{x} costs &#36;5 -- a\\_b^c &#126; &lt;%&amp; title%&gt;\n",
            "\n\\- \\*not\\* a \\[list\\](x)\n",
            "\n1\\. \\`nor\\` this\n");
  }
}
