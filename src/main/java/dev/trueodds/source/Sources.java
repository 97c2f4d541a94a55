package dev.trueodds.source;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.source.java.compile.JavaFile;
import dev.trueodds.source.prism.PrismProblem;
import dev.trueodds.source.python.PythonProblem;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Loads a problem from wherever its name points. */
public final class Sources {
  private Sources() {}

  public static Problem load(String name) {
    return load(name, null, null, null, false, Wording.LIBRARY);
  }

  /**
   * The class path is for a Java file. The rest is for a model in the PRISM language: see {@link
   * PrismProblem#load}.
   */
  public static Problem load(
      String name,
      @Nullable String classPath,
      @Nullable String property,
      @Nullable String properties,
      boolean picksOne,
      Wording wording) {
    String ending = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    boolean prism = name.contains(".") && List.of("prism", "pm", "nm", "sm").contains(ending);
    if (!prism && (property != null || properties != null)) {
      throw new Refusal(
          Control.PROPERTY,
          " and ",
          Control.PROPERTIES,
          " go with a .prism, .pm or .nm file, not with " + UserText.quote(name));
    }
    if (!BuiltIns.NAMES.contains(name)
        && name.matches("\\w+")
        && Files.isRegularFile(Path.of(name + ".java"))) {
      throw new RefusedException(
          "unknown problem " + UserText.quote(name) + ": did you mean " + name + ".java?");
    }
    if (name.contains(".") && ending.equals("py") && PythonProblem.isAvailable()) {
      return PythonProblem.load(name);
    }
    if (name.contains(".") && List.of("py", "cpp", "c", "rs", "js", "go", "kt").contains(ending)) {
      throw new RefusedException(
          UserText.quote(name)
              + " is a program, not a model: state the rules in a model ('trueodds new NAME' starts one), and put the program after --"
              + (ending.equals("py") ? ". A model in Python takes python -m trueodds" : ""));
    }
    return prism
        ? PrismProblem.load(stem(name), name, property, properties, picksOne, wording)
        : name.toLowerCase(Locale.ROOT).endsWith(".java")
            ? JavaFile.load(Path.of(name), stem(name), classPath)
            : BuiltIns.named(name);
  }

  private static String stem(String path) {
    String file = String.valueOf(Path.of(path).getFileName());
    return file.substring(0, file.lastIndexOf('.'));
  }
}
