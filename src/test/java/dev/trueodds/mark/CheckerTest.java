package dev.trueodds.mark;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.number.Limit;
import dev.trueodds.number.Tolerance;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  private static final List<Limit> MILLIONTH = List.of(Limit.of(Tolerance.DEFAULT));

  private static Checker.Outcome check(Checker checker, String output, String answer) {
    return checker.check(output.getBytes(UTF_8), answer.getBytes(UTF_8)).outcome();
  }

  /** The limit is absolute below 1 and relative above, and each end of it is inside. */
  @ParameterizedTest
  @CsvSource({
    "0.500001, 0.5, ACCEPTED",
    "0.499999, 0.5, ACCEPTED",
    "0.50000100000000000000000001, 0.5, WRONG",
    "0.49999899999999999999999999, 0.5, WRONG",
    "2000.002, 2000, ACCEPTED",
    "2000.0020000000000000001, 2000, WRONG",
    "-2000.002, -2e3, ACCEPTED",
    "1e-999999999999, 0, ACCEPTED",
    "1e999999999999, 1, WRONG",
    "inf, Infinity, ACCEPTED",
    "1e308, Infinity, WRONG",
    "nan, 1, MALFORMED",
    "0x1p0, 1, MALFORMED",
    "1 2, 1, MALFORMED",
    "1, 1 2, MALFORMED",
    "yes 1.0, YES 1, ACCEPTED",
    "no 1, YES 1, WRONG"
  })
  void numbersAreComparedExactly(String output, String answer, Checker.Outcome outcome) {
    assertThat(check(new Checker(MILLIONTH, false, false), output, answer)).isEqualTo(outcome);
  }

  @Test
  void eachFlagIsStricter() {
    assertThat(check(new Checker(List.of(), false, false), "1.0", "1"))
        .isEqualTo(Checker.Outcome.WRONG);
    assertThat(check(new Checker(MILLIONTH, true, false), "yes", "YES"))
        .isEqualTo(Checker.Outcome.WRONG);
    assertThat(check(new Checker(MILLIONTH, false, false), "1  2", "1 2\n"))
        .isEqualTo(Checker.Outcome.ACCEPTED);
    assertThat(check(new Checker(MILLIONTH, false, true), "1  2\n", "1 2\n"))
        .isEqualTo(Checker.Outcome.MALFORMED);
  }

  @Test
  void onlyTheAnswerIsDecoded() {
    Checker checker = new Checker(MILLIONTH, false, false);
    byte[] saved = "\uFEFF0.5\r\n".getBytes(UTF_16LE);
    assertThat(checker.check("0.5".getBytes(UTF_8), saved).outcome())
        .isEqualTo(Checker.Outcome.ACCEPTED);
    assertThat(checker.check(saved, "0.5".getBytes(UTF_8)).outcome())
        .isEqualTo(Checker.Outcome.MALFORMED);
  }

  @ParameterizedTest
  @CsvSource({"' ', true", "1 -NaN, true", "banana 1, false"})
  void anAnswerFromABrokenProgramIsAtFault(String answer, boolean broken) {
    assertThat(Checker.faultOf(answer.getBytes(UTF_8)).isPresent()).isEqualTo(broken);
  }
}
