package dev.trueodds.problems;

import dev.trueodds.problem.Origin;
import dev.trueodds.problem.Problem;
import java.nio.file.Path;

/** Loads a problem from wherever its name points. */
public final class Sources {
  private Sources() {}

  public static Problem load(Origin origin) {
    String name = origin.problem();
    Problem problem =
        name.endsWith(".java") ? JavaFile.load(Path.of(name), stem(name)) : BuiltIns.named(name);
    return origin.quantity() == null ? problem : problem.withQuantity(origin.quantity());
  }

  private static String stem(String path) {
    String file = String.valueOf(Path.of(path).getFileName());
    return file.substring(0, file.lastIndexOf('.'));
  }
}
