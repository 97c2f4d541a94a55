package dev.trueodds.certify;

import static java.util.Objects.requireNonNull;

import dev.trueodds.candidate.Replies;
import dev.trueodds.solve.Value;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One reply held against the true answer.
 *
 * @param expected the number that the error is about
 * @param marked what the checker read; null if the reply was compared as one bare number
 * @param settled whether it took the exact answer
 */
record Comparison(
    Replies replies,
    int index,
    Value expected,
    Tally.@Nullable Reading marked,
    Gap gap,
    boolean settled) {
  /**
   * How far a reply is from its answer.
   *
   * @param estimate about the error; it only ranks and sorts inputs into classes
   * @param bound with {@code relativeBound}, a proven upper bound on the error
   * @param room a proven lower bound on how far the reply could still move and be accepted
   */
  record Gap(boolean within, double estimate, double bound, double relativeBound, double room) {
    static final Gap ENDLESS =
        new Gap(
            false, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0);
  }

  /** NaN unless the reply is one bare number. */
  double fast() {
    return marked == null ? replies.high(index) : Double.NaN;
  }

  /** Null for a double. */
  Tally.@Nullable Reading reading() {
    return marked != null || replies.areDoubles()
        ? marked
        : new Tally.Reading(replies.output(index).text(), 0, "");
  }

  /** The finite number that was given, exactly. */
  BigDecimal number() {
    return replies.number(index);
  }

  /** The same reply, failed for a reason that is not its error. It must have been marked. */
  Comparison failed(String fault) {
    Tally.Reading seen = requireNonNull(marked);
    return new Comparison(
        replies,
        index,
        expected,
        new Tally.Reading(seen.number(), seen.slot(), fault),
        Gap.ENDLESS,
        settled);
  }
}
