package dev.trueodds.mark;

import static java.util.Objects.requireNonNull;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Limit;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Scientific;
import dev.trueodds.number.Target;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/**
 * The one rule that says whether an output is right, for every command.
 *
 * @param limits a number must be within one of them; the first measures its error
 */
public record Rule(Kind kind, List<Limit> limits) {
  /** An error is worked out from an enclosure of so many bits. */
  private static final int BITS = 60;

  /** The first case that fails, and in it the greatest error; or else the greatest error of all. */
  private static final Comparator<Mark> WORST_FIRST =
      Comparator.comparingInt(
              (Mark mark) ->
                  mark.isAccepted() ? Integer.MAX_VALUE : requireNonNull(mark.spot()).answer())
          .thenComparing(Mark::error, (a, b) -> Exact.compare(b, a));

  /** What is asked of a finite number. */
  public enum Kind {
    /** A program's output: a decimal within the tolerance, or the very text of an exact format. */
    PRINTED,
    /** An answer that someone saved: the same, or a fraction. */
    STORED,
    /** A published answer: right in every digit that it has. */
    ROUNDED
  }

  public Rule(Kind kind, Tolerance tolerance) {
    this(kind, List.of(Limit.of(tolerance)));
  }

  /** The mark of a whole output, which is that of its worst number if it is laid out rightly. */
  public Mark mark(Sheet sheet, String output) {
    Layout.Reading reading = sheet.read(output);
    List<Mark> marks =
        !reading.isWhole() && sheet.answers().size() == 1
            ? List.of()
            : sheet.spots(reading).stream().map(spot -> mark(sheet, spot)).toList();
    Mark worst =
        marks.stream()
            .min(WORST_FIRST)
            .orElse(new Mark(Verdict.ACCEPTED, Rational.ZERO, Rational.ZERO, null, ""));
    if (worst.isAccepted() && !reading.isWhole()) {
      return Mark.failed(Verdict.MALFORMED_OUTPUT, reading.mismatch());
    }
    Exact relative =
        marks.stream().map(Mark::relativeError).max(Exact::compare).orElse(Rational.ZERO);
    return new Mark(worst.verdict(), worst.error(), relative, worst.spot(), worst.detail());
  }

  /** The mark of one number. */
  public Mark mark(Sheet sheet, Sheet.Spot spot) {
    Infinity infinity = spot.expected().infinity();
    Mark mark =
        infinity != null
            ? ofInfinite(sheet.format(), spot, infinity)
            : ofFinite(sheet.format(), spot, spot.expected());
    return mark.isAccepted()
        ? mark
        : new Mark(
            mark.verdict(),
            mark.error(),
            mark.relativeError(),
            spot,
            sheet.where(spot.answer(), spot.token()) + mark.detail());
  }

  /** A spelling that is a number, such as -1, is held to the rule for numbers. */
  private Mark ofInfinite(OutputFormat format, Sheet.Spot spot, Infinity infinity) {
    String right = format.spelled(infinity.toString());
    boolean usual = right.equals(infinity.toString());
    if (usual && Infinity.parse(spot.found()).isEmpty() && number(spot.found()).isEmpty()) {
      return unreadable(Verdict.MALFORMED_OUTPUT, spot, "is not a number");
    }
    return exactly(
        usual
            ? Infinity.parse(spot.found()).equals(Optional.of(infinity))
            : right.equalsIgnoreCase(spot.found())
                || (!format.isExact()
                    && Scientific.parse(right)
                        .filter(
                            code ->
                                ofFinite(format, spot, Value.of(code.approximate())).isAccepted())
                        .isPresent()),
        spot,
        right);
  }

  private Mark ofFinite(OutputFormat format, Sheet.Spot spot, Value expected) {
    if (format.fraction() && kind == Kind.PRINTED && spot.found().matches("-?\\d+/\\d+")) {
      String right = expected.exact().toString();
      return exactly(right.equals(spot.found()), spot, right);
    }
    Exact number = number(spot.found()).orElse(null);
    if (number == null) {
      boolean claimsInfinity =
          Infinity.parse(spot.found()).isPresent()
              ? kind != Kind.PRINTED
              : spot.found().equalsIgnoreCase(format.infinity());
      return claimsInfinity
          ? unreadable(Verdict.WRONG_ANSWER, spot, "stands for an answer that is finite")
          : unreadable(Verdict.MALFORMED_OUTPUT, spot, "is not a number");
    }
    if (format.modulus() != null) {
      String right = expected.exact().toString();
      return exactly(
          right.equals(spot.found())
              || (kind == Kind.STORED && hasResidue(spot.found(), format.modulus(), right)),
          spot,
          right);
    }
    if (format.fraction()) {
      String right = expected.exact().toString();
      return exactly(
          kind == Kind.PRINTED ? right.equals(spot.found()) : number.equals(expected.exact()),
          spot,
          right);
    }
    if (format.exact()) {
      List<String> right = roundings(expected, format.digits());
      boolean mayBeFraction = kind != Kind.PRINTED && spot.found().matches("-?\\d+(/\\d+)?");
      return exactly(
          right.contains(spot.found()) || (mayBeFraction && isEqual(expected, number)),
          spot,
          right.get(0));
    }
    return kind == Kind.ROUNDED
        ? ofRounded(format, spot, expected, number)
        : ofNear(spot, expected, number);
  }

