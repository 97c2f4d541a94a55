package dev.trueodds.judge;

import dev.trueodds.arith.Rational;
import dev.trueodds.arith.Scientific;
import dev.trueodds.arith.Tolerance;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Names a likely cause of a failure, when the failing runs agree on one. */
final class Diagnosis {
  private Diagnosis() {}

  static Optional<String> of(Trial first, Trial smallest, Program program, Tolerance tolerance) {
    String text = smallest.output().text().strip();
    if (smallest.verdict() == Verdict.MALFORMED_OUTPUT) {
      return Optional.of(malformed(text));
    }
    if (smallest.verdict() != Verdict.WRONG_ANSWER) {
      return Optional.empty();
    }
    for (Trial trial : List.of(smallest, first, smallest)) {
      if (!program.run(trial.test().input()).text().equals(trial.output().text())) {
        return Optional.of(
            "a different answer on each run: a simulation cannot reach this tolerance");
      }
    }
    if (both(
        first,
        smallest,
        (x, a) -> tolerance.accepted(Rational.ONE.subtract(a)).contains(Rational.from(x)))) {
      return Optional.of("it prints 1 - p, the chance of the opposite event");
    }
    if (both(
        first,
        smallest,
        (x, a) ->
            x.scale() != 0
                && Rational.from(x).subtract(a).abs().compareTo(Rational.from(x.ulp())) < 0)) {
      return Optional.of("too few digits printed: the digits that are there are right");
    }
    return Optional.empty();
  }

  private static String malformed(String text) {
    if (text.isEmpty()) {
      return "no output: print the answer on standard output";
    }
    if (text.matches("[-+]?\\d+,\\d+([eE][-+]?\\d+)?")) {
      return "a decimal comma: print in the C or root locale";
    }
    if (text.matches("(?i)[-+]?(nan|inf|infinity)")) {
      return "not a finite number: look for a division by zero";
    }
    return text.matches("-?\\d+/\\d+")
        ? "a fraction: print a decimal"
        : "extra text: print one number and nothing else";
  }

  private static boolean both(Trial first, Trial second, BiPredicate<BigDecimal, Rational> test) {
    return Stream.of(first, second)
        .allMatch(
            trial ->
                trial.test().lower() instanceof Rational answer
                    && Scientific.parse(trial.output().text().strip())
                        .flatMap(Scientific::modest)
                        .filter(printed -> test.test(printed, answer))
                        .isPresent());
  }
}
