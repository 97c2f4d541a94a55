package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import dev.trueodds.candidate.Processes;
import dev.trueodds.problem.Problem;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that may be given a program of the user's own, after {@code --}. */
abstract class ProgramCommand extends Subcommand {
  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Wall time of the program for each input or file (default: 2).")
  double seconds = 2;

  List<String> command = List.of();

  /** Such a line is mostly a script whose variable for the program was empty. */
  boolean endsInDashes;

  ProgramCommand(Terminal terminal) {
    super(terminal);
  }

  /**
   * A {@code --} that is followed by numbers or settings only ends the options, as it does
   * elsewhere.
   */
  @Override
  List<String> ownWords(List<String> words) {
    int split = words.indexOf("--");
    endsInDashes = split >= 0 && split + 1 == words.size();
    boolean program =
        split >= 0 && split + 1 < words.size() && !endsOptionsOnly(words.get(split + 1));
    command = program ? words.subList(split + 1, words.size()) : List.of();
    return program ? words.subList(0, split) : words;
  }

  private static boolean endsOptionsOnly(String next) {
    return next.matches("-?[\\d.]+(/\\d+)?|\\w+=.*");
  }

  /** Null if no program was given. The caller closes it. */
  @Nullable Processes program(Problem problem, boolean streams) {
    if (command.isEmpty()) {
      ignores("without a program after --", "--time-limit");
      return null;
    }
    command.stream()
        .skip(1)
        .filter(
            word -> word.startsWith("--") && requireNonNull(spec).optionsMap().containsKey(word))
        .findFirst()
        .ifPresent(word -> note(word + " comes after --, so it goes to the program"));
    return new Processes(
        problem,
        command,
        streams,
        Duration.ofNanos((long) (inRange("--time-limit", seconds, 0.001, 86_400.0) * 1e9)),
        progress);
  }
}
