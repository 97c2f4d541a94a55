package dev.trueodds.cli;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import dev.trueodds.support.Heap;
import dev.trueodds.support.UserText;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Turns whatever went wrong into a message and an exit code. */
final class Failures {
  private Failures() {}

  /** Whether it is the user's to mend, rather than a fault in trueodds. */
  static boolean isRefusal(Throwable failure) {
    return refusal(failure) != null;
  }

  static String message(Throwable failure) {
    return requireNonNullElse(
        refusal(failure),
        "internal fault: " + failure + ". Run again with --debug for the stack trace");
  }

  /** The message, unless the failure is a fault in trueodds itself. */
  private static @Nullable String refusal(Throwable failure) {
    if (failure instanceof RefusedException || failure instanceof InvalidPathException) {
      return Flags.WORDING.of(failure);
    }
    if (failure instanceof CommandLine.ParameterException usage) {
      List<String> near =
          usage instanceof CommandLine.UnmatchedArgumentException unmatched
              ? unmatched.getSuggestions()
              : List.of();
      return UserText.escape(String.valueOf(usage.getMessage()), 300)
          + (near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?")
          + " (see "
          + usage.getCommandLine().getCommandName()
          + " --help)";
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory in a heap of "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MB: "
          + Heap.ADVICE
          + ", or try a smaller input, or solve --bounds";
    }
    return null;
  }
}
