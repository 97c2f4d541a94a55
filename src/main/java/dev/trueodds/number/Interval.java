package dev.trueodds.number;

/** A closed interval that is proven to hold some value. */
public record Interval(Rational lower, Rational upper) {

  public static Interval around(Rational middle, Rational radius) {
    return new Interval(middle.subtract(radius), middle.add(radius));
  }

  public Interval plus(Interval other) {
    Rational least = lower.add(other.lower);
    return new Interval(least, isPoint() && other.isPoint() ? least : upper.add(other.upper));
  }

  public boolean isPoint() {
    return lower.equals(upper);
  }

  public Rational width() {
    return upper.subtract(lower);
  }

  public boolean contains(Rational value) {
    return lower.compareTo(value) <= 0 && value.compareTo(upper) <= 0;
  }
}
