package dev.trueodds.judge;

import static java.util.Objects.requireNonNull;

import dev.trueodds.candidate.Reply;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Scientific;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.support.Control;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names a likely cause of the smallest failure, and tests each theory on further runs.
 *
 * @param others more trials, failed or not, which are run only if they are needed
 * @param runInputs gives nothing for a file that is too large to solve
 */
record Diagnosis(
    Trial smallest,
    Supplier<List<Trial>> others,
    Function<TestCase, Trial> rerun,
    Function<List<Input>, Optional<Trial>> runInputs,
    Tolerance tolerance,
    Wording wording) {
  private static final List<Long> USUAL_MODULI =
      List.of(998_244_353L, 1_000_000_007L, 1_000_000_009L);

  /** How a shell or an interpreter says that the program, or a library of it, is missing. */
  private static final Pattern NEVER_STARTED =
      Pattern.compile(
          "(?i)^it exited with code 12[67]|can(no|')t open (file|perl script|source file|shared object)|LoadError");

  /** The suspicion comes from the program's text, so it counts only where the runs bear it out. */
  Optional<String> cause(Optional<String> suspicion) {
    if (suspicion.isPresent() && failsInSilence()) {
      return suspicion;
    }
    return switch (smallest.verdict()) {
      case MALFORMED_OUTPUT -> Optional.of(malformed(smallest));
      case RUNTIME_ERROR -> crash(smallest.output().detail());
      case WRONG_ANSWER -> wrong();
      default -> Optional.empty();
    };
  }

  /** No run prints anything, and neither a hang nor the message of a crash explains that. */
  private boolean failsInSilence() {
    return smallest.isSilent()
        && smallest.verdict() != Verdict.TIME_LIMIT
        && (smallest.verdict() != Verdict.RUNTIME_ERROR
            || !smallest.output().detail().contains(": "))
        && others.get().stream().allMatch(Trial::isSilent);
  }

  private static Optional<String> crash(String detail) {
    if (detail.matches("(?s).*(No such file|FileNotFound|NoSuchFile).*")
        && !NEVER_STARTED.matcher(detail).find()) {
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

  private Optional<String> wrong() {
    Sheet.Spot spot = smallest.mark().spot();
    OutputFormat format = smallest.sheet().format();
    if (spot != null && spot.expected().infinity() != null) {
      return Infinity.parse(spot.found()).equals(Optional.of(spot.expected().infinity()))
          ? Optional.of(
              "this problem writes an infinite answer as " + UserText.quote(format.infinity()))
          : leftOver();
    }
    if (spot != null && spot.found().equalsIgnoreCase(format.infinity())) {
      return leftOver().or(() -> Optional.of("it takes a finite answer for an infinite one"));
    }
    if (spot != null && format.modulus() != null) {
      return spot.found().matches("\\d+")
          ? leftOver()
          : spot.found().matches("-\\d+")
              ? Optional.of("a negative residue, from a subtraction or an overflow")
              : Optional.of(
                  "it prints no residue, but the answers are whole numbers from 0, modulo "
                      + format.modulus());
    }
    for (long modulus :
        spot == null || !spot.found().matches("\\d{4,10}") ? List.<Long>of() : USUAL_MODULI) {
      Rational answer = (Rational) requireNonNull(spot).expected().exact();
      BigInteger scaled = new BigInteger(spot.found()).multiply(answer.denominator());
      if (scaled.subtract(answer.numerator()).mod(BigInteger.valueOf(modulus)).signum() == 0) {
        return Optional.of(
            wording.of(
                "it prints the residue modulo " + modulus + " where a decimal is expected",
                Remedy.of("; pass ", Control.MOD, " " + modulus)));
      }
    }
    List<Trial> witnesses =
        Stream.concat(Stream.of(smallest), others.get().stream())
            .filter(trial -> trial.output().failure() == null)
            .toList();
    for (Trial trial : witnesses) {
      Reply again = rerun.apply(trial.test()).output();
      if (trial.sheet().layout().firstCase() == 1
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
        && all(witnesses, (x, a) -> isCutShort(x, a) || tolerance.accepts(Rational.from(x), a))
        && !all(witnesses, (x, a) -> x.unscaledValue().abs().bitLength() <= 1)
        && !all(witnesses, (x, a) -> x.scale() == 1 && x.stripTrailingZeros().scale() <= 0)) {
      return Optional.of("too few digits printed: the digits that are there are right");
    }
    return leftOver();
  }

  private Optional<String> leftOver() {
    return smallest.test().answers().size() > 1
            && runInputs.apply(List.of(smallest.input())).filter(Trial::accepted).isPresent()
        ? Optional.of(
            "the case is right in a file of its own, so something is left over from the case before")
        : Optional.empty();
  }

  private static boolean isComplement(BigDecimal printed, Rational answer, Tolerance tolerance) {
    return tolerance.accepts(Rational.from(printed), Rational.ONE.subtract(answer));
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
    if (text.matches("(?i)[-+]?nan") || Infinity.parse(text).isPresent()) {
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
                    && trial.mark().spot().expected().closeEnds(60).get(0)
                        instanceof Rational answer
                    && Scientific.parse(trial.mark().spot().found())
                        .flatMap(Scientific::modest)
                        .filter(printed -> test.test(printed, answer))
                        .isPresent());
  }
}
