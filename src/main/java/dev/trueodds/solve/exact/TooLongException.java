package dev.trueodds.solve.exact;

/** Ends a solve whose fractions have grown longer than its caller wants them. */
public final class TooLongException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TooLongException() {
    super(null, null, false, false);
  }
}
