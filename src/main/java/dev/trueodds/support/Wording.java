package dev.trueodds.support;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a front end names the {@link Control}s. */
public interface Wording {
  Wording LIBRARY = control -> control.method;

  /** Null if its users have no such control. */
  @Nullable String name(Control control);

  /**
   * Joins text, controls, {@link Remedy remedies}, the messages of exceptions, and lists of these.
   */
  default String of(Object... parts) {
    return Stream.of(parts).map(this::word).collect(Collectors.joining());
  }

  private String word(Object part) {
    if (part instanceof Control control) {
      return requireNonNullElse(name(control), control.name().toLowerCase(Locale.ROOT));
    }
    if (part instanceof Remedy remedy) {
      return remedy.parts().stream()
              .anyMatch(each -> each instanceof Control control && name(control) == null)
          ? ""
          : word(remedy.parts());
    }
    if (part instanceof Throwable thrown) {
      return thrown instanceof Refusal refusal
          ? word(refusal.parts)
          : String.valueOf(thrown.getMessage());
    }
    return part instanceof List<?> parts ? of(parts.toArray()) : part.toString();
  }
}
