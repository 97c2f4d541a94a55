package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Inputs;
import dev.trueodds.TrueOdds;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every question that gives a number, through every use. The answers are those of the geometric
 * distribution, and of a doubly stochastic ring, whose places are equally likely.
 */
class QuestionUsesTest {
  private static final String FOLDER = "src/test/resources/questions/";
  private static final long PRIME = 998_244_353;

  /** The formula is the answer in awk's arithmetic, and {@code answer} the same exactly. */
  record Asked(
      String model,
      String options,
      UnaryOperator<TrueOdds> asking,
      String formula,
      IntFunction<BigFraction> answer) {
    Run run(String command, String rest, String... program) {
      List<String> words =
          new ArrayList<>(
              List.of(
                  (command + " " + FOLDER + model + ".java " + options + " " + rest).split(" +")));
      words.addAll(List.of(program));
      return Run.of(words.toArray(new String[0]));
    }

    String[] program(String factor) {
      return new String[] {
        "--", "awk", "{ n = $1; printf \"%.12f\\n\", (" + formula + ") * " + factor + " }"
      };
    }

    @Override
    public String toString() {
      return model + " " + options;
    }
  }

  private static BigFraction median(int sides) {
    int rolls = 1;
    while (BigFraction.of(sides - 1, sides).pow(rolls).compareTo(BigFraction.of(1, 2)) > 0) {
      rolls++;
    }
    return BigFraction.of(rolls);
  }

  static Stream<Asked> questions() {
    return Stream.of(
        new Asked(
            "Tries",
            "--variance",
            TrueOdds::variance,
            "2 * n * (2 * n - 1)",
            n -> BigFraction.of(2 * n * (2 * n - 1))),
        new Asked(
            "Tries",
            "--quantile 0.5",
            model -> model.quantile("0.5"),
            "1 + int(log(0.5) / log(1 - 0.5 / n))",
            n -> median(2 * n)),
        new Asked(
            "Tries",
            "--quantity cost --optimize rolls",
            model -> model.quantity("cost").optimize("rolls"),
            "6 * n",
            n -> BigFraction.of(6 * n)),
        new Asked(
            "Tries",
            "--optimize cost --variance",
            model -> model.optimize("cost").variance(),
            "n * (n - 1)",
            n -> BigFraction.of(n * (n - 1))),
        new Asked(
            "Ring", "--long-run", TrueOdds::longRun, "(n - 1) / 2", n -> BigFraction.of(n - 1, 2)),
        new Asked("Spoilt", "", model -> model, "(n + 2) / 2", n -> BigFraction.of(n + 2, 2)));
  }

  @ParameterizedTest
  @MethodSource("questions")
  void isSolvedByEveryRoute(Asked asked) {
    for (int n : new int[] {3, 400}) {
      Rational answer = Rational.from(asked.answer.apply(n));
      String decimal = Decimals.fixed(answer, 12);
      assertThat(asked.run("solve", n + " --fraction").answer()).isEqualTo(answer.toString());
      assertThat(asked.run("solve", n + " --digits 12").answer()).isEqualTo(decimal);
      assertThat(
              Long.parseLong(asked.run("solve", n + " --mod " + PRIME).answer())
                  * answer.denominator().longValue()
                  % PRIME)
          .isEqualTo(answer.numerator().longValue());
      String[] bounds =
          asked.run("solve", n + " --bounds").answer().replaceAll("[\\[\\]]", "").split(", ", -1);
      assertThat(answer).isBetween(NumberText.parse(bounds[0]), NumberText.parse(bounds[1]));
      assertThat(NumberText.parse(bounds[1]).subtract(NumberText.parse(bounds[0])))
          .isLessThan(NumberText.parse("1e-11"));
    }
  }

  @ParameterizedTest
  @MethodSource("questions")
  @DisabledOnOs(OS.WINDOWS)
  void tellsARightProgramFromAWrongOne(Asked asked) {
    for (String command : List.of("judge", "certify")) {
      asked.run(command, "n=2..12", asked.program("1")).answer();
      assertThat(asked.run(command, "n=2..12", asked.program("1.00001")).exit())
          .as(command)
          .isEqualTo(1);
    }
    assertThat(asked.run("certify", "n=2..12").answer()).startsWith("Certified");
  }

  @ParameterizedTest
  @MethodSource("questions")
  void isRememberedByAGoldenSet(Asked asked, @TempDir Path out) throws IOException {
    asked.run("golden write", "n=7 --out " + out).answer();
    assertThat(NumberText.parse(Files.readString(out.resolve("001.frac")).strip()))
        .isEqualTo(Rational.from(asked.answer.apply(7)));
    assertThat(Run.line("golden check " + out).answer()).endsWith("ok");
  }

  @ParameterizedTest
  @MethodSource("questions")
  void worksInTheLibrary(Asked asked) {
    TrueOdds model =
        asked.asking.apply(TrueOdds.problem(FOLDER + asked.model + ".java")).settings("n=2..12");
    ToDoubleFunction<Inputs> right =
        inputs -> asked.answer.apply(inputs.integer("n")).doubleValue();
    ToDoubleFunction<Inputs> wrong =
        inputs -> right.applyAsDouble(inputs) + (inputs.integer("n") == 12 ? 1 : 0);
    assertThat(model.solve("9").fraction()).isEqualByComparingTo(asked.answer.apply(9));
    assertThat(model.judge(right).accepted()).isTrue();
    assertThat(model.judge(wrong).accepted()).isFalse();
    assertThat(model.certify(right).certified()).isTrue();
    assertThat(model.certify(wrong).certified()).isFalse();
  }
}
