package dev.trueodds.certify;

import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Values;
import dev.trueodds.mark.ErrorMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one worker has seen, in constant space. Merging gives the same whoever saw what. */
final class Tally {
  static final int LEAST_DECADE = -20;
  private static final int GREATEST_DECADE = 0;
  static final int CONFIRMED = 10;
  private static final int FAILURES_KEPT = 100;
  private static final Comparator<Suspect> WORST_FIRST =
      Comparator.comparing(Suspect::within)
          .thenComparing(Comparator.comparingDouble(Suspect::error).reversed())
          .thenComparingLong(Suspect::index);

  /**
   * An input with a large error, and its place in the order of the domain.
   *
   * @param reading null if the code gave the double {@code fast}
   */
  record Suspect(
      Input input,
      long index,
      double fast,
      @Nullable Reading reading,
      double error,
      boolean within) {}

  /**
   * What a program printed for an input.
   *
   * @param number the text of the number that the error is about, which is that of the {@code slot}
   * @param fault what went wrong, if it is more than the size of an error
   */
  record Reading(String number, int slot, String fault) {}

  /** Of a list that has the worst first: the failures, up to 100, and others up to ten in all. */
  static <T> List<T> trimmed(List<T> worst, Predicate<T> within) {
    long failures = worst.stream().filter(within.negate()).count();
    return worst.subList(
        0, (int) Math.min(worst.size(), Math.max(CONFIRMED, Math.min(FAILURES_KEPT, failures))));
  }

  long inputs;
  long failures;
  long settled;
  double bound;

  /** Class 0 is below 10^LEAST_DECADE; each other starts a decade, and the last has no end. */
  final long[] histogram = new long[GREATEST_DECADE - LEAST_DECADE + 2];

  final List<Suspect> worst = new ArrayList<>();
  final List<Suspect> overruled = new ArrayList<>();
  @Nullable Suspect worstRelative;
  final PrintedDigits digits = new PrintedDigits();
  final ErrorMap map;

  /** The fields of the map's axes: the widest of those with a fixed place in an input. */
  private final int[] axes;

  Tally(Domain domain) {
    axes =
        IntStream.range(0, domain.values().size())
            .takeWhile(field -> domain.field(field).isScalar())
            .filter(
                field ->
                    domain.values().get(field).count().bitLength() > 1
                        && domain.values().get(field).count().bitLength() < 32)
            .boxed()
            .sorted(
                Comparator.comparing((Integer field) -> domain.values().get(field).count())
                    .reversed())
            .limit(2)
            .mapToInt(field -> field)
            .toArray();
    map = new ErrorMap(axis(domain, 0), axis(domain, 1));
  }

  private ErrorMap.Axis axis(Domain domain, int index) {
    if (index >= axes.length) {
      return ErrorMap.Axis.NONE;
    }
    Values values = domain.values().get(axes[index]);
    double low =
        values.spans().stream().mapToDouble(span -> span.low().doubleValue()).min().orElseThrow();
    double high =
        values.spans().stream().mapToDouble(span -> span.high().doubleValue()).max().orElseThrow();
    long count = values.count().longValue();
    return new ErrorMap.Axis(
        domain.field(axes[index]).name(),
        low,
        Math.max((high - low) / (count - 1), Double.MIN_NORMAL),
        count);
  }

  void add(Input input, long index, Comparison comparison) {
    Comparison.Gap gap = comparison.gap();
    inputs++;
    failures += gap.within() ? 0 : 1;
    settled += comparison.settled() ? 1 : 0;
    bound = Math.max(bound, gap.bound());
    histogram[classOf(gap.estimate())]++;
    map.add(
        axes.length > 0 ? input.get(axes[0]).doubleValue() : 0,
        axes.length > 1 ? input.get(axes[1]).doubleValue() : 0,
        gap.estimate());
    if (isAmongWorst(gap)) {
      suspect(
          new Suspect(
              input, index, comparison.fast(), comparison.reading(), gap.estimate(), gap.within()));
    }
    if (worstRelative == null || gap.relativeBound() >= worstRelative.error) {
      suspectRelative(
          new Suspect(
              input, index, comparison.fast(), comparison.reading(), gap.relativeBound(), true));
    }
  }

  private boolean isAmongWorst(Comparison.Gap gap) {
    if (worst.size() < (gap.within() ? CONFIRMED : FAILURES_KEPT)) {
      return true;
    }
    Suspect least = worst.get(worst.size() - 1);
    return (least.within || !gap.within()) && gap.estimate() >= least.error;
  }

  private void suspect(Suspect suspect) {
    worst.add(-1 - Collections.binarySearch(worst, suspect, WORST_FIRST), suspect);
    worst.subList(trimmed(worst, Suspect::within).size(), worst.size()).clear();
  }

  private void suspectRelative(Suspect suspect) {
    worstRelative =
        worstRelative == null || WORST_FIRST.compare(suspect, worstRelative) < 0
            ? suspect
            : worstRelative;
  }

  /** Turns an input that had passed into a failure with no error to measure. */
  void overrule(Suspect passed, Reading reading) {
    Suspect failed =
        new Suspect(
            passed.input, passed.index, passed.fast, reading, Double.POSITIVE_INFINITY, false);
    worst.remove(passed);
    overruled.add(failed);
    suspect(failed);
    suspectRelative(failed);
    failures++;
    bound = Double.POSITIVE_INFINITY;
    histogram[classOf(passed.error)]--;
    histogram[classOf(failed.error)]++;
  }

  private static int classOf(double error) {
    return Math.max(LEAST_DECADE - 1, Math.min(GREATEST_DECADE, Decades.of(error)))
        - LEAST_DECADE
        + 1;
  }

  Tally merge(Tally other) {
    inputs += other.inputs;
    failures += other.failures;
    settled += other.settled;
    bound = Math.max(bound, other.bound);
    Arrays.setAll(histogram, i -> histogram[i] + other.histogram[i]);
    other.worst.forEach(this::suspect);
    if (other.worstRelative != null) {
      suspectRelative(other.worstRelative);
    }
    digits.merge(other.digits);
    map.merge(other.map);
    return this;
  }
}
