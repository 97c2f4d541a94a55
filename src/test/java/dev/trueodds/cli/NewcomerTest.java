package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a first-time user is told about the usual slips. */
class NewcomerTest {
  private static final String TABLE = "p,tries,cost,seconds\n0.5,3,999,1.75\n";

  @TempDir Path folder;

  @Test
  void helpStartsWithTheCommandsOwnOptions() {
    assertThat(Run.line("judge --help").answer())
        .containsSubsequence(
            "--stress",
            "--format",
            "What is asked",
            "--variance",
            "PRISM-language file:",
            "--const",
            "--debug");
  }

  @Test
  void aProgramIsNotAModel() {
    Run.line("certify retry.py").assertRefused("is a program, not a model");
  }

  @Test
  void aModulusIsWrittenOut() {
    Run.line("solve hey-kakao 1 50 50 --mod 1e9+7").assertRefused("1000000007");
  }

  @Test
  void aMissingResidueNamesItsInput() {
    Run.line("solve hey-kakao a=1 d=50,100 k=50 --mod 2").assertRefused("'1 50 50'", "no residue");
  }

  @Test
  void aTableWithTwoPossibleAnswersNamesTheOneThatIsChecked() {
    Run guessed = Run.withInput(TABLE, "certify", "examples/Retry.java", "--answers", "-");
    assertThat(guessed.err()).contains("last column, 'seconds'");
    Run named =
        Run.withInput(
            TABLE.replace("cost", "answer"), "certify", "examples/Retry.java", "--answers", "-");
    assertThat(named.err()).isEmpty();
    assertThat(named.exit()).isEqualTo(1);
  }

  // The answer is the published 0.000000002084.
  @Test
  void anOutputWithNoRightDigitDrawsAWarning() {
    String settings = "orange-juice hp1=1 atk1=-2 def1=-2 evd1=-2 hp2=10 atk2=2 def2=2 evd2=2";
    for (String command : List.of("certify ", "judge --all ")) {
      assertThat(Run.line(command + settings + " -- echo 0").answer()).contains("--error relative");
      assertThat(Run.line(command + settings + " -- echo 2.084e-9").answer())
          .doesNotContain("warning");
    }
  }

  @Test
  void aSmallerSetSaysWhatItRemoved() {
    assertThat(Run.line("golden write dice-gamble n=3..7 --out " + folder).err()).isEmpty();
    assertThat(Run.line("golden write dice-gamble n=3..4 --out " + folder).err())
        .contains("3 cases went");
  }

  @Test
  void generatedTreesIncludeStarsAndPaths() throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("Tree.java"),
            """
    import dev.trueodds.model.*;
    import java.util.*;

    record Tree(@Range(min = 60, max = 60) int n, @Length("n - 1") List<Edge> edges) implements Model<Integer> {
      record Edge(@Range(min = 1, max = 60, atMost = "n") int u, @Range(min = 1, max = 60, atMost = "n") int v) {}

      Tree {
        Model.require(edges.stream().filter(e -> e.u < e.v).map(Edge::v).distinct().count() == n - 1, "a tree");
      }

      public Integer start(Play play) { return 0; }

      public Integer step(Integer state, Play play) {
        int[] degree = new int[n + 1];
        edges.forEach(e -> { degree[e.u]++; degree[e.v]++; });
        return play.end(Arrays.stream(degree).max().getAsInt());
      }
    }
    """);
    Run.line("golden write " + model + " --out " + folder.resolve("set")).answer();
    List<Double> degrees =
        Launch.contents(folder.resolve("set")).entrySet().stream()
            .filter(file -> file.getKey().endsWith(".ans"))
            .map(file -> Double.valueOf(file.getValue()))
            .toList();
    assertThat(degrees).anyMatch(degree -> degree >= 25).anyMatch(degree -> degree <= 4);
  }
}
