package dev.trueodds.mark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Answer;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Limit;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.Value;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTest {
  private static Mark mark(Rule.Kind kind, String format, String answers, String output) {
    return new Rule(kind, Tolerance.DEFAULT)
        .mark(new Sheet(format(format), answers(answers)), output);
  }

  private static OutputFormat format(String name) {
    return switch (name) {
      case "fraction" -> new OutputFormat("", "", true, -1, false, " ", null, "Infinity");
      case "code" -> new OutputFormat("", "", false, -1, false, " ", null, "-1");
      case "exact code" -> new OutputFormat("", "", false, 2, true, " ", null, "-1");
      case "cases" -> new OutputFormat("Case #{}: ", "", false, -1, false, " ", null, "Infinity");
      case "percent" -> new OutputFormat("p=", "%", false, -1, false, ",", null, "no,never");
      case "days" -> new OutputFormat("", " days", false, -1, false, " ", null, "Infinity");
      default -> OutputFormat.PLAIN;
    };
  }

  private static Answer answer(List<Value> numbers) {
    return new Answer(Input.of(List.of()), numbers, 0);
  }

  /** Cases are parted by semicolons, and their numbers by spaces. */
  private static List<Answer> answers(String text) {
    return Stream.of(text.split(";", -1))
        .map(numbers -> answer(Stream.of(numbers.split(" ", -1)).map(RuleTest::value).toList()))
        .toList();
  }

  private static Value value(String text) {
    return Value.of(
        text.equals("Infinity") ? Infinity.POSITIVE : NumberText.printed(text).orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PRINTED | plain      | Infinity | inf          | ACCEPTED
          PRINTED | plain      | Infinity | 1e308        | WRONG_ANSWER
          PRINTED | plain      | Infinity | -inf         | WRONG_ANSWER
          PRINTED | plain      | Infinity | many         | MALFORMED_OUTPUT
          PRINTED | plain      | 2        | inf          | MALFORMED_OUTPUT
          STORED  | plain      | 2        | inf          | WRONG_ANSWER
          PRINTED | plain      | 2        | two          | MALFORMED_OUTPUT
          PRINTED | plain      | 1/2      | 1/2          | MALFORMED_OUTPUT
          STORED  | plain      | 1/2      | 1/2          | ACCEPTED
          PRINTED | code       | Infinity | -1.0000001   | ACCEPTED
          PRINTED | code       | Infinity | -1.001       | WRONG_ANSWER
          PRINTED | exact code | Infinity | -1.00        | WRONG_ANSWER
          PRINTED | fraction   | 2/3      | 2/3          | ACCEPTED
          PRINTED | fraction   | 2/3      | 4/6          | WRONG_ANSWER
          STORED  | fraction   | 2/3      | 4/6          | ACCEPTED
          STORED  | fraction   | 2/3      | 3/4          | WRONG_ANSWER
          PRINTED | fraction   | 2        | 2            | ACCEPTED
          PRINTED | fraction   | 2        | 2.0          | WRONG_ANSWER
          PRINTED | percent    | 1 2      | P=1%,2.0%    | ACCEPTED
          PRINTED | percent    | 1 2      | p=1%,3%      | WRONG_ANSWER
          PRINTED | percent    | 1 2      | p=1,2%       | MALFORMED_OUTPUT
          PRINTED | percent    | 1 2      | p=1%,no,never | WRONG_ANSWER
          PRINTED | percent    | Infinity 2 | p=no,never,2% | ACCEPTED
          PRINTED | days       | 3        | 3 DAYS       | ACCEPTED
          PRINTED | days       | 3        | 3 weeks      | MALFORMED_OUTPUT
          PRINTED | plain      | 1 2      | 5            | MALFORMED_OUTPUT
          PRINTED | plain      | 1;2      | 5            | WRONG_ANSWER
          """)
  void eachOutputGetsItsVerdict(
      Rule.Kind kind, String format, String answers, String output, Verdict verdict) {
    assertThat(mark(kind, format, answers, output).verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PRINTED | plain | 1       | 2                     | expected 1.0
          PRINTED | plain | 1       | 1 1                   | token 2, '1', is extra
          PRINTED | plain | 1 2     | 1.1 3                 | token 2: expected 2.0
          PRINTED | plain | 1 2     | 3 2.1                 | token 1: expected 1.0
          PRINTED | plain | 1;2;3   | 1 2.1 9               | case 2, token 2: expected 2.0
          PRINTED | days  | 3       | 4 days                | token 1: expected 3.0
          PRINTED | cases | 1;2     | Case #1: 1 Case #3: 2 | case 2, token 5: expected '#2:'
          PRINTED | cases | 1       | Case #1:              | token 3: the output ends too soon
          PRINTED | fraction | 2/3  | 3/4                   | expected exactly 2/3, found 3/4
          ROUNDED | fraction | 2/3  | 3/4                   | has 3/4, and should have 2/3
          ROUNDED | plain | 13/8    | 2                     | has 2, and should have 1.625
          ROUNDED | plain | 1/3000  | 3.4e-4                | has 3.4e-4, and should have 0.000333333
          """)
  void aFaultIsNamedWithItsPlace(
      Rule.Kind kind, String format, String answers, String output, String detail) {
    assertThat(mark(kind, format, answers, output).detail()).startsWith(detail);
  }

  @Test
  void aMisprintIsShownToItsOwnDigits() {
    Mark mark = mark(Rule.Kind.ROUNDED, "plain", "2/3", "0.66");
    assertThat(mark.detail()).isEqualTo("has 0.66, and should have 0.67");
  }

  @Test
  void aRightOutputHasItsGreatestError() {
    Mark mark = mark(Rule.Kind.PRINTED, "plain", "0;1 1", "0 1 1.0000005");
    assertThat(mark.error()).isEqualTo(Rational.of(1, 2_000_000));
    assertThat(mark.spot().index()).isEqualTo(1);
  }

  @Test
  void casesAreWrittenFromTheFirstNumber() {
    assertThat(new Sheet(format("cases"), answers("1;2"), 7).text(value -> value.decimal(0)))
        .isEqualTo("Case #7: 1\nCase #8: 2\n");
  }

  /** At a relative limit of 2, 0.5 is near both -1 and 1, but not near 0.1 between them. */
  @ParameterizedTest
  @CsvSource({"1/10, WRONG_ANSWER", "1/5, ACCEPTED"})
  void aWideLimitIsHeldToTheFraction(String exact, Verdict verdict) {
    Value wide = Value.within(new Interval(Rational.of(-1), Rational.ONE), value(exact)::exact);
    Rule rule =
        new Rule(Rule.Kind.PRINTED, List.of(new Limit(Rational.of(2), ErrorMeasure.RELATIVE)));
    Sheet sheet = new Sheet(OutputFormat.PLAIN, List.of(answer(List.of(wide))));
    assertThat(rule.mark(sheet, "0.5").verdict()).isEqualTo(verdict);
  }
}
