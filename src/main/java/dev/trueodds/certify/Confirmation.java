package dev.trueodds.certify;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.candidate.Replies;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.KnownRange;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.solve.OpenValue;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Solves the worst inputs exactly, which puts the enclosures to the test, and asks them again. */
final class Confirmation {
  private static final int PLACES = 24;
  private static final int BITS = 140;

  private final Solver solver;
  private final Tolerance tolerance;
  private final OutputFormat format;
  private final @Nullable Candidate candidate;
  private final boolean standsIn;
  private final Map<Input, List<Exact>> answers = new HashMap<>();

  Confirmation(Terms terms) {
    solver = terms.solver();
    tolerance = terms.tolerance();
    format = terms.format();
    candidate = terms.candidate();
    standsIn = terms.standsIn();
  }

  static Exact exact(double bound) {
    return Double.isFinite(bound) ? Rational.from(bound) : Infinity.POSITIVE;
  }

  /**
   * Adds to the tally any of its worst inputs that turn out to depend on their order. In a hurry,
   * it solves none exactly.
   */
  Certificate.Errors errors(Tally tally, boolean hurried) {
    askAgain(tally, tally.worst.stream().limit(Tally.CONFIRMED).toList());
    List<Tally.Suspect> relative = Stream.ofNullable(tally.worstRelative).toList();
    List<Input> first =
        Stream.concat(tally.worst.stream().limit(Tally.CONFIRMED), relative.stream())
            .map(Tally.Suspect::input)
            .distinct()
            .filter(input -> !hurried && !isOpen(input))
            .toList();
    List<Input> rest =
        Stream.concat(tally.worst.stream(), relative.stream())
            .map(Tally.Suspect::input)
            .distinct()
            .filter(input -> !first.contains(input))
            .toList();
    BigInteger modulus =
        tally.worst.isEmpty() || tally.worst.get(0).reading() == null ? null : format.modulus();
    (modulus != null ? solver.forJudging(first, modulus) : solver.independently(first))
        .forEach(
            answer ->
                answers.put(answer.input(), answer.numbers().stream().map(Value::exact).toList()));
    solver
        .map(
            rest,
            answer ->
                Map.entry(
                    answer.input(),
                    (modulus != null ? answer.modulo(modulus) : answer)
                        .numbers().stream().map(number -> number.closeEnds(BITS).get(0)).toList()))
        .forEach(entry -> answers.put(entry.getKey(), entry.getValue()));
    Exact bound =
        tally.failures == 0 && !tolerance.allows(exact(tally.bound))
            ? tolerance.limit()
            : exact(tally.bound);
    Exact relativeBound = exact(relative.isEmpty() ? 0 : relative.get(0).error());
    Function<Tally.Suspect, Certificate.Finding> finding =
        suspect ->
            finding(
                suspect,
                first.contains(suspect.input()) ? List.of(bound, relativeBound) : List.of());
    boolean bare =
        (format.isBare()
                && !solver.problem().has(SeveralAnswers.class)
                && !tally.digits.sawFraction)
            || tally.worst.stream().anyMatch(suspect -> suspect.reading() == null);
    return new Certificate.Errors(
        bound,
        relativeBound,
        tally.worst.stream().map(finding).toList(),
        relative.stream().map(finding).toList(),
        Arrays.stream(tally.histogram).boxed().toList(),
        bare ? tally.digits.decimals : -1,
        tally.digits.significant,
        tally.map);
  }

  /** Whether its states may never run out, so that it has no fraction to solve for. */
  private boolean isOpen(Input input) {
    return solver.problem().has(KnownRange.class)
        && solver
            .map(
                List.of(input),
                answer -> {
                  answer.numbers().get(0).closeEnds(BITS);
                  return OpenValue.isOpen(answer.numbers().get(0));
                })
            .get(0);
  }

  private void askAgain(Tally tally, List<Tally.Suspect> worst) {
    for (Tally.Suspect suspect : worst) {
      if (standsIn) {
        Memory.requireSame(suspect.input(), suspect.fast(), solver.fast(suspect.input()));
      } else if (candidate != null && suspect.reading() == null) {
        Replies alone = candidate.afresh(List.of(solver.bind(suspect.input())));
        Memory.requireSame(suspect.input(), suspect.fast(), alone.high(0));
      }
    }
    List<Tally.Suspect> printed =
        worst.stream().filter(suspect -> suspect.reading() != null && suspect.within()).toList();
    if (candidate == null || printed.isEmpty()) {
      return;
    }
    try {
      Replies again =
          candidate.again(printed.stream().map(each -> solver.bind(each.input())).toList());
      for (int i = 0; i < printed.size(); i++) {
        Tally.Reading reading = requireNonNull(printed.get(i).reading());
        if (!repeats(printed.get(i).input(), reading, again, i)) {
          tally.overrule(
              printed.get(i),
              new Tally.Reading(reading.number(), reading.slot(), Memory.differs(again, i)));
        }
      }
    } catch (Halted ignored) {
      // The candidate says so, and the certificate is incomplete.
    }
  }

  private boolean repeats(Input input, Tally.Reading reading, Replies again, int index) {
    Repeats repeats = new Repeats(format);
    return repeats
        .numbers(again, index, SeveralAnswers.count(solver.problem(), input))
        .filter(
            numbers ->
                numbers.isEmpty() || repeats.areSame(numbers.get(reading.slot()), reading.number()))
        .isPresent();
  }

  /** The bounds, if any are given, must hold of it. */
  private Certificate.Finding finding(Tally.Suspect suspect, List<Exact> bounds) {
    Tally.Reading reading = suspect.reading();
    List<Exact> numbers = requireNonNull(answers.get(suspect.input()));
    Exact answer =
        numbers.isEmpty() ? Rational.ZERO : numbers.get(reading == null ? 0 : reading.slot());
    List<Exact> errors =
        Stream.of(tolerance.measure(), ErrorMeasure.RELATIVE)
            .map(measure -> error(suspect, answer, measure))
            .toList();
    for (int i = 0; i < bounds.size(); i++) {
      if (Exact.compare(errors.get(i), bounds.get(i)) > 0) {
        throw new IllegalStateException(
            "an enclosure missed the exact answer to " + suspect.input());
      }
    }
    Signature signature = solver.problem().signature();
    return new Certificate.Finding(
        signature.text(suspect.input()),
        signature.named(suspect.input()),
        reading == null
            ? Decimals.shortest(suspect.fast())
            : UserText.escape(reading.number(), 200),
        Decimals.keepingDigits(answer, reading != null && format.modulus() != null ? 0 : PLACES),
        Decimals.upward(errors.get(0)),
        Decimals.upward(errors.get(1)),
        reading == null ? "" : reading.fault(),
        suspect.within(),
        suspect.error(),
        suspect.index());
  }

  private Exact error(Tally.Suspect suspect, Exact answer, ErrorMeasure measure) {
    Tally.Reading reading = suspect.reading();
    if (reading == null) {
      return measure.error(suspect.fast(), answer);
    }
    if (!reading.fault().isEmpty()) {
      return Infinity.POSITIVE;
    }
    // With no fault, an exact text or an infinity was accepted, and has no error.
    return format.isExact() || answer instanceof Infinity
        ? Rational.ZERO
        : NumberText.printed(reading.number())
            .map(number -> measure.error(number, answer))
            .orElse(Rational.ZERO);
  }
}
