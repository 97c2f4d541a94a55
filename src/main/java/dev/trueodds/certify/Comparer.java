package dev.trueodds.certify;

import dev.trueodds.ask.Answer;
import dev.trueodds.candidate.Replies;
import dev.trueodds.candidate.Reply;
import dev.trueodds.certify.Comparison.Gap;
import dev.trueodds.mark.Mark;
import dev.trueodds.mark.Rule;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.OpenValue;
import dev.trueodds.solve.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds replies to their answers by the {@link Rule}. For one bare number and a finite answer,
 * doubles give its verdict where they can prove it: every operation on the bounds is followed by a
 * factor that outweighs its rounding.
 */
final class Comparer {
  private static final double UP = 1 + 0x1p-48;
  private static final double DOWN = 1 - 0x1p-48;

  private final Tolerance tolerance;
  private final OutputFormat format;
  private final Rule rule;

  /** A table's cell may part its numbers by spaces, or as the problem does. */
  private final OutputFormat declared;

  private final boolean printsBareNumbers;
  private final double limitBelow;
  private final double limitAbove;

  Comparer(Terms terms) {
    tolerance = terms.tolerance();
    format = terms.format();
    boolean stored = terms.candidate() == null && !terms.standsIn();
    rule = new Rule(stored ? Rule.Kind.STORED : Rule.Kind.PRINTED, tolerance);
    declared = format.separatedBy(terms.solver().problem().description().output().separator());
    printsBareNumbers = format.isBare();
    limitBelow = Math.max(0, Math.nextDown(tolerance.limit().doubleValue()));
    limitAbove = Math.nextUp(tolerance.limit().doubleValue());
  }

  Comparison compare(Replies replies, int index, Answer answer) {
    boolean bare =
        answer.numbers().size() == 1
            && (replies.areDoubles()
                || (printsBareNumbers
                    && !Double.isNaN(replies.high(index))
                    && answer.numbers().get(0).infinity() == null));
    if (!bare) {
      return mark(replies, index, answer);
    }
    Value expected = answer.numbers().get(0);
    Gap enclosed =
        OpenValue.isOpen(expected)
            ? byBounds(replies, index, expected)
            : byBall(replies, index, expected);
    return new Comparison(
        replies,
        index,
        expected,
        null,
        enclosed != null ? enclosed : exactly(replies, index, expected.exact()),
        enclosed == null);
  }

  /** Takes no shortcut. It also suits an answer that has let its game go. */
  Comparison mark(Replies replies, int index, Answer answer) {
    Reply output = replies.output(index);
    Verdict failure = output.failure();
    Answer wanted = format.modulus() == null ? answer : answer.modulo(format.modulus());
    Sheet sheet = new Sheet(declared, List.of(wanted), replies.caseNumber(index));
    if (!declared.equals(format) && !sheet.read(output.text()).isWhole()) {
      sheet = new Sheet(format, List.of(wanted));
    }
    Mark mark =
        failure != null ? Mark.failed(failure, output.detail()) : rule.mark(sheet, output.text());
    Sheet.Spot spot = mark.spot();
    Value first = wanted.numbers().isEmpty() ? Value.of(Rational.ZERO) : wanted.numbers().get(0);
    boolean measured = mark.isAccepted() || mark.error() instanceof Rational;
    return new Comparison(
        replies,
        index,
        spot != null ? spot.expected() : first,
        new Tally.Reading(
            spot != null ? spot.found() : output.text().strip(),
            spot == null ? 0 : spot.index(),
            measured ? "" : mark.verdict().label() + ": " + mark.detail()),
        new Gap(
            mark.isAccepted(),
            mark.error().doubleValue(),
            above(mark.error()),
            above(mark.relativeError()),
            0),
        false);
  }

  /** Narrows the bounds until both give one verdict, and takes the worse of each error. */
  private Gap byBounds(Replies replies, int index, Value answer) {
    answer.decide(
        Long.SIZE,
        end ->
            exactly(replies, index, end).within()
                ? 0
                : Double.compare(replies.high(index), end.doubleValue()) > 0 ? 1 : -1);
    List<Exact> ends = answer.closeEnds(Long.SIZE);
    Gap low = exactly(replies, index, ends.get(0));
    Gap high = exactly(replies, index, ends.get(1));
    return new Gap(
        low.within() && high.within(),
        low.estimate(),
        Math.max(low.bound(), high.bound()),
        ends.get(0).signum() * ends.get(1).signum() < 0
            ? Double.POSITIVE_INFINITY
            : Math.max(low.relativeBound(), high.relativeBound()),
        Math.min(low.room(), high.room()));
  }

  /** Null if the answer's ball cannot decide. */
  private @Nullable Gap byBall(Replies replies, int index, Value answer) {
    double fast = replies.high(index);
    double high = answer.high();
    double radius = answer.radius();
    if (!Double.isFinite(high + radius)) {
      return null;
    }
    if (!Double.isFinite(fast) || (high == 0 && radius == 0)) {
      return replies.areDoubles() ? exactly(replies, index, Rational.ZERO) : null;
    }
    double least = (Math.abs(high) * DOWN - radius) * DOWN;
    double greatest = (Math.abs(high) * UP + radius) * UP;
    double head = fast - high;
    double tail = answer.low() - replies.low(index);
    double distance = Math.abs(head - tail);
    double unread = replies.areDoubles() ? 0 : Replies.PARSE_ERROR * Math.abs(fast);
    double doubt = (0x1p-51 * (Math.abs(head) + Math.abs(tail)) + radius + unread) * UP;
    double farthest = (distance + doubt) * UP;
    double bound = farthest / scale(least) * UP + Double.MIN_NORMAL;
    boolean within = bound <= limitBelow;
    // A ball that is wide for its size would give a true but useless bound.
    boolean decides =
        radius <= 0x1p-62 * least
            && (within
                || (distance - doubt) * DOWN / scale(greatest) * DOWN
                    > limitAbove + Double.MIN_NORMAL);
    return !decides
        ? null
        : new Gap(
            within,
            distance / scale(Math.abs(high)),
            bound,
            farthest / least * UP + Double.MIN_NORMAL,
            (limitBelow * scale(least) * DOWN - farthest) * DOWN);
  }

  private Gap exactly(Replies replies, int index, Exact answer) {
    Function<ErrorMeasure, Exact> errorBy =
        measure ->
            replies.areDoubles()
                ? measure.error(replies.high(index), answer)
                : measure.error(Rational.from(replies.number(index)), answer);
    Exact error = errorBy.apply(tolerance.measure());
    boolean within =
        replies.areDoubles()
            ? tolerance.accepts(replies.high(index), answer)
            : tolerance.accepts(Rational.from(replies.number(index)), answer);
    double size = Math.abs(answer.doubleValue());
    return new Gap(
        within,
        error.doubleValue(),
        above(error),
        above(errorBy.apply(ErrorMeasure.RELATIVE)),
        within && Double.isFinite(size)
            ? (limitBelow - above(error)) * DOWN * scale(size) * DOWN - Double.MIN_NORMAL
            : 0);
  }

  private static double above(Exact error) {
    return error.signum() == 0 ? 0 : Math.nextUp(error.doubleValue());
  }

  private double scale(double size) {
    return switch (tolerance.measure()) {
      case EITHER -> Math.max(1, size);
      case RELATIVE -> size;
      case ABSOLUTE -> 1;
    };
  }
}
