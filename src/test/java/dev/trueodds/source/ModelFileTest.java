package dev.trueodds.source;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.cli.Run;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
  @TempDir Path folder;

  /** A model with no inputs, with the given state type, start and step. */
  private String model(String type, String start, String step) throws IOException {
    return Files.writeString(
            folder.resolve("Game.java"),
            """
        import dev.trueodds.model.*;
        import java.util.*;
        import org.apache.commons.numbers.fraction.BigFraction;
        record Game() implements Model<%s> {
          record Walk(int place, int moves) {}
          static final class Box {}
          static int calls;
          public %s start(Play play) { return %s; }
          public %s step(%s s, Play play) {
            %s
          }
        }
        """
                .formatted(type, type, start, type, type, step))
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Tennis.java p=0.6 --fraction | 29889/40625",
        "Craps.java --fraction | 244/495",
        "Craps.java --quantity rolls --fraction | 557/165",
        "Chutes.java --fraction | 225837582538403273407117496273279920181931269186581786048583/5757472998140039232950575874628786131130999406013041613400",
        "Risk.java 10 10 --fraction | 7340395068308443285781798760441527888695/12932500439436224970290233607304580694016",
        "Yahtzee.java --fraction | 347897/7558272",
        "Sushi.java plates=[1,3,2,3,3,2,3,2,1,3] --fraction | 238208616909740587328402666687778147724999/4372353131437883117615343206400000000000",
        "Sushi.java n=1 plates=[3] --fraction | 3",
        "Sugoroku.java 100000 2 2 2997 92458 --digits 4 | 201932.2222",
        "Sugoroku.java 100 6 10 11 12 13 14 15 16 17 18 19 20 | Infinity",
        "Sugoroku.java n=2 m=2 k=0 --fraction | 3/2",
        "Pig.java goal=10 --fraction --solver plain | 7776/10961",
        "Pig.java goal=20 --fraction | 15116544/24557443",
        // The published 30 places are cut, not rounded; value iteration in decimals gave the rest.
        "Pig.java goal=50 --digits 36 | 0.546150844166787974514837656971956713",
        "Pig.java goal=10 --bounds | [0.709424322598, 0.709424322599]"
      })
  void theExamplesGiveTheirPublishedAnswers(String line, String answer) {
    assertThat(Run.line("solve examples/" + line).answer()).isEqualTo(answer);
  }

  @Test
  void theStarterPassesVerifyAndIsNeverOverwritten() {
    String name = folder.resolve("Mine").toString();
    Run.of("new", name).answer();
    assertThat(Run.of("verify", name + ".java").answer())
        .contains("16807/7776", "Certified on 1 published sample");
    Run.of("new", name).assertRefused("exists");
    Run.of("new", "my-game").assertRefused("class name");
  }

  @Test
  void aFileSavedOnWindowsGivesTheSameAnswer() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("my tennis.java"),
            "\uFEFF" + Files.readString(Path.of("examples/Tennis.java")).replace("\n", "\r\n"),
            UTF_16LE);
    assertThat(Run.of("solve", file.toString(), "p=3/5", "--fraction").answer())
        .isEqualTo("29889/40625");
  }

  @Test
  void compilerErrorsShowTheUsersLine() throws IOException {
    Run run = Run.of("solve", model("Integer", "0", "return play.rol(6);"));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("Game.java:10:", "return play.rol(6);");
    assertThat(Run.of("solve", model("Integer", "0", "return play.end(play.chance(0.5));")).err())
        .contains("play.chance(1, 2)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "Integer # 0 # return s < 2 ? s + 1 : play.outcome(BigFraction.of(1, 2), BigFraction.of(1, 3)); # add to 5/6 # start -> 0 -> 1 -> 2",
        "Integer # 0 # return play.weighted(1, -2); # weight -2 is negative # in state 0",
        "Integer # 0 # return play.end(play.chance(3, 2)); # 3/2 is not between # in state 0",
        "Integer # 0 # return 1 / (1 - s); # ArithmeticException # Game.java:10",
        "Integer # 0 # return play.end(calls++); # does not repeat itself # in state 0",
        "Integer # 0 # return play.end(play.roll(2 + calls++)); # does not repeat itself # in state 0",
        "Integer # 0 # while (play.roll(6) != 6) {} return play.end(); # branches without end # in state 0",
        "Integer # 0 # play.end(); return s; # called end but returned # in state 0",
        "Integer # 0 # play.reward(play.chance(1, 2) ? 1 : -1); return s; # rewards of both signs # through 0",
        "Integer # 0 # play.reward(s); return s != 0 ? s : play.chance(1, 2) ? 1 : -1; # undefined # from 0",
        "Game.Walk # new Walk(0, 0) # return play.chance(1, 2) ? play.end() : new Walk(1 - s.place, s.moves + 1); # the field 'moves' # Walk[place=0, moves=0]",
        "Game.Box # new Box() # return s; # Box has no value equality # in start",
        "double[] # new double[1] # return s; # no value equality # in start",
        "int[] # new int[1] # s[0]++; return s; # changed its state in place # Path",
        "String # \"x\" # return s + s; # prints longer # Path",
        "List<Integer> # new ArrayList<>() # s.add(1); return s; # changed its state in place # Path"
      })
  void mistakesAreNamedInTheUsersTerms(
      String type, String start, String step, String what, String where) throws IOException {
    Run.of("solve", model(type, start, step), "--max-states", "20000").assertRefused(what, where);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        // A minimiser who may wait for ever pays nothing; a maximiser who may, takes the prize.
        "return play.minimize(\"end\", \"wait\").equals(\"end\") ? play.end(1) : s; # 0",
        "return play.maximize(\"wait\", \"end\").equals(\"end\") ? play.end(1) : s; # 1",
        "play.reward(-1); return s; # -Infinity",
        // A choice sees the draw before it, and not the one after.
        "int coin = play.roll(2); return play.end(play.maximize(1, 2) == coin); # 1",
        "int call = play.maximize(1, 2); return play.end(play.roll(2) == call); # 1/2",
        // A fair walk from the middle of a line of 100,000 lasts 50,000^2 steps.
        "if (Math.abs(s) == 50000) return play.end(); play.reward(1); return s + play.pick(List.of(-1, 1)); # 2500000000"
      })
  void valuesThatFollowFromTheRules(String step, String answer) throws IOException {
    assertThat(Run.of("solve", model("Integer", "0", step), "--fraction").answer())
        .isEqualTo(answer);
  }

  @Test
  void aLongBiasedWalkMatchesTheGamblersRuinFormula() throws IOException {
    String file =
        model(
            "Integer",
            "1",
            "return s == 0 || s == 20000 ? play.end(s > 0) : play.chance(3, 5) ? s + 1 : s - 1;");
    Rational ratio = Rational.of(2, 3);
    assertThat(Run.of("solve", file, "--fraction").answer())
        .isEqualTo(
            Rational.ONE
                .subtract(ratio)
                .divide(Rational.ONE.subtract(ratio.pow(20000)))
                .toString());
  }

  @Test
  void aPolicyShowsLabelsTiesAndMargins() throws IOException {
    String file =
        model(
            "Integer",
            "0",
            "int die = play.roll(3); return play.end(play.maximize(\"keep\", \"swap\").equals(\"keep\") ? die : 2);");
    JsonNode policy = Run.of("solve", file, "--policy", "--format", "json").json().get("policy");
    assertThat(policy)
        .map(
            row ->
                row.get("state").textValue()
                    + " "
                    + row.get("best").textValue()
                    + " "
                    + row.get("margin").textValue()
                    + " "
                    + row.get("ties"))
        .containsExactly(
            "0 after 1 swap 1 []", "0 after 2 keep 0 [\"swap\"]", "0 after 3 keep 1 []");
  }

  @Test
  void everyCommandTakesAModelWithAList() {
    String tests = folder.resolve("tests").toString();
    Run.of("golden", "write", "examples/Sushi.java", "n=1..6", "--out", tests).answer();
    assertThat(Run.of("golden", "check", tests).answer()).endsWith("ok");
    assertThat(
            Run.line("certify examples/Sushi.java n=1..4 --format json")
                .json()
                .get("inputs")
                .intValue())
        .isEqualTo(3 + 9 + 27 + 81);
    assertThat(Run.line("audit examples/Sushi.java plates=[1,2]").answer()).contains("standing in");
    JsonNode judged =
        Run.of("judge", "examples/Sushi.java", "n=1..6", "--format", "json", "--", "echo", "1")
            .json();
    assertThat(judged.at("/counterexample/input").textValue())
        .as("one step from the simplest input")
        .isIn("1\n2", "2\n1 1");
  }

  @Test
  void verifySaysWhatItCouldNotDo() throws IOException {
    assertThat(Run.line("verify examples/Sugoroku.java").answer())
        .contains("too large for the plain solver", "Certified on 2 published samples");
    assertThat(
            Run.of("verify", model("Integer", "0", "return play.end(play.chance(1, 3));")).answer())
        .contains("1/3", "Certified on 1 generated input;");
    assertThat(
            Run.line(
                    "verify examples/dice-gamble.prism --const n=3:4 --properties examples/dice-gamble.props")
                .answer())
        .contains("7375/6", "2 generated inputs");
  }

  @Test
  void certifyRefusesADomainThatItCannotCover() {
    Run.line("certify examples/Tennis.java").assertRefused("infinitely many", "p=0..1:0.1");
    Run.line("certify examples/Sushi.java").assertRefused("e143", "n=1..");
    Run.line("solve examples/Sugoroku.java n=5 m=2 traps=[7]")
        .assertRefused("every trap must be before n");
    assertThat(Run.line("certify examples/Tennis.java p=0..1:0.1").answer())
        .contains("all 11 inputs");
  }
}
