package dev.trueodds.support;

import java.util.List;

/**
 * Advice within a message. It is left out for a user who lacks one of the {@link Control}s among
 * its parts.
 */
public record Remedy(List<Object> parts) {
  public static Remedy of(Object... parts) {
    return new Remedy(List.of(parts));
  }
}
