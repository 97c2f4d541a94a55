package dev.trueodds.ask;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Polynomial;
import dev.trueodds.number.Rational;
import dev.trueodds.number.RationalFunction;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An answer as a function of one input. It holds wherever in the range the model has an answer, but
 * for the exceptions.
 *
 * @param differing the points at which the answer is something else, or is not known
 * @param doubts it is not known to hold where one of these is 0
 * @param equations the first few, if they were asked for
 */
public record ClosedForm(
    String unknown,
    RationalFunction function,
    Interval range,
    List<Differing> differing,
    List<Polynomial> doubts,
    List<Explanation.Equation> equations) {
  /** A point where the formula fails, with the answer there in words. */
  public record Differing(Rational point, String answer) {}

  public String text() {
    return function.text(unknown);
  }

  /** Where it holds, as a sentence. */
  public String holds() {
    List<String> exceptions =
        Stream.concat(
                differing.stream()
                    .map(
                        each ->
                            "at "
                                + unknown
                                + "="
                                + Decimals.natural(each.point)
                                + ", where the answer is "
                                + each.answer),
                doubts.stream()
                    .map(
                        each ->
                            "for certain where "
                                + UserText.escape(each.text(unknown), 100)
                                + " is 0"))
            .toList();
    return "the formula holds for each "
        + unknown
        + " from "
        + Decimals.natural(range.lower())
        + " to "
        + Decimals.natural(range.upper())
        + " that the model accepts"
        + (exceptions.isEmpty()
            ? ""
            : ", but not "
                + exceptions.stream().limit(10).collect(Collectors.joining("; nor "))
                + (exceptions.size() > 10
                    ? "; nor at " + (exceptions.size() - 10) + " more places"
                    : ""));
  }
}
