package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.OneFree;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Value;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scans a range for a change of side, and narrows the first that it finds. The points that it tries
 * lie halfway between two roundings, so all between the last two round alike. Near values only
 * choose the next point; each side is proven.
 */
public final class CrossingSearch {
  private static final int PARTS = 16;

  private final Solver solver;
  private final OneFree free;
  private final Rational target;
  private final int places;
  private final int bits;
  private final boolean whole;
  private final Rational unit;

  public CrossingSearch(Solver solver, OneFree free, Rational target, int places) {
    this.solver = solver;
    this.free = free;
    this.target = target;
    whole = free.range().step().signum() != 0;
    this.places = whole ? 0 : places;
    bits = Value.bitsFor(places + 6);
    unit = Rational.of(BigInteger.ONE, BigInteger.TEN.pow(this.places));
  }

  public Crossing find() {
    Threshold.refuse(solver.problem(), "a search");
    SeveralAnswers.refuse(solver.problem(), "a search");
    List<Crossing.Probe> scan = scan();
    List<Integer> found =
        IntStream.range(0, scan.size())
            .filter(
                i ->
                    scan.get(i).side() == 0
                        || (i + 1 < scan.size() && scan.get(i).side() * scan.get(i + 1).side() < 0))
            .boxed()
            .toList();
    if (found.isEmpty()) {
      Comparator<Crossing.Probe> order = (a, b) -> Exact.compare(a.near(), b.near());
      throw new RefusedException(
          "no crossing of %s was found at %s values of %s, which does not prove that there is none; the least answer was %s, and the greatest %s"
              .formatted(
                  Decimals.natural(target),
                  scan.size(),
                  free.name(),
                  described(Collections.min(scan, order)),
                  described(Collections.max(scan, order))));
    }
    Crossing.Probe low = scan.get(found.get(0));
    return narrowed(low, low.side() == 0 ? low : scan.get(found.get(0) + 1), found.size());
  }

  private String described(Crossing.Probe probe) {
    return Decimals.keepingDigits(probe.near(), Decimals.DEFAULT_PLACES)
        + " at "
        + Decimals.natural(probe.point());
  }

  /**
   * A point that is refused, as an end of the range may be, is left out, and one just inside an end
   * takes its place.
   */
  private List<Crossing.Probe> scan() {
    Rational low = free.range().low();
    Rational width = free.range().high().subtract(low);
    List<Rational> points =
        IntStream.rangeClosed(0, PARTS)
            .mapToObj(i -> low.add(width.multiply(Rational.of(i, PARTS))))
            .map(point -> whole ? Rational.of(point.floor()) : point)
            .distinct()
            .toList();
    List<Crossing.Probe> scan = new ArrayList<>();
    RefusedException first = null;
    for (int i = 0; i < points.size(); i++) {
      Rational inward =
          (whole ? Rational.ONE : width.multiply(Rational.of(1, 1 << 20)))
              .multiply(Rational.of(i == 0 ? 1 : -1));
      for (Rational point :
          i == 0 || i == points.size() - 1
              ? List.of(points.get(i), points.get(i).add(inward))
              : List.of(points.get(i))) {
        try {
          scan.add(probe(point));
          break;
        } catch (TooLargeException e) {
          throw e;
        } catch (RefusedException e) {
          first = first != null ? first : e;
        }
      }
      solver.budget().progress().advance("scanning the range", i + 1L, points.size());
    }
    if (scan.isEmpty()) {
      throw requireNonNull(first);
    }
    if (first != null) {
      solver
          .budget()
          .progress()
          .note(
              "some values of "
                  + free.name()
                  + " were passed over: "
                  + solver.budget().progress().wording().of(first));
    }
    return scan;
  }

  private Crossing.Probe probe(Rational point) {
    return new Solver(solver.problem(), solver.budget().quiet())
        .map(
            List.of(free.at(point)),
            answer -> {
              Value value = answer.numbers().get(0);
              int side = value.decide(bits, end -> Integer.signum(Exact.compare(end, target)));
              return new Crossing.Probe(
                  point, side == 0 ? target : value.closeEnds(bits).get(side > 0 ? 0 : 1), side);
            })
        .get(0);
  }

  private Crossing narrowed(Crossing.Probe from, Crossing.Probe to, int seen) {
    Crossing.Probe low = from;
    Crossing.Probe high = to;
    List<Crossing.Probe> recent = new ArrayList<>(List.of(from, to));
    List<Rational> widths = new ArrayList<>();
    for (Rational point = next(low, high, recent, false); point != null; ) {
      Crossing.Probe probe = probe(point);
      boolean replacesLow = probe.side() != high.side();
      high = probe.side() != low.side() ? probe : high;
      low = replacesLow ? probe : low;
      widths.add(point.subtract(recent.get(0).point()).abs());
      recent.add(0, probe);
      solver.budget().progress().advance("narrowing the bracket", widths.size(), -1);
      // Steps that do not shrink fast show a jump or a flat stretch, where halving does better.
      point =
          next(
              low,
              high,
              recent,
              widths.size() > 2
                  && widths
                          .get(widths.size() - 1)
                          .multiply(Rational.of(3))
                          .compareTo(widths.get(widths.size() - 3))
                      > 0);
    }
    return new Crossing(
        free.name(),
        Decimals.fixed(whole ? high.point() : middle(low, high), places),
        low,
        high,
        seen);
  }

  private static Rational middle(Crossing.Probe low, Crossing.Probe high) {
    return low.point().add(high.point()).divide(Rational.of(2));
  }

  /**
   * The allowed point nearest to the guess; at last the rounded value itself, which may be a hit;
   * then null.
   */
  private @Nullable Rational next(
      Crossing.Probe low, Crossing.Probe high, List<Crossing.Probe> recent, boolean halving) {
    Rational offset = whole ? Rational.ZERO : Rational.of(1, 2);
    Rational least =
        Rational.of(low.point().divide(unit).subtract(offset).floor().add(BigInteger.ONE));
    Rational most =
        Rational.of(high.point().divide(unit).subtract(offset).ceiling().subtract(BigInteger.ONE));
    Predicate<Rational> inside =
        point -> point.compareTo(low.point()) > 0 && point.compareTo(high.point()) < 0;
    if (least.compareTo(most) > 0) {
      return Optional.of(
              Rational.from(Decimals.round(middle(low, high), places, RoundingMode.HALF_EVEN)))
          .filter(inside)
          .orElse(null);
    }
    Rational guess =
        (halving ? Optional.<Rational>empty() : interpolated(recent))
            .filter(inside)
            .orElse(middle(low, high));
    return Rational.of(guess.divide(unit).subtract(offset).add(Rational.of(1, 2)).floor())
        .max(least)
        .min(most)
        .add(offset)
        .multiply(unit);
  }

  /** Where the polynomial in the answer through the last three points has the target. */
  private Optional<Rational> interpolated(List<Crossing.Probe> recent) {
    List<Crossing.Probe> last = recent.stream().limit(3).toList();
    if (last.stream()
            .map(Crossing.Probe::near)
            .filter(Rational.class::isInstance)
            .distinct()
            .count()
        < last.size()) {
      return Optional.empty();
    }
    Rational sum = Rational.ZERO;
    for (Crossing.Probe own : last) {
      Rational term = own.point();
      for (Crossing.Probe other : last) {
        term =
            other.equals(own)
                ? term
                : term.multiply(target.subtract((Rational) other.near()))
                    .divide(((Rational) own.near()).subtract((Rational) other.near()));
      }
      sum = sum.add(term);
    }
    return Optional.of(sum);
  }
}
