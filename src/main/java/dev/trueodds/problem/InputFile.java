package dev.trueodds.problem;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.InputText;
import java.util.List;

/**
 * What a program is given: one input, or the cases of one file.
 *
 * @param bytes the file as it was saved
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never written after it is made
public record InputFile(List<Input> inputs, byte[] bytes) {
  public static InputFile of(Signature signature, List<Input> inputs) {
    return new InputFile(inputs, signature.fileText(inputs).getBytes(UTF_8));
  }

  /** Reads a file, and checks each of its inputs against the model's condition. */
  public static InputFile read(Problem problem, Signature signature, byte[] bytes) {
    List<Input> inputs = signature.parseFile(InputText.decode(bytes));
    for (int i = 0; i < inputs.size(); i++) {
      try {
        problem.bind(inputs.get(i));
      } catch (IllegalInputException e) {
        throw new RefusedException(
            (signature.cases() == null ? "" : "case " + (i + 1) + ": ") + e.getMessage(), e);
      }
    }
    return new InputFile(inputs, bytes);
  }

  /** The text, without its last line break. */
  public String text() {
    String text = InputText.decode(bytes);
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }
}
