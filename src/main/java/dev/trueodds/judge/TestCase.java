package dev.trueodds.judge;

import dev.trueodds.ask.Answer;
import dev.trueodds.cases.stored.Printed;
import dev.trueodds.inputs.Input;
import dev.trueodds.problem.InputFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file to run, with its answers: residues, where the format has a modulus.
 *
 * @param reference the reference solution's output that they come from; null if they are exact
 */
public record TestCase(
    String name, InputFile file, List<Answer> answers, @Nullable Printed reference) {
  public TestCase(String name, InputFile file, List<Answer> answers) {
    this(name, file, answers, null);
  }

  public static TestCase of(String name, InputFile file, Printed reference) {
    return new TestCase(name, file, reference.answers(), reference);
  }

  public boolean byReference() {
    return reference != null;
  }

  /** The first input of the file. */
  public Input input() {
    return file.inputs().get(0);
  }
}
