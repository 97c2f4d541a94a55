package dev.trueodds.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes simulations for tests. */
final class Simulated {
  private Simulated() {}

  /** The body of run begins on line 5. */
  static String file(
      Path folder, String name, String inputs, String result, String body, String members)
      throws IOException {
    return Files.writeString(
            folder.resolve(name + ".java"),
            """
        import dev.trueodds.model.*; import java.util.*; import java.util.concurrent.*;
        import java.util.function.*; import java.util.stream.*; import java.util.random.*;
        import org.apache.commons.numbers.fraction.BigFraction;
        record %s(%s) implements Simulation<%s> { public %s run(Play p) {
        %s
        } %s }
        """
                .formatted(name, inputs, result, result, body, members))
        .toString();
  }
}