  /** The value of a decimal, or of a fraction where one may stand. */
  private Optional<Exact> number(String text) {
    return kind == Kind.PRINTED && text.indexOf('/') >= 0
        ? Optional.empty()
        : NumberText.printed(text);
  }

  private Mark ofNear(Sheet.Spot spot, Value expected, Exact number) {
    Mark mark = measured(isNear(spot.found(), expected, number), spot, expected, number, "");
    if (mark.isAccepted()) {
      return mark;
    }
    List<Exact> ends = expected.closeEnds(BITS);
    return new Mark(
        mark.verdict(),
        mark.error(),
        mark.relativeError(),
        spot,
        "expected "
            + expected.keepingDigits(Decimals.placesShowing(number, ends.get(0)))
            + ", found "
            + UserText.escape(spot.found(), 60)
            + ", which differs by "
            + Decimals.upward(greatest(ends, ErrorMeasure.ABSOLUTE, number)));
  }

  /** Below a limit of 1 both ends of the accepted range rise with the answer, so bounds decide. */
  private boolean isNear(String found, Value expected, Exact number) {
    Scientific decimal = Scientific.parse(found).orElse(null);
    ToIntBiFunction<Exact, Limit> side =
        (answer, limit) ->
            decimal != null
                ? Target.of((Rational) answer).side(decimal, limit)
                : Target.of((Rational) answer).side((Rational) number, limit);
    return limits.stream()
        .anyMatch(
            limit ->
                limit.size().compareTo(Rational.ONE) >= 0
                    ? side.applyAsInt(expected.exact(), limit) == 0
                    : expected.decide(2 * BITS, answer -> side.applyAsInt(answer, limit)) == 0);
  }

  /** A whole number must also be within the limits: 2 stands for 1.625 only by declaration. */
  private Mark ofRounded(OutputFormat format, Sheet.Spot spot, Value expected, Exact number) {
    String found = spot.found();
    if (found.indexOf('/') >= 0) {
      return isEqual(expected, number)
          ? exactly(true, spot, "")
          : measured(false, spot, expected, number, misprint(spot, expected.exact().toString()));
    }
    BigDecimal decimal = Scientific.parse(found).flatMap(Scientific::modest).orElse(null);
    if (decimal == null) {
      return unreadable(
          Verdict.MALFORMED_OUTPUT,
          spot,
          "is not a number of at most " + Decimals.MAX_PLACES + " digits");
    }
    boolean whole = format.digits() != 0 && found.matches("[-+]?\\d+");
    if (roundings(expected, decimal.scale()).contains(decimal.toPlainString())
        && (!whole || isNear(found, expected, number))) {
      return measured(true, spot, expected, number, "");
    }
    String right =
        whole || found.matches(".*[eE].*")
            ? expected.keepingDigits(Math.max(Decimals.DEFAULT_PLACES, decimal.precision()))
            : expected.decimal(decimal.scale());
    return measured(false, spot, expected, number, misprint(spot, right));
  }

  /** Either rounding of an exact tie is right. */
  private static List<String> roundings(Value value, int places) {
    return Stream.of(RoundingMode.HALF_UP, RoundingMode.HALF_DOWN)
        .map(mode -> value.decimal(places, mode))
        .toList();
  }

  private static boolean isEqual(Value value, Exact number) {
    return value.decide(BITS, end -> Integer.signum(Exact.compare(end, number))) == 0;
  }

  private static boolean hasResidue(String found, BigInteger modulus, String residue) {
    return found.indexOf('/') >= 0
        && NumberText.printed(found).orElseThrow() instanceof Rational fraction
        && fraction.denominator().gcd(modulus).equals(BigInteger.ONE)
        && fraction.mod(modulus).toString().equals(residue);
  }

  private Mark measured(
      boolean right, Sheet.Spot spot, Value expected, Exact number, String fault) {
    List<Exact> ends = expected.closeEnds(BITS);
    return new Mark(
        right ? Verdict.ACCEPTED : Verdict.WRONG_ANSWER,
        greatest(ends, limits.get(0).measure(), number),
        greatest(ends, ErrorMeasure.RELATIVE, number),
        spot,
        fault);
  }

  private static Exact greatest(List<Exact> answers, ErrorMeasure measure, Exact number) {
    if (measure == ErrorMeasure.RELATIVE && answers.get(0).signum() * answers.get(1).signum() < 0) {
      return Infinity.POSITIVE;
    }
    return answers.stream()
        .distinct()
        .map(answer -> measure.error(number, answer))
        .max(Exact::compare)
        .orElseThrow();
  }

  private Mark exactly(boolean isRight, Sheet.Spot spot, String right) {
    if (isRight) {
      return new Mark(Verdict.ACCEPTED, Rational.ZERO, Rational.ZERO, spot, "");
    }
    return Mark.failed(
        Verdict.WRONG_ANSWER,
        kind == Kind.ROUNDED
            ? misprint(spot, right)
            : "expected exactly "
                + UserText.escape(right, 200)
                + ", found "
                + UserText.escape(spot.found(), 60));
  }

  private static String misprint(Sheet.Spot spot, String right) {
    return "has "
        + UserText.escape(spot.found(), 60)
        + ", and should have "
        + UserText.escape(right, 60);
  }

  private static Mark unreadable(Verdict verdict, Sheet.Spot spot, String why) {
    return Mark.failed(verdict, UserText.quote(spot.found()) + " " + why);
  }
}
