package dev.trueodds.mark;

import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import org.jspecify.annotations.Nullable;

/**
 * How an output did.
 *
 * @param error an upper bound on its error; infinite if there is no number to measure
 * @param spot the number that the verdict is about, if it is about one
 */
public record Mark(
    Verdict verdict, Exact error, Exact relativeError, Sheet.@Nullable Spot spot, String detail) {
  public static Mark failed(Verdict verdict, String detail) {
    return new Mark(verdict, Infinity.POSITIVE, Infinity.POSITIVE, null, detail);
  }

  public boolean isAccepted() {
    return verdict == Verdict.ACCEPTED;
  }
}
