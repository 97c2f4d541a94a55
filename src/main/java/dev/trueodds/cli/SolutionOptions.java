package dev.trueodds.cli;

import dev.trueodds.candidate.Processes;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Progress;
import dev.trueodds.support.UserText;
import java.io.File;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The setter's own solution, and the time that programs have. */
final class SolutionOptions {
  /** The solution gets so many time limits, so that a slow machine is a warning and no failure. */
  private static final int ALLOWANCE = 5;

  @Option(
      names = "--reference",
      paramLabel = "PROGRAM",
      description = "Your own solution: an executable file, or a command that is split at spaces.")
  @Nullable String reference;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "The problem's time limit (default: 2). The solution may take five times that.")
  double seconds = 2;

  static List<String> command(String program) {
    File file = new File(program);
    List<String> words =
        file.isFile() && file.canExecute()
            ? List.of(file.getParent() == null ? "." + File.separator + program : program)
            : List.of(program.strip().split(" +"));
    if (words.get(0).isEmpty()) {
      throw new RefusedException("the name of a program is empty");
    }
    for (int from = 0; from + 1 < words.size(); from++) {
      String rest = String.join(" ", words.subList(from, words.size()));
      if (new File(rest).isFile() && !new File(words.get(from)).exists()) {
        throw new RefusedException(
            UserText.quote(rest)
                + " has a space, where a command is split; make the file executable and name it alone, or move it");
      }
    }
    return words;
  }

  Duration limit() {
    return Duration.ofNanos(
        (long) (Subcommand.inRange("--time-limit", seconds, 0.001, 86_400.0) * 1e9));
  }

  /** A program under the time limit itself. The caller closes it. */
  Processes limited(String program, Problem problem, Progress progress) {
    return new Processes(problem, command(program), false, limit(), progress);
  }

  /** Null if there is none. The caller closes it. */
  @Nullable Processes solution(Problem problem, Progress progress) {
    return reference == null
        ? null
        : new Processes(
            problem, command(reference), false, limit().multipliedBy(ALLOWANCE), progress);
  }
}
