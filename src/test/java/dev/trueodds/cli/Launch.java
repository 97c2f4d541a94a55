package dev.trueodds.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The command line in a process of its own, and what it leaves in a folder. */
public final class Launch {
  private Launch() {}

  /** The words that start trueodds. Java's options and the arguments are split at spaces. */
  public static List<String> words(String javaOptions, String arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of(("-XX:-UsePerfData -XX:TieredStopAtLevel=1 " + javaOptions).split(" ")));
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(List.of(arguments.split(" ")));
    return words;
  }

  /** The text of each file in a folder or below it, by relative name. */
  static Map<String, String> contents(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }
}
