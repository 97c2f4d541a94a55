package dev.trueodds.source.java.simulation.run;

import dev.trueodds.model.Play;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.Unknown;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An exact sum of Java numbers, which stays in a machine word while it can. */
public final class Total {
  private static final long SMALL = 1L << 61;
  private long whole;
  private @Nullable Rational rest;

  /** The exact value of a finite number of one of Java's own kinds, or of a boolean; else null. */
  public static @Nullable Rational exact(@Nullable Object value) {
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      return Rational.of(((Number) value).longValue());
    }
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number) ? Rational.from(number) : null;
    }
    if (value instanceof Boolean flag) {
      return flag ? Rational.ONE : Rational.ZERO;
    }
    if (value instanceof BigDecimal decimal) {
      return Rational.from(decimal);
    }
    return value instanceof BigInteger big
        ? Rational.of(big)
        : value instanceof BigFraction fraction ? Rational.from(Unknown.plain(fraction)) : null;
  }

  public void clear() {
    whole = 0;
    rest = null;
  }

  public void add(long amount) {
    if (amount > -SMALL && amount < SMALL && Math.abs(whole) < SMALL) {
      whole += amount;
    } else {
      add(Rational.of(amount));
    }
  }

  public void add(Rational amount) {
    rest = rest == null ? amount : rest.add(amount);
  }

  public Rational value() {
    return rest == null ? Rational.of(whole) : rest.add(Rational.of(whole));
  }

  /** Whether this is the other plus a number. */
  public boolean exceeds(Total other, long by) {
    return (rest == null && other.rest == null)
        ? whole - other.whole == by
        : value().subtract(other.value()).equals(Rational.of(by));
  }

  public void set(Total other) {
    whole = other.whole;
    rest = other.rest;
  }

  /** Adds it to the play's first quantity. */
  public void payTo(Play play) {
    if (rest != null) {
      play.reward(value().toBigFraction());
    } else if (whole != 0) {
      play.reward(whole);
    }
  }
}
