package dev.trueodds.source.java.guard;

import org.jspecify.annotations.Nullable;

/**
 * What rewriting adds to a record whose equality is the compiler's: a way to read it without
 * reflection.
 */
@SuppressWarnings("IdentifierName") // the name keeps clear of the user's own
public interface Packable {
  /** Hands over each field, in order. */
  void trueodds$pack(Sink sink);

  /** Takes fields. Whole numbers, characters and booleans come as numbers. */
  interface Sink {
    void add(long number);

    void add(@Nullable Object value);
  }
}
