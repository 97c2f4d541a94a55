package dev.trueodds.judge;

import dev.trueodds.ask.Answer;
import dev.trueodds.inputs.Input;
import dev.trueodds.problem.InputFile;
import java.util.List;

/** A file to run, with its answers: residues, where the format has a modulus. */
public record TestCase(String name, InputFile file, List<Answer> answers) {
  /** The first input of the file. */
  public Input input() {
    return file.inputs().get(0);
  }
}
