package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.TrueOdds;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.Simulation;
import dev.trueodds.source.Sources;
import dev.trueodds.support.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimulationsTest {
  @TempDir Path folder;

  private String file(String result, String body, String members) throws IOException {
    return Simulated.file(folder, "S", "", result, body, members);
  }

  static Stream<String> rows() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/simulations.txt")).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void itGivesTheKnownAnswerOrNamesWhatStopsIt(String row) throws IOException {
    String[] cells = (row + " | ").split("(?<= )\\|(?= )", -1);
    Run run =
        Run.line(
            ("solve " + file(cells[0].strip(), cells[3], cells[4]) + " --fraction" + cells[1])
                .strip());
    String expected = cells[2].strip();
    assertThat(run.exit())
        .as(row + "\n" + run.err() + run.out())
        .isEqualTo(expected.startsWith("!") ? 2 : 0);
    assertThat(expected.startsWith("!") ? run.err() : "=" + run.out())
        .as(row)
        .contains(expected.startsWith("!") ? expected.substring(2) : "=" + expected + "\n");
  }

  @Test
  void notesSayWhatWasIdealised() throws IOException {
    assertThat(
            Run.of(
                    "solve",
                    file(
                        "Integer",
                        "Random r = new Random(5); int n = 0; while (r.nextBoolean()) n++; return n;",
                        ""))
                .err())
        .contains("seed is ignored", "'n' grow without bound")
        .doesNotContain("never ends");
    assertThat(
            Run.of("solve", file("Integer", "int n = 0; while (p.roll(6) < 7) n++; return n;", ""))
                .err())
        .contains("a play that never ends counts with that total");
    assertThat(
            Run.of(
                    "solve",
                    file(
                        "Integer",
                        "int t = 0; for (int i = 0; i < 9; i++) { int d; do { d = p.roll(6); } while (d == 6); t += d; } return t;",
                        ""))
                .err())
        .isEmpty();
  }

  @Test
  void aStateIsNamedByItsLineAndVariablesAndHasAProof() throws IOException {
    String file =
        file(
            "Integer",
            "int total = 0, rolls = 0;\nwhile (total < 3) { total += p.roll(2); rolls++; } return rolls;",
            "");
    assertThat(Run.of("solve", file, "--explain").out())
        .contains("line 6 {total=2}")
        .doesNotContain("rolls");
    Path proof = folder.resolve("proof.txt");
    assertThat(Run.of("solve", file, "--fraction", "--proof", proof.toString()).answer())
        .isEqualTo("9/4");
    assertThat(proof).content().contains("9/4");
  }

  @Test
  void namedOutcomesAreListedInEveryFormat() throws IOException {
    String biased =
        file(
            "int[]",
            "int[] a = {1, 2, 3}; for (int i = 0; i < 3; i++) { int j = p.roll(3) - 1, t = a[i]; a[i] = a[j]; a[j] = t; } return a;",
            "");
    JsonNode outcomes =
        Run.of("solve", biased, "--distribution", "--format", "json").json().get("outcomes");
    assertThat(outcomes.findValuesAsText("value"))
        .containsExactly(
            "[1, 2, 3]", "[1, 3, 2]", "[2, 1, 3]", "[2, 3, 1]", "[3, 1, 2]", "[3, 2, 1]");
    assertThat(outcomes.findValuesAsText("probability"))
        .containsExactly("4/27", "5/27", "5/27", "5/27", "4/27", "4/27");
    String fair =
        file(
            "List<Integer>",
            "List<Integer> l = Arrays.asList(1, 2, 3); Collections.shuffle(l); return l;",
            "");
    assertThat(
            Run.of("solve", fair, "--distribution", "--format", "json")
                .json()
                .findValuesAsText("probability"))
        .hasSize(6)
        .containsOnly("1/6");
    String odd =
        file(
            "Object",
            "return p.pick(List.of(\"=1+1\", \"<b>\\u001b\", new Hand(new int[] {1}), Set.of(10, 9)));",
            "record Hand(int[] cards) {}");
    Path page = folder.resolve("page.html");
    assertThat(Run.of("solve", odd, "--distribution", "--html", page.toString()).out())
        .contains("Hand[cards=[1]]", "[9, 10]", "<b>\\u001b");
    assertThat(page).content().contains("&lt;b&gt;").doesNotContain("<b>");
    assertThat(Run.of("solve", odd, "--distribution", "--format", "csv").out()).contains("'=1+1");
    Run.of("solve", file("Object", "return new Object();", ""), "--distribution")
        .assertRefused("no text of its own");
  }

  @Test
  void playersOfANamedGameNeedSomethingToPlayFor() throws IOException {
    String file =
        file(
            "String",
            "int d = p.roll(2); if (p.maximize(0, 1) == 1) d = p.roll(2); p.reward(d); return \"d\" + d;",
            "");
    Run.of("solve", file, "--distribution").assertRefused("--optimize");
    assertThat(Run.of("solve", file, "--distribution", "--fraction", "--optimize", "answer").out())
        .containsPattern("d1 +1/4\\nd2 +3/4");
  }

  @Test
  void classesOnTheClassPathRunUnchangedAndCountInTheHash() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    String file =
        Simulated.file(
            folder,
            "S",
            "@Range(min = 1, max = 3) int n",
            "Integer",
            "return n * new game.Dice().rolls();",
            "");
    String set = folder.resolve("set").toString();
    List<String> hashes = new ArrayList<>();
    for (int sides : new int[] {6, 4}) {
      Path source =
          Files.writeString(
              folder.resolve("Dice.java"),
              "package game; public class Dice { java.util.Random r = new java.util.Random(); public int rolls() { int n = 1; while (n < 2 && r.nextInt("
                  + sides
                  + ") > 0) System.out.println(\"roll \" + n++); return n; } }");
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, "-d", classes.toString(), source.toString()))
          .isZero();
      assertThat(
              Run.of("solve", file, "1", "--fraction", "--classpath", classes.toString()).answer())
          .isEqualTo((2 * sides - 1) + "/" + sides);
      hashes.add(
          Sources.load(file, classes.toString(), null, null, false, Wording.LIBRARY).fingerprint());
      if (sides == 6) {
        Run.of("golden", "write", file, "--classpath", classes.toString(), "--out", set).answer();
      }
      assertThat(Run.of("golden", "check", set).exit()).isEqualTo(sides == 6 ? 0 : 1);
    }
    assertThat(hashes).doesNotHaveDuplicates();
    Run.of("solve", file, "1", "--classpath", "nowhere").assertRefused("no jar and no folder");
  }

  @Test
  void aPlayThatItsCopyDoesNotRepeatIsRefused() throws IOException {
    Run.of(
            "solve",
            file(
                "Integer",
                "while (p.roll(2) == 1) {} return (E.A.hashCode() & 0xFFFFFF);",
                "enum E { A }"))
        .assertRefused("as it was compiled");
  }

  record Wait(@Range(min = 1, max = 9) int sides) implements Simulation<Integer> {
    private static final Random DIE = new Random();

    @Override
    public Integer run(Play play) {
      int rolls = 1;
      while (DIE.nextInt(sides) != 0) {
        rolls++;
      }
      return rolls;
    }
  }

  @Test
  void theLibraryTakesOneFromTheClassPath() {
    TrueOdds wait = TrueOdds.simulation(Wait.class);
    assertThat(wait.solve("7")).hasToString("7");
    assertThat(wait.certify(input -> input.integer("sides")).certified()).isTrue();
    assertThat(wait.certify(input -> Math.min(8, input.integer("sides"))).failures()).isEqualTo(1);
  }
}
