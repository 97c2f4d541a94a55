package dev.trueodds.solve;

import static java.util.Objects.requireNonNullElseGet;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A number that can be refined: enclosed, reduced modulo a prime, or taken exactly. Every question
 * gets the result that the fraction would give, by the cheapest way that proves it.
 */
public abstract sealed class Value
    permits NodeValue, BoundedValue, OpenValue, Value.Enclosed, Value.Difference {
  /** An enclosure of so many binary places is kept when its game is let go. */
  private static final int KEPT_BITS = 60;

  /** The finest enclosure, and the longest fraction, that a value's first digits are worth. */
  private static final int DEEP_BITS = 1024;

  private static final int SHORT_BITS = 34_000;

  Value() {}

  public static Value of(Exact exact) {
    return new Enclosed(
        exact instanceof Rational value ? new Interval(value, value) : null, () -> exact);
  }

  /** A value that is known to lie in an interval, with a way to find it if that is not enough. */
  public static Value within(Interval enclosure, Supplier<Exact> exact) {
    return new Enclosed(enclosure, exact);
  }

  public abstract Exact exact();

  /** The value if it is infinite, which is known without solving. */
  public @Nullable Infinity infinity() {
    return null;
  }

  /** A proven interval that tries to be within 2^-bits; null if the fraction is the better way. */
  abstract @Nullable Interval enclosure(int bits);

  /** The exact value, unless reaching it takes fractions of more than about so many bits. */
  public Optional<Exact> exactIfShort(long maxBits) {
    return Optional.of(exact());
  }

  /** The residue by a solve modulo the prime, which uses no fraction; nothing if there is none. */
  public Optional<Residue> directResidue(BigInteger modulus) {
    return Optional.empty();
  }

  /** Whether the fraction costs so little that nothing is gained by going round it. */
  boolean prefersExact() {
    return false;
  }

  /** The value is within {@link #radius} of {@code high + low}. The radius may be infinite. */
  public double high() {
    Interval rough = enclosure(0);
    return rough == null ? exact().doubleValue() : rough.lower().doubleValue();
  }

  public double low() {
    return 0;
  }

  public double radius() {
    return Double.POSITIVE_INFINITY;
  }

  /** What the engine's own solver gives in plain doubles. Nothing is proved of it. */
  public double inDoubles() {
    return exact().doubleValue();
  }

  /**
   * Applies a step function: one that is constant between any two points at which it is equal.
   *
   * @param bits about how many binary places it looks at
   */
  public final <T> T decide(int bits, Function<Exact, T> step) {
    for (int tried = 0; tried >= 0; ) {
      Interval interval = enclosure(tried);
      if (interval == null) {
        break;
      }
      T below = step.apply(interval.lower());
      if (interval.lower().equals(interval.upper()) || below.equals(step.apply(interval.upper()))) {
        return below;
      }
      tried = refine(bits + 64) ? 0 : tried == 0 ? bits + 16 : -1;
    }
    return step.apply(exact());
  }

  /**
   * Narrows its cheapest enclosure by one round, if it has rounds and is not yet within 2^-bits.
   */
  boolean refine(int bits) {
    return false;
  }

  public final boolean isAtLeast(Rational bound) {
    return decide(
        KEPT_BITS,
        value ->
            value instanceof Rational finite ? finite.compareTo(bound) >= 0 : value.signum() > 0);
  }

  /** Correctly rounded, ties to even. */
  public final String decimal(int places) {
    return decimal(places, RoundingMode.HALF_EVEN);
  }

  public final String decimal(int places, RoundingMode mode) {
    return decide(bitsFor(places), value -> Decimals.fixed(value, places, mode));
  }

  /** As {@link Decimals#keepingDigits}. */
  public final String keepingDigits(int places) {
    return decide(bitsFor(places + 4), value -> Decimals.keepingDigits(value, places));
  }

  /**
   * The first digits of a value, as in {@code 2.735e-16}, at a bounded cost: if they would take a
   * long fraction, a bound on its size instead. Nothing for 0.
   */
  public final Optional<String> firstDigits() {
    if (OpenValue.isOpen(this)) {
      return Optional.of(closeEnds(DEEP_BITS))
          .filter(ends -> firstDigits(ends.get(0)).equals(firstDigits(ends.get(1))))
          .flatMap(ends -> firstDigits(ends.get(0)));
    }
    Rational size = Rational.ZERO;
    for (int bits : new int[] {0, DEEP_BITS}) {
      Interval interval = enclosure(bits);
      if (interval == null) {
        return firstDigits(exact());
      }
      if (firstDigits(interval.lower()).equals(firstDigits(interval.upper()))) {
        return firstDigits(interval.lower());
      }
      size = interval.lower().abs().max(interval.upper().abs());
    }
    Optional<Exact> exact = exactIfShort(SHORT_BITS);
    return exact.isPresent()
        ? firstDigits(exact.get())
        : Optional.of("at most " + Decimals.upward(size) + " in size");
  }

  private static Optional<String> firstDigits(Exact value) {
    return value.signum() == 0 ? Optional.empty() : Optional.of(Decimals.scientific(value, 3));
  }

  /** 10^-places is above 2^-bits. */
  public static int bitsFor(int places) {
    return places * 10 / 3 + 4;
  }

  public final Residue residue(BigInteger modulus) {
    return (prefersExact() ? Optional.<Residue>empty() : directResidue(modulus))
        .orElseGet(() -> Residue.of(exact(), modulus));
  }

  /** Two numbers that the value lies between, at most 2^-bits apart. */
  public final List<Exact> ends(int bits) {
    Interval interval = enclosure(bits);
    return interval == null
            || interval.width().compareTo(Rational.dyadic(BigInteger.ONE, -bits)) > 0
        ? Collections.nCopies(2, exact())
        : List.of(interval.lower(), interval.upper());
  }

  /** As {@link #ends}, of one sign, and as close for their size if the value is small. */
  public List<Exact> closeEnds(int bits) {
    List<Exact> ends = ends(bits);
    if (ends.get(0).signum() != ends.get(1).signum()) {
      return Collections.nCopies(2, exact());
    }
    if (ends.get(0).equals(ends.get(1))) {
      return ends;
    }
    Rational least = ((Rational) ends.get(ends.get(0).signum() > 0 ? 0 : 1)).abs();
    int zeros = least.denominator().bitLength() - least.numerator().bitLength();
    return zeros > 0 ? ends(bits + zeros) : ends;
  }

  /** The same number, holding no game in memory; {@code again} solves it if that is ever needed. */
  public Value detached(Supplier<Exact> again) {
    Interval interval = enclosure(KEPT_BITS);
    return interval == null ? of(exact()) : within(interval, again);
  }

  /** Whether it is so near to halfway between two roundings that doubles could give either. */
  public final boolean isNearTie(int places) {
    double scaled = Math.abs(high()) * Math.pow(10, places);
    return Math.abs(scaled - Math.floor(scaled) - 0.5) < Math.min(0.1, 1e-4 + 1e-10 * scaled);
  }

  /** The sum of the first of some finite values, of the first two, and so on. */
  public static List<Value> runningSums(List<Value> terms) {
    List<Rational> exact = new ArrayList<>(List.of(Rational.ZERO));
    IntFunction<Exact> sumOf =
        count -> {
          for (int done = exact.size() - 1; done < count; done++) {
            exact.add(exact.get(done).add((Rational) terms.get(done).exact()));
          }
          return exact.get(count);
        };
    List<Value> sums = new ArrayList<>();
    Interval sum = new Interval(Rational.ZERO, Rational.ZERO);
    for (Value term : terms) {
      int count = sums.size() + 1;
      sum = sum.plus(term.interval());
      sums.add(within(sum, () -> sumOf.apply(count)));
    }
    return sums;
  }

  /** A number less this one, which must be finite. */
  public final Value subtractedFrom(Rational whole) {
    Interval own = interval();
    return within(
        new Interval(whole.subtract(own.upper()), whole.subtract(own.lower())),
        () -> whole.subtract((Rational) exact()));
  }

  /** The cheapest interval round a finite value. It is at most 1 wide. */
  public final Interval interval() {
    List<Exact> ends = ends(0);
    return new Interval((Rational) ends.get(0), (Rational) ends.get(1));
  }

  /** This less the square of another; both must be finite. */
  public final Value minusSquareOf(Value other) {
    return new Difference(this, other);
  }

  static final class Enclosed extends Value {
    private final @Nullable Interval enclosure;
    private final Supplier<Exact> solve;
    private volatile @Nullable Exact known;

    private Enclosed(@Nullable Interval enclosure, Supplier<Exact> solve) {
      this.enclosure = enclosure;
      this.solve = solve;
    }

    @Override
    public Exact exact() {
      Exact exact = requireNonNullElseGet(known, solve);
      known = exact;
      return exact;
    }

    @Override
    @Nullable Interval enclosure(int bits) {
      return enclosure;
    }

    @Override
    public @Nullable Infinity infinity() {
      return enclosure == null ? (Infinity) exact() : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Enclosed that && exact().equals(that.exact());
    }

    @Override
    public int hashCode() {
      return exact().hashCode();
    }
  }

  static final class Difference extends Value {
    private final Value whole;
    private final Value root;

    private Difference(Value whole, Value root) {
      this.whole = whole;
      this.root = root;
    }

    @Override
    public Exact exact() {
      return ((Rational) whole.exact()).subtract(((Rational) root.exact()).pow(2));
    }

    @Override
    @Nullable Interval enclosure(int bits) {
      Interval outer = whole.enclosure(bits);
      Interval inner = root.enclosure(bits);
      if (outer == null || inner == null) {
        return null;
      }
      Rational first = inner.lower().pow(2);
      Rational second = inner.upper().pow(2);
      Rational least = inner.contains(Rational.ZERO) ? Rational.ZERO : first.min(second);
      return new Interval(outer.lower().subtract(first.max(second)), outer.upper().subtract(least));
    }

    @Override
    public Optional<Exact> exactIfShort(long maxBits) {
      return whole
          .exactIfShort(maxBits)
          .flatMap(unused -> root.exactIfShort(maxBits))
          .map(unused -> exact());
    }

    @Override
    public double inDoubles() {
      return whole.inDoubles() - root.inDoubles() * root.inDoubles();
    }

    @Override
    boolean prefersExact() {
      return whole.prefersExact() || root.prefersExact();
    }

    @Override
    public Optional<Residue> directResidue(BigInteger modulus) {
      return whole
          .directResidue(modulus)
          .flatMap(a -> root.directResidue(modulus).map(a::minusSquareOf));
    }
  }
}
