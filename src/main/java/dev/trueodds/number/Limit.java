package dev.trueodds.number;

/** A tolerance that may be of any size, as a validator's flags allow. */
public record Limit(Rational size, ErrorMeasure measure) {
  public static Limit of(Tolerance tolerance) {
    return new Limit(tolerance.limit(), tolerance.measure());
  }
}
