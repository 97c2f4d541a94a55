package dev.trueodds;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a model file of one step, for tests that are about what a model declares. */
public final class DeclaredModel {
  private DeclaredModel() {}

  /** Returns the path of a record {@code M}, whose answer is the given Java expression. */
  public static String write(
      Path folder, String annotations, String inputs, String members, String answer) {
    String source =
        """
        import dev.trueodds.model.*;
        import java.util.*;
        import org.apache.commons.numbers.fraction.BigFraction;
        %s
        record M(%s) implements Model<Integer> {
          %s
          public Integer start(Play play) { return 0; }
          public Integer step(Integer state, Play play) { return play.end(%s); }
        }
        """
            .formatted(annotations, inputs, members, answer);
    try {
      return Files.writeString(folder.resolve("M.java"), source).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
