package dev.trueodds.mark;

import java.util.Locale;

/** How a program did. */
public enum Verdict {
  ACCEPTED,
  WRONG_ANSWER,
  MALFORMED_OUTPUT,
  RUNTIME_ERROR,
  TIME_LIMIT,
  OUTPUT_LIMIT;

  /** The name in reports, such as {@code wrong-answer}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
