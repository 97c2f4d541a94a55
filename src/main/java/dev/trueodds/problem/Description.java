package dev.trueodds.problem;

import dev.trueodds.number.Tolerance;
import java.util.List;

/**
 * What a problem says about itself.
 *
 * @param quantity the one of {@code quantities} that is asked for
 * @param samples the published answers for that quantity
 */
public record Description(
    String name,
    String title,
    String rules,
    Tolerance tolerance,
    List<String> quantities,
    String quantity,
    List<Published> samples,
    OutputFormat output) {
  /** An input file in the contest format, and its output as it was printed. */
  public record Published(String input, String answer) {}

  public Description withoutSamples() {
    return new Description(name, title, rules, tolerance, quantities, quantity, List.of(), output);
  }
}
