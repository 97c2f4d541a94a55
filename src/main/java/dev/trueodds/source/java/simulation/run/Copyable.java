package dev.trueodds.source.java.simulation.run;

/**
 * What rewriting adds to a class of the user's. It also gets a constructor that takes a {@link
 * Restorer}.
 */
@SuppressWarnings("IdentifierName") // the name keeps clear of the user's own
public interface Copyable {
  /** Hands over each field, in the order in which that constructor asks for them. */
  void trueodds$save(Saver saver);
}
