package dev.trueodds.number;

import java.util.Optional;
import java.util.regex.Pattern;

/** The value of an unbounded expectation. */
public enum Infinity implements Exact {
  POSITIVE,
  NEGATIVE;

  private static final Pattern SYNTAX = Pattern.compile("(?i)[-+]?inf(inity)?");

  /** Reads what the usual languages print: {@code Infinity} or {@code inf}, in any case. */
  public static Optional<Infinity> parse(String text) {
    return SYNTAX.matcher(text).matches()
        ? Optional.of(text.startsWith("-") ? NEGATIVE : POSITIVE)
        : Optional.empty();
  }

  @Override
  public int signum() {
    return this == POSITIVE ? 1 : -1;
  }

  @Override
  public double doubleValue() {
    return signum() * Double.POSITIVE_INFINITY;
  }

  @Override
  public String toString() {
    return this == POSITIVE ? "Infinity" : "-Infinity";
  }
}
