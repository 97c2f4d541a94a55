package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solution;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Progress;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SolveCommandTest {
  private static final String SAMPLE = "4 1 -1 2\n5 1 -1 1\n";

  @ParameterizedTest
  @CsvSource({
    "orange-juice 1 -2 -2 -2 10 2 2 2 --fraction, 79074/37938189507769",
    "orange-juice 4 -2 -2 0 1 2 0 0 --fraction --solver plain, 25/54",
    "orange-juice 100 2 -2 2 100 2 -2 1, 0.686786962195",
    "dice-gamble n=10 --fraction, 615979625/186624",
    "dice-gamble 1000 --digits 9, 15931.135148103",
    "hey-kakao 1 1 1, 60.081379409125",
    "hey-kakao 50 14 95 --digits 7, 138.8802066",
    "hey-kakao 1 50 50 --mod 7, 6",
    "hey-kakao 1 50 50 --fast, 1.625",
    "hey-kakao 1000 50 50 --beyond-limits --fraction, 1625"
  })
  void printsKnownAnswers(String line, String answer) {
    assertThat(Run.line("solve " + line).answer()).isEqualTo(answer);
  }

  @Test
  void explainsASelfReferentialPair() {
    assertThat(Run.line("solve orange-juice 1 0 0 2 1 0 0 2 --explain").answer())
        .contains(
            "A = 5/18 + 13/18 B",
            "B = 13/18 A",
            "A = 18/31",
            "Fight[hp1=1, hp2=1, firstAttacks=true]");
    assertThat(Run.line("solve dice-gamble 50 --explain").answer().lines().count()).isLessThan(100);
  }

  @Test
  void theTwoFightersChancesAddToOne() {
    Random random = new Random(2);
    Problem problem = BuiltIns.named("orange-juice");
    Solver solver = new Solver(problem, Budget.DEFAULT);
    for (int i = 0; i < 40; i++) {
      String[] fighters =
          Stream.generate(
                  () ->
                      (1 + random.nextInt(12))
                          + " "
                          + (random.nextInt(5) - 2)
                          + " "
                          + (random.nextInt(5) - 2)
                          + " "
                          + (random.nextInt(5) - 2))
              .limit(2)
              .toArray(String[]::new);
      Input input = problem.signature().parse(fighters[0] + " " + fighters[1]);
      // The second fighter's chance is the first one's in the swapped fight, where it defends
      // first.
      Input swapped = problem.signature().parse(fighters[1] + " " + fighters[0]);
      Explored fight = solver.explore(swapped);
      Explored defending =
          problem.explore(
              List.of(problem.bind(swapped), secondToAttack(problem.bind(swapped))),
              Budget.DEFAULT);
      assertThat(defending.names().name(defending.starts()[1]))
          .isEqualTo(fight.names().name(fight.starts()[0]).replace("true", "false"));
      Rational second =
          (Rational)
              Solution.of(defending, defending.starts(), Method.TUNED, Progress.NONE)
                  .values()
                  .get(1);
      assertThat(second.add((Rational) solver.exact(input)))
          .as("%s", input)
          .isEqualTo(Rational.ONE);
    }
  }

  private static Instance secondToAttack(Instance instance) {
    Model<Object> model =
        new Model<>() {
          @Override
          public Object start(Play play) {
            try {
              Constructor<?> fight =
                  ((Model<?>) instance.model()).start(play).getClass().getDeclaredConstructors()[0];
              fight.setAccessible(true);
              return fight.newInstance(
                  instance.input().get(0).numerator().intValue(),
                  instance.input().get(4).numerator().intValue(),
                  false);
            } catch (ReflectiveOperationException e) {
              throw new LinkageError(e.getMessage(), e);
            }
          }

          @Override
          public Object step(Object state, Play play) {
            throw new UnsupportedOperationException();
          }
        };
    return new Instance(instance.input(), model, instance.model());
  }

  @Test
  void tablesAndBatchesKeepTheirOrderAndAgreeWithSingleInputs() {
    List<String> table =
        Run.line(
                "solve orange-juice hp1=1..3 atk1=0 def1=0 evd1=2,-2 hp2=1..2 atk2=0 def2=0 evd2=2 --fraction --format csv")
            .answer()
            .lines()
            .skip(1)
            .toList();
    assertThat(table).hasSize(12).startsWith("1,0,0,2,1,0,0,2,18/31");
    List<String> inputs =
        table.stream().map(row -> row.substring(0, row.lastIndexOf(','))).toList();
    List<String> batch =
        Run.withInput(
                String.join("\r\n\r\n", inputs), "solve", "orange-juice", "--batch", "--fraction")
            .answer()
            .lines()
            .toList();
    for (int i = 0; i < table.size(); i++) {
      String alone = Run.withInput(inputs.get(i), "solve", "orange-juice", "--fraction").answer();
      assertThat(table.get(i)).endsWith("," + alone);
      assertThat(batch.get(i)).isEqualTo(alone);
    }
  }

  @Test
  void jsonCarriesExactValuesAsStrings() {
    JsonNode json = Run.line("solve orange-juice 1 0 0 2 1 0 0 2 --fast --format json").json();
    assertThat(json.get("input").textValue()).isEqualTo("1 0 0 2\n1 0 0 2");
    assertThat(json.get("exact").textValue()).isEqualTo("18/31");
    assertThat(json.get("decimal").textValue()).isEqualTo("0.580645161290");
    assertThat(json.get("states").intValue()).isEqualTo(2);
    assertThat(json.get("fast").doubleValue()).isBetween(18.0 / 31 - 1e-15, 18.0 / 31 + 1e-15);
  }

  static Stream<byte[]> savedForms() {
    return Stream.of(
        SAMPLE.replace("\n", "\r\n").getBytes(UTF_8),
        ("\uFEFF" + SAMPLE).getBytes(UTF_8),
        ("\uFEFF" + SAMPLE).getBytes(UTF_16LE),
        ("\uFEFF" + SAMPLE).getBytes(UTF_16BE),
        SAMPLE.getBytes(UTF_16LE),
        SAMPLE.replace(' ', '\t').getBytes(UTF_8),
        SAMPLE.replace(' ', '\u00A0').getBytes(UTF_8),
        SAMPLE.replace(' ', '\u00A0').getBytes(ISO_8859_1),
        ("\n\n" + SAMPLE.replace("\n", "\n\n")).getBytes(UTF_8),
        "+4 +1 \u22121 +2 5 1 -1 1".getBytes(UTF_8),
        "4, 1, -1, 2\n5, 1, -1, 1".getBytes(UTF_8),
        (SAMPLE + "\032").getBytes(UTF_8));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsInputHoweverItWasSaved(byte[] bytes) {
    assertThat(Run.withInput(bytes, "solve", "orange-juice").answer()).isEqualTo("0.549831898994");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hey-kakao 1 50 | k is missing | 1..100",
        "hey-kakao 1 50 50 7 | is extra | k",
        "hey-kakao 4.5 50 50 | a = '4.5' | 1..100",
        "hey-kakao 1 many 50 | d = 'many' | 1..100",
        "hey-kakao 1 50 101 | k = '101' | 1..100",
        "hey-kakao 1 50 99999999999999999999 --beyond-limits | 99999999999999999999 | 2147483647",
        "hey-kakao nowhere.in | nowhere.in | no such file",
        "hey-kakoa 1 1 1 | hey-kakoa | did you mean hey-kakao",
        "hey-kakao 1 50 50 --mod 2 | --mod 2 | 13/8",
        "hey-kakao 1 1 1 --max-states 10 | more than 10 states | --max-states",
        "hey-kakao 1 1 1 --digits 100001 | --digits | 100000",
        "hey-kakao a=1 d=2 | k is not set | 1..100",
        "hey-kakao a=1 d=2 kk=3 | kk | did you mean k",
        "hey-kakao 1 1 1 --fraction --fast | only one | --fast",
        "hey-kakao 1 1 1 --fracton | --fracton | --fraction",
        "hey-kakao a=3..1 d=1 k=1 | 3..1 | empty"
      })
  void refusesBadInputInOneLine(String line, String first, String second) {
    Run.line("solve " + line).assertRefused(first, second);
  }

  @Test
  void refusesAnOversizedInputAndNamesABadLine() {
    Run.withInput(new byte[InputText.MAX_BYTES + 1], "solve", "dice-gamble").assertRefused("16 MB");
    Run.withInput("3\n\n2\n", "solve", "dice-gamble", "--batch").assertRefused("line 3", "n = '2'");
  }

  @Test
  void describesAProblem() {
    assertThat(Run.line("problems").answer()).contains(BuiltIns.NAMES);
    assertThat(Run.line("problems dice-gamble").answer()).contains("3..1000", "1229.166666666667");
  }
}
