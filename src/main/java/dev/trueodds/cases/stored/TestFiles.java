package dev.trueodds.cases.stored;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One test of a folder in any of the usual layouts: {@code NAME.in} beside {@code NAME.ans} or
 * {@code NAME.out}; Polygon's {@code 01} and {@code 01.a}; or folders {@code in} and {@code out}.
 *
 * @param answers the files that hold its answer
 */
public record TestFiles(String name, String input, List<String> answers) {
  private static final Pattern SPLIT =
      Pattern.compile("((?:.*/)?)in(put|puts)?/([^/]+?)(\\.in|\\.txt)?");

  /** An ICPC package keeps files that are meant to be rejected in folders of these names. */
  public static boolean isPassedOver(String name) {
    return name.matches("(.*/)?(invalid_[a-z]+|valid_output|bad)/.*");
  }

  /** There must be some. */
  public static List<TestFiles> in(Folder.OnDisk folder) {
    Set<String> names =
        folder.names().stream()
            .filter(name -> !isPassedOver(name))
            .collect(Collectors.toCollection(TreeSet::new));
    List<TestFiles> tests = new ArrayList<>();
    for (String name : names) {
      Matcher split = SPLIT.matcher(name);
      if (split.matches()) {
        String stem =
            split.group(1)
                + "out"
                + requireNonNullElse(split.group(2), "")
                + "/"
                + split.group(3).replaceFirst("^input", "output");
        tests.add(
            of(
                split.group(1) + split.group(3),
                name,
                names,
                stem + ".out",
                stem + ".ans",
                stem + ".txt",
                stem,
                stem + ".in"));
      } else if (name.endsWith(".in")) {
        String stem = name.substring(0, name.length() - 3);
        tests.add(of(stem, name, names, stem + ".ans", stem + ".out"));
      } else if (name.matches("(.*/)?\\d+") && !name.matches("(.*/)?out(put|puts)?/\\d+")) {
        tests.add(of(name, name, names, name + ".a"));
      }
    }
    if (tests.isEmpty()) {
      throw new RefusedException(
          folder.path() + " has no .in files, no numbered tests and no folder named in");
    }
    return tests;
  }

  private static TestFiles of(String name, String input, Set<String> names, String... answers) {
    return new TestFiles(name, input, Stream.of(answers).filter(names::contains).toList());
  }
}
