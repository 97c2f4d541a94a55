package dev.trueodds.report;

/** Whether verdicts are coloured. */
public enum Style {
  PLAIN,
  COLOUR;

  /** The words in green if they report a success, and otherwise in red. */
  public String verdict(boolean ok, String words) {
    return this == PLAIN ? words : "\033[" + (ok ? "32" : "31;1") + "m" + words + "\033[0m";
  }
}
