package dev.trueodds.certify;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Predicate;

/**
 * The fewest decimals, and significant digits, from which on the rounded fast answer is accepted on
 * every input seen. Only a count that might fail, and is not already known to, is tried.
 */
final class PrintedDigits {
  private static final int EXACT_POWERS = 22;

  int decimals;
  int significant = 1;

  /** A table's fraction has no digits to round, so the counts do not cover it. */
  boolean sawFraction;

  /** Takes an input on which the unrounded output is accepted. The test must be exact. */
  void observe(double fast, BigDecimal exact, double room, Predicate<BigDecimal> accepted) {
    for (int places = decimals; !surelyFits(places, room); places++) {
      if (!nearGrid(fast, places, room)) {

        if (exact.scale() <= places) {
          break;
        }
        decimals =
            accepted.test(exact.setScale(places, RoundingMode.HALF_EVEN)) ? decimals : places + 1;
      }
    }
    int decade = Decades.of(Math.abs(fast));
    for (int digits = significant; !surelyFits(digits - 1 - decade, room); digits++) {
      if (!nearGrid(fast, digits - 1 - decade, room)) {

        if (exact.precision() <= digits) {
          break;
        }
        significant =
            accepted.test(exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)))
                ? significant
                : digits + 1;
      }
    }
  }

  /** Whether {@link #observe} has nothing to try, which is so for nearly every input. */
  boolean settles(double fast, double room) {
    return !Double.isFinite(fast)
        || fast == 0
        || (surelyFits(decimals, room)
            && surelyFits(significant - 1 - Decades.of(Math.abs(fast)), room));
  }

  /** Rounding moves a number by at most half a unit of the last place. */
  private static boolean surelyFits(int places, double room) {
    return 0.500001 * Decades.power(-places) + Double.MIN_NORMAL <= room;
  }

  /** Whether this particular number is surely within the room of one with so many places. */
  private static boolean nearGrid(double fast, int places, double room) {
    double scaled = fast * Decades.power(places);
    return places >= 0
        && places <= EXACT_POWERS
        && (Math.abs(scaled - Math.rint(scaled)) + 0x1p-50 * Math.abs(scaled)) * 1.000001
                + Double.MIN_NORMAL
            <= room * Decades.power(places);
  }

  void merge(PrintedDigits other) {
    decimals = Math.max(decimals, other.decimals);
    significant = Math.max(significant, other.significant);
    sawFraction |= other.sawFraction;
  }
}
