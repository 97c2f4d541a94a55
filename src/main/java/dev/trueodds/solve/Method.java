package dev.trueodds.solve;

/** Which exact solver runs. */
public enum Method {
  /** Factored denominators and no gcd until the end. */
  TUNED,
  /** {@link BigFraction} throughout. */
  PLAIN
}
