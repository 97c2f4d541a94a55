package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.ask.Origin;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The source file of a solution, right or wrong. It is copied, never run. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Submission(String name, byte[] source, boolean right) {
  private static final List<String> BUNDLED_NAMES =
      List.of("solution.cpp", "Solution.java", "solution.py");
  private static final Pattern NAMED_PYTHON = Pattern.compile("#!.*python[23]");

  /** Python reads a file in the encoding that a comment on its first or second line names. */
  private static final Pattern OTHER_ENCODING =
      Pattern.compile("\\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)(?!(?i)utf-?8)[-\\w.]+");

  /** The given files and a built-in problem's own, by name. A given file wins a shared name. */
  public static List<Submission> gather(
      Origin origin, Problem problem, List<Path> right, List<Path> wrong) {
    Map<String, Submission> byName = new TreeMap<>();
    for (Submission given :
        Stream.concat(
                right.stream().map(file -> read(file, true)),
                wrong.stream().map(file -> read(file, false)))
            .toList()) {
      if (byName.put((given.right ? "" : "/") + given.name, given) != null) {
        throw new RefusedException("two solutions are named " + given.name + "; rename one");
      }
    }
    // A bundled solution prints the first quantity.
    if (Folder.Bundled.golden(origin).isPresent()
        && problem.description().quantities().indexOf(problem.description().quantity()) <= 0) {
      Folder bundled = new Folder.Bundled("submissions/" + origin.problem() + "/accepted");
      for (String name : BUNDLED_NAMES) {
        bundled
            .read(name)
            .ifPresent(bytes -> byName.putIfAbsent(name, new Submission(name, bytes, true)));
      }
    }
    return List.copyOf(byName.values());
  }

  private static Submission read(Path file, boolean right) {
    byte[] source = InputText.bytes(file);
    String name = String.valueOf(file.getFileName());
    if (!PackageFiles.isPortable(name)) {
      throw new RefusedException(
          "rename the solution "
              + UserText.quote(name)
              + ": a name in a package may have "
              + PackageFiles.PORTABLE_NAMES);
    }
    return new Submission(name, source, right).asUnixText();
  }

  /** Text as the formats want it: UTF-8 with no mark, and LF after every line. */
  private Submission asUnixText() {
    String text = InputText.decode(source);
    if (text.isEmpty() || text.indexOf('\0') >= 0) {
      return this;
    }
    if (name.matches(".*\\.py[23]?")) {
      text = OTHER_ENCODING.matcher(text).replaceFirst("$1utf-8");
    }
    return withText(text.endsWith("\n") ? text : text + "\n");
  }

  /** The legacy format tells Python 3 from Python 2 by the first line. */
  Submission withInterpreter() {
    String text = new String(source, UTF_8);
    return !name.endsWith(".py") || NAMED_PYTHON.matcher(text).lookingAt()
        ? this
        : withText("#!/usr/bin/env python3\n" + text.replaceFirst("\\A#!.*\n", ""));
  }

  private Submission withText(String text) {
    return new Submission(name, text.getBytes(UTF_8), right);
  }
}
