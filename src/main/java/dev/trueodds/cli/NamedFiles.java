package dev.trueodds.cli;

import dev.trueodds.candidate.ProgramFiles;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.support.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The files that a command line names, which keeps outputs off inputs and off each other. Whatever
 * is not known to be an output counts as an input.
 */
record NamedFiles(Subcommand command, CommandSpec spec) {
  private static final Set<String> OUTPUTS =
      Set.of("--failures", "--html", "--junit", "--proof", "--save", "--out");
  private static final Set<String> FILE_LABELS = Set.of("FILE", "DIR", "PROBLEM");

  /** The place of testlib's REPORT among the words of {@code check}. */
  private static final int REPORT = 3;

  /** Refuses, before any work, an output that is an input or another output. */
  void requireSeparate() {
    List<Path> earlier = new ArrayList<>();
    for (OptionSpec option : spec.options()) {
      if (OUTPUTS.contains(option.longestName()) && !option.stringValues().isEmpty()) {
        Path output = option.getValue();
        requireNoInput(output);
        for (Path other : earlier) {
          if (OutputFile.isSame(output, other) && !takesSeveral(output)) {
            throw new RefusedException(
                "%s %s is the same file as another output, %s; nothing was written"
                    .formatted(option.longestName(), output, other));
          }
        }
        earlier.add(output);
      }
    }
  }

  /** A standard stream, a pipe or a device gets one output after the other. */
  private static boolean takesSeveral(Path file) {
    return isStream(file, "/dev/stdout")
        || isStream(file, "/dev/stderr")
        || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
  }

  static boolean isStream(Path file, String stream) {
    try {
      return Files.isSameFile(file, Path.of(stream));
    } catch (IOException absent) {
      return false;
    }
  }

  void requireNoInput(Path output) {
    for (Path input : inputs()) {
      if (OutputFile.isSame(output, input)) {
        throw new RefusedException(
            "the output "
                + output
                + " is the same file as the input "
                + input
                + "; nothing was written");
      }
    }
  }

  /** The ordinary files that the run may read. */
  List<Path> inputs() {
    List<String> words = new ArrayList<>();
    spec.positionalParameters().forEach(each -> words.addAll(each.stringValues()));
    if (command instanceof CheckCommand check
        && check.protocol == CheckCommand.Protocol.TESTLIB
        && words.size() > REPORT) {
      words.remove(REPORT);
    }
    for (OptionSpec option : spec.options()) {
      if (FILE_LABELS.contains(option.paramLabel()) && !OUTPUTS.contains(option.longestName())) {
        option.stringValues().forEach(value -> words.addAll(readThrough(option, value)));
      }
    }
    words.removeIf(word -> word.equals("-") || BuiltIns.NAMES.contains(word));
    if (command instanceof ProgramCommand runner && !runner.command.isEmpty()) {
      words.addAll(ofProgram(runner.command));
    }
    if (command.terminal.in() == System.in) {
      words.add("/dev/stdin");
    }
    return words.stream().flatMap(NamedFiles::file).toList();
  }

  /** The file, or a folder's tests. Only their inputs are taken from {@code --from}. */
  private static List<String> readThrough(OptionSpec option, String value) {
    if (!option.paramLabel().equals("DIR")) {
      return List.of(value);
    }
    boolean answers = !option.longestName().equals("--from");
    List<String> names = new ArrayList<>(answers ? List.of(Manifest.FILE) : List.of());
    for (TestFiles test : TestFiles.in(new Folder.OnDisk(Path.of(value)))) {
      names.add(test.input());
      if (answers) {
        names.addAll(test.answers());
        names.add(test.name() + ".frac");
      }
    }
    return names.stream().map(name -> value + File.separator + name).toList();
  }

  /** Its words, whole and after a {@code =}; it on the PATH; and all the files that it rests on. */
  private static List<String> ofProgram(List<String> command) {
    List<String> words = new ArrayList<>(command);
    command.forEach(word -> words.add(word.substring(word.indexOf('=') + 1)));
    for (String folder :
        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1)) {
      words.add(folder + File.separator + command.get(0));
    }
    ProgramFiles.of(command).forEach(file -> words.add(file.toString()));
    return words;
  }

  private static Stream<Path> file(String word) {
    try {
      return Stream.of(Path.of(word)).filter(Files::isRegularFile);
    } catch (InvalidPathException notAName) {
      return Stream.empty();
    }
  }
}
