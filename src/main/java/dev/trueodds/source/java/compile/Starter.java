package dev.trueodds.source.java.compile;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.RefusedException;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** The model file that {@code new} writes. */
public final class Starter {
  /** Names that the file's own code needs, or that Java keeps from types. */
  private static final Set<String> TAKEN =
      Set.of(
          "Model",
          "Simulation",
          "Play",
          "Range",
          "Sample",
          "Statement",
          "FastPath",
          "Integer",
          "Override",
          "record",
          "var",
          "yield",
          "sealed",
          "permits");

  private Starter() {}

  public static String source(String name) {
    if (!SourceVersion.isIdentifier(name)
        || SourceVersion.isKeyword(name)
        || TAKEN.contains(name)) {
      throw new RefusedException(
          UserText.quote(name)
              + " cannot be the name of a model: use a Java class name of your own, such as MyGame");
    }
    return InputText.read(
            requireNonNull(Starter.class.getResourceAsStream("starter.txt")), "the starter")
        .replace("$NAME", name);
  }
}
