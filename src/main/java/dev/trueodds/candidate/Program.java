package dev.trueodds.candidate;

import dev.trueodds.mark.Verdict;
import dev.trueodds.problem.InputFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that answers an input file. It may be run from several threads at once. */
public interface Program {
  /**
   * What one run gave.
   *
   * @param failure why there is no output to judge; null after a normal end
   * @param detail words on the failure
   */
  record Output(String text, @Nullable Verdict failure, String detail) {}

  Output run(InputFile file);

  /** A likely cause of any failure, from a look at the program itself. */
  default Optional<String> suspicion() {
    return Optional.empty();
  }
}
