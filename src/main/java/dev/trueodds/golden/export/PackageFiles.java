package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Collects the files of a package, by their paths inside it. */
final class PackageFiles {
  static final String PORTABLE_NAMES = "only ASCII letters and digits, with . _ or - between them";
  private static final Pattern PORTABLE = Pattern.compile("\\p{Alnum}([\\w.-]{0,200}\\p{Alnum})?");

  private final SortedMap<String, byte[]> files = new TreeMap<>();

  /** Whether every format allows the name for a file or a folder. */
  static boolean isPortable(String name) {
    return PORTABLE.matcher(name).matches();
  }

  PackageFiles text(String path, String text) {
    files.put(path, text.getBytes(UTF_8));
    return this;
  }

  PackageFiles tests(String prefix, List<PackagedTest> tests, String answerEnding) {
    for (PackagedTest test : tests) {
      text(prefix + test.name() + ".in", test.input());
      text(prefix + test.name() + answerEnding, test.answer());
    }
    return this;
  }

  PackageFiles solutions(String right, String wrong, List<Submission> solutions) {
    solutions.forEach(
        solution ->
            files.put((solution.right() ? right : wrong) + solution.name(), solution.source()));
    return this;
  }

  SortedMap<String, byte[]> build() {
    return Collections.unmodifiableSortedMap(new TreeMap<>(files));
  }
}
