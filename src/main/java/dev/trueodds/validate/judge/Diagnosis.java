package dev.trueodds.validate.judge;

import static java.util.Objects.requireNonNull;

import dev.trueodds.number.Rational;
import dev.trueodds.number.Scientific;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.validate.checker.Sheet;
import dev.trueodds.validate.program.Program;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Names a likely cause of a failure, when the failing runs agree on one. */
final class Diagnosis {
  private static final List<Long> USUAL_MODULI =
      List.of(998_244_353L, 1_000_000_007L, 1_000_000_009L);

  private Diagnosis() {}

  /**
   * Looks at the smallest failure, and tests each theory on further runs.
   *
   * @param others more trials, failed or not, which are run only if they are needed
   */
  static Optional<String> of(
      Trial smallest,
      Supplier<List<Trial>> others,
      Function<TestCase, Trial> rerun,
      Tolerance tolerance,
      Program program) {
    Optional<String> suspicion = program.suspicion();
    if (suspicion.isPresent()) {
      return suspicion;
    }
    return switch (smallest.verdict()) {
      case MALFORMED_OUTPUT -> Optional.of(malformed(smallest));
      case RUNTIME_ERROR -> crash(smallest.output().detail());
      case WRONG_ANSWER -> wrong(smallest, others, rerun, tolerance);
      default -> Optional.empty();
    };
  }

  private static Optional<String> crash(String detail) {
    if (detail.matches("(?s).*(No such file|FileNotFound|NoSuchFile).*")
        && !detail.contains("can't open file")) {
      return Optional.of("it looks for a file, but the input comes on standard input");
    }
    if (detail.matches("(?s).*could not convert string to float: '-?\\d+/\\d+.*")) {
      return Optional.of(
          "an input is a fraction, such as 1/3; read it as one, or give its range a decimal step");
    }
    return detail.matches("(?s).*(segmentation|RecursionError|StackOverflow|stack overflow).*")
        ? Optional.of(
            "deep recursion may have overflowed the stack; contest judges allow more, as ulimit -s unlimited does")
        : Optional.empty();
  }

  private static Optional<String> wrong(
      Trial smallest,
      Supplier<List<Trial>> others,
      Function<TestCase, Trial> rerun,
      Tolerance tolerance) {
    Sheet.Spot spot = smallest.mark().spot();
    OutputFormat format = smallest.sheet().format();
    if (spot != null && format.modulus() != null) {
      return spot.found().matches("\\d+")
          ? leftOver(smallest)
          : spot.found().matches("-\\d+")
              ? Optional.of("a negative residue, from a subtraction or an overflow")
              : Optional.of(
                  "it prints no residue, but the answers are whole numbers from 0, modulo "
                      + format.modulus());
    }
    for (long modulus :
        spot == null || !spot.found().matches("\\d{4,10}") || spot.expected().infinity() != null
            ? List.<Long>of()
            : USUAL_MODULI) {
      Rational answer = (Rational) requireNonNull(spot).expected().exact();
      BigInteger scaled = new BigInteger(spot.found()).multiply(answer.denominator());
      if (scaled.subtract(answer.numerator()).mod(BigInteger.valueOf(modulus)).signum() == 0) {
        return Optional.of(
            "it prints the residue modulo "
                + modulus
                + " where a decimal is expected; pass --mod "
                + modulus);
      }
    }
    List<Trial> witnesses =
        Stream.concat(Stream.of(smallest), others.get().stream())
            .filter(trial -> trial.output().failure() == null)
            .toList();
    for (Trial trial : witnesses) {
      Program.Output again = rerun.apply(trial.test()).output();
      if (trial.sheet().firstCase() == 1
          && again.failure() == null
          && !again.text().strip().equals(trial.output().text().strip())) {
        return Optional.of(
            "a different answer on each run: a simulation cannot reach this tolerance");
      }
    }
    if (all(witnesses, (x, a) -> isComplement(x, a, tolerance))) {
      return Optional.of("it prints 1 - p, the chance of the opposite event");
    }
    // A constant 0 or 1 is within one unit of every probability, and 3.0 may be a whole double.

    if (!format.exact()
        && all(
            witnesses,
            (x, a) -> isCutShort(x, a) || tolerance.accepted(a).contains(Rational.from(x)))
        && !all(witnesses, (x, a) -> x.unscaledValue().abs().bitLength() <= 1)
        && !all(witnesses, (x, a) -> x.scale() == 1 && x.stripTrailingZeros().scale() <= 0)) {
      return Optional.of("too few digits printed: the digits that are there are right");
    }
    return leftOver(smallest);
  }

  /** Shrinking tries each case alone first, so several remain only if they fail together. */
  private static Optional<String> leftOver(Trial smallest) {
    return smallest.test().answers().size() > 1
        ? Optional.of(
            "the case is right in a file of its own, so something is left over from the case before")
        : Optional.empty();
  }

  private static boolean isComplement(BigDecimal printed, Rational answer, Tolerance tolerance) {
    return tolerance.accepted(Rational.ONE.subtract(answer)).contains(Rational.from(printed));
  }

  private static boolean isCutShort(BigDecimal printed, Rational answer) {
    return Rational.from(printed).subtract(answer).abs().compareTo(Rational.from(printed.ulp()))
        < 0;
  }

  private static String malformed(Trial trial) {
    Sheet.Spot spot = trial.mark().spot();
    String whole = trial.output().text().strip();
    String text = spot != null ? spot.found() : whole;
    if (whole.indexOf('\0') >= 0 || whole.startsWith("\uFEFF")) {
      return (whole.startsWith("\uFEFF") ? "a byte-order mark" : "UTF-16 text")
          + ": print plain ASCII";
    }
    if (text.isEmpty()) {
      return "no output: read standard input, and print the answer on standard output";
    }
    if (text.matches("[-+]?\\d+,\\d+([eE][-+]?\\d+)?")) {
      return "a decimal comma: print in the C or root locale";
    }
    if (text.matches("[-+]?\\d{1,3}([,.]\\d{3}){1,9}[,.]\\d+")) {
      return "a thousands separator: print in the C or root locale";
    }
    if (text.matches("(?i)[-+]?(nan|inf|infinity)")) {
      return "not a finite number: look for a division by zero";
    }
    return text.matches("-?\\d+/\\d+")
        ? "a fraction: print a decimal"
        : trial.sheet().where(0, 1).isEmpty()
            ? "extra text: print one number and nothing else"
            : "the layout differs from the expected output";
  }

  private static boolean all(List<Trial> trials, BiPredicate<BigDecimal, Rational> test) {
    return trials.stream()
        .allMatch(
            trial ->
                trial.mark().spot() != null
                    && trial.mark().spot().expected().ends(60).get(0) instanceof Rational answer
                    && Scientific.parse(trial.mark().spot().found())
                        .flatMap(Scientific::modest)
                        .filter(printed -> test.test(printed, answer))
                        .isPresent());
  }
}
