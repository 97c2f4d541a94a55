package dev.trueodds.golden;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * All that a golden set says of one input, worked out while its game is at hand.
 *
 * @param answer holds the fractions if {@code exact}, and otherwise only enclosures
 * @param numbers as the answer file has them
 * @param bounds for one number, its lower and upper bound
 */
record Worked(
    Answer answer, boolean exact, List<String> numbers, boolean tie, List<String> bounds) {
  /** No part of a fraction that is stored is as long. */
  private static final long SHORT_BITS = 34_000;

  private static final int ENCLOSURE_DIGITS = 60;

  /** How hard to try for the fraction. */
  enum Effort {
    NONE,
    IF_SHORT,
    ALWAYS
  }

  static Map<Input, Worked> of(
      Solver solver, Manifest settings, Collection<Input> inputs, Effort effort) {
    Map<Input, Worked> worked = new HashMap<>();
    solver
        .map(
            inputs.stream().distinct().toList(),
            Method.TUNED,
            effort == Effort.ALWAYS,
            answer -> of(solver, settings, answer, effort))
        .forEach(each -> worked.put(each.answer.input(), each));
    return worked;
  }

  private static Worked of(Solver solver, Manifest settings, Answer answer, Effort effort) {
    boolean asFractions = settings.format(solver.problem()).fraction();
    boolean exact =
        asFractions
            || effort == Effort.ALWAYS
            || (effort == Effort.IF_SHORT
                && answer.numbers().stream()
                    .allMatch(number -> number.exactIfShort(SHORT_BITS).isPresent()));
    List<Value> values = exact ? answer.exactly().numbers() : answer.numbers();
    String modulus = settings.modulus();
    int digits = settings.digits();
    return new Worked(
        exact ? answer.exactly() : solver.detached(answer),
        exact,
        values.stream()
            .map(
                number ->
                    modulus == null
                        ? asFractions ? number.exact().toString() : number.decimal(digits)
                        : number.residue(new BigInteger(modulus)).toString())
            .toList(),
        !asFractions
            && values.stream()
                .anyMatch(
                    number ->
                        !number
                            .decimal(digits, RoundingMode.HALF_UP)
                            .equals(number.decimal(digits, RoundingMode.HALF_DOWN))),
        values.size() != 1 || values.get(0).infinity() != null
            ? List.of()
            : List.of(
                bound(values.get(0), RoundingMode.FLOOR),
                bound(values.get(0), RoundingMode.CEILING)));
  }

  /** Sixty decimals, or sixty significant digits if that is more. */
  private static String bound(Value value, RoundingMode mode) {
    int most = NumberText.MAX_DIGITS / 2;
    ToIntFunction<Exact> places =
        number ->
            number.signum() == 0
                ? most
                : Math.min(
                    most,
                    Math.max(
                        ENCLOSURE_DIGITS,
                        Decimals.significant((Rational) number, ENCLOSURE_DIGITS, mode).scale()));
    return value.decimal(
        value
            .decide(
                Value.bitsFor(most),
                number ->
                    List.of(
                        places.applyAsInt(number),
                        places.applyAsInt(number) < most ? number.signum() : 0))
            .get(0),
        mode);
  }
}
