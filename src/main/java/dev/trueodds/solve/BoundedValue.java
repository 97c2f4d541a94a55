package dev.trueodds.solve;

import dev.trueodds.equations.Explored;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.reference.Arithmetic;
import dev.trueodds.solve.reference.CheckedFractions;
import dev.trueodds.solve.reference.FixedIntervals;
import dev.trueodds.support.Progress;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The value of a start when play is cut off after some steps. Each route is a run of sweeps. */
public final class BoundedValue extends Value {
  /** Room for the roundings of 2^31 steps, and for totals of that size. */
  private static final int SPARE_BITS = 80;

  private final Explored explored;
  private final int start;
  private final Method method;
  private final Progress progress;
  private @Nullable Rational exact;
  private @Nullable Interval enclosure;
  private int enclosedBits = -1;

  public BoundedValue(Explored explored, int start, Method method, Progress progress) {
    this.explored = explored;
    this.start = start;
    this.method = method;
    this.progress = progress;
  }

  private <T> T sweep(Arithmetic<T> arithmetic) {
    Function<int[], List<Exact>> unbounded =
        nodes -> Solution.of(explored, nodes, method, progress.quiet()).values();
    return new Sweeps<>(explored.equations(), arithmetic, unbounded, progress)
        .values(new int[] {start}, (Explored.Horizon) explored.reading())
        .get(0);
  }

  private <T> Rational solve(Arithmetic<T> arithmetic) {
    return arithmetic.exact(sweep(arithmetic)).orElseThrow();
  }

  @Override
  public Exact exact() {
    if (exact == null) {
      progress.solvingExactly(true);
      try {
        exact =
            method == Method.PLAIN ? solve(Arithmetic.fractions()) : solve(new CheckedFractions());
      } finally {
        progress.solvingExactly(false);
      }
    }
    return exact;
  }

  @Override
  @Nullable Interval enclosure(int bits) {
    if (bits > enclosedBits && exact == null && method == Method.TUNED) {
      enclosedBits = Math.max(bits, 64);
      FixedIntervals arithmetic = new FixedIntervals(enclosedBits + SPARE_BITS);
      enclosure = arithmetic.interval(sweep(arithmetic));
    }
    return exact == null ? enclosure : null;
  }

  @Override
  public double inDoubles() {
    return sweep(Arithmetic.doubles());
  }
}
