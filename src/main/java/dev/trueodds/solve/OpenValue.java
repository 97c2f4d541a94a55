package dev.trueodds.solve;

import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value of a game that was not explored to its end. It has proven bounds, which more work may
 * narrow. It has a fraction only if the states run out after all.
 */
public final class OpenValue extends Value {
  /** What is only wanted, and not needed, gets so many rounds. */
  private static final int FREE_ROUNDS = 4;

  /** Where narrower bounds come from. */
  public interface Search {
    /**
     * Explores further, for bounds that are worked out to about so many binary places. Null if it
     * cannot.
     */
    @Nullable Interval deepen(int bits);

    /** The value itself if the states have run out; else null. */
    @Nullable Value whole();

    /** Explores all states, or refuses. The bounds are for its message. */
    Value finish(Interval known);
  }

  private final Search search;
  private Interval bounds;
  private int rounds;

  public OpenValue(Interval bounds, Search search) {
    this.bounds = bounds;
    this.search = search;
  }

  /** Whether the value is known only by its bounds so far. */
  public static boolean isOpen(Value value) {
    return value instanceof OpenValue open && open.search.whole() == null;
  }

  @Override
  public synchronized Exact exact() {
    return search.finish(bounds).exact();
  }

  @Override
  public synchronized Optional<Exact> exactIfShort(long maxBits) {
    narrow(Integer.MAX_VALUE / 2, 0, FREE_ROUNDS);
    return Optional.ofNullable(search.whole()).flatMap(whole -> whole.exactIfShort(maxBits));
  }

  @Override
  synchronized boolean refine(int bits) {
    return !isWithin(bits) && deepen(bits);
  }

  private boolean isWithin(int bits) {
    Rational width = bounds.width();
    return width.signum() == 0
        || width.denominator().bitLength() - width.numerator().bitLength() > bits;
  }

  private boolean deepen(int bits) {
    Interval narrower = search.whole() == null ? search.deepen(bits) : null;
    if (narrower != null) {
      bounds =
          new Interval(bounds.lower().max(narrower.lower()), bounds.upper().min(narrower.upper()));
      rounds++;
    }
    return narrower != null;
  }

  private void narrow(int wanted, int bits, int mostRounds) {
    for (boolean more = true; more && rounds < mostRounds; ) {
      more = !isWithin(wanted) && deepen(bits);
    }
  }

  @Override
  synchronized @Nullable Interval enclosure(int bits) {
    narrow(bits, bits, bits == 0 ? 0 : Integer.MAX_VALUE);
    Value whole = search.whole();
    return whole == null ? bounds : whole.enclosure(bits);
  }

  /** As close as a little more work makes them. */
  @Override
  public synchronized List<Exact> closeEnds(int bits) {
    narrow(bits, bits, FREE_ROUNDS);
    Value whole = search.whole();
    return whole == null ? List.of(bounds.lower(), bounds.upper()) : whole.closeEnds(bits);
  }

  @Override
  public Value detached(Supplier<Exact> again) {
    Value whole = search.whole();
    return whole == null ? this : whole.detached(again);
  }

  @Override
  public double high() {
    return closeEnds(60).get(0).doubleValue();
  }

  @Override
  public double inDoubles() {
    return high();
  }
}
