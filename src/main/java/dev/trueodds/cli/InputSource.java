package dev.trueodds.cli;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Domain;
import dev.trueodds.problem.IllegalInputException;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.InputText;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Settings;
import dev.trueodds.problem.Signature;
import dev.trueodds.problem.UserText;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The INPUT of a command line: settings, the numbers themselves, a file, or standard input. */
final class InputSource {
  private static final int MAX_INPUTS = 1_000_000;

  private final Signature signature;
  private final List<String> words;
  private final Terminal terminal;

  InputSource(Signature signature, List<String> words, Terminal terminal) {
    this.signature = signature;
    this.words = words;
    this.terminal = terminal;
  }

  /** Whether the words are settings, of which some give a range or alternatives. */
  boolean isTable() {
    return isSettings() && !Settings.complete(signature, words).size().equals(BigInteger.ONE);
  }

  private boolean isSettings() {
    for (String word : words) {
      if (Settings.isSetting(word) && (words.size() > 1 || !isFile(word))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isFile(String word) {
    try {
      return Files.exists(Path.of(word));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /** The one input. */
  Input single() {
    if (!isSettings()) {
      return signature.parse(words.isEmpty() && signature.fields().isEmpty() ? "" : text());
    }
    if (isTable()) {
      throw new RefusedException(
          "this takes one input, so its settings cannot be ranges or alternatives");
    }
    return Settings.complete(signature, words).inputs().iterator().next();
  }

  /** The inputs of a table that the problem admits. */
  List<Input> table(Problem problem) {
    Domain domain = Settings.complete(signature, words);
    domain.requireAtMost(MAX_INPUTS, "a table");
    List<Input> inputs = domain.admitted(problem);
    if (!inputs.isEmpty() && inputs.size() < domain.size().intValue()) {
      terminal
          .err()
          .println(
              "trueodds: left out "
                  + UserText.count(domain.size().longValue() - inputs.size(), "input")
                  + " that the model's condition rules out");
    }
    if (inputs.isEmpty()) {
      throw new RefusedException("no input in these ranges meets the model's condition");
    }
    return inputs;
  }

  /** One input from each line that is not blank. */
  List<Input> batch(Problem problem) {
    if (isSettings()) {
      throw new RefusedException(
          "--batch reads a file or standard input, one input a line, and takes no settings");
    }
    List<Input> inputs = new ArrayList<>();
    List<String> lines = text().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (!InputText.words(lines.get(i)).isEmpty()) {
          inputs.add(problem.bind(signature.parse(lines.get(i))).input());
        }
      } catch (RefusedException | IllegalInputException e) {
        throw new RefusedException("line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    if (inputs.isEmpty() || inputs.size() > MAX_INPUTS) {
      throw new RefusedException(
          "the batch has " + inputs.size() + " inputs: it must have 1 to " + MAX_INPUTS);
    }
    return inputs;
  }

  private String text() {
    if (words.isEmpty() || words.equals(List.of("-"))) {
      return InputText.read(terminal.in(), "standard input");
    }
    String first = words.get(0);
    boolean numbers =
        words.size() > 1 ? !isFile(first) : !isFile(first) && first.matches("[-+\u2212\\d\\s.,/]+");
    if (!numbers && words.size() > 1) {
      throw new RefusedException(
          "one input file at a time, but "
              + UserText.quote(words.get(1))
              + " follows "
              + first
              + "; --batch reads many inputs from one file");
    }
    return numbers ? String.join(" ", words) : InputText.read(Path.of(first));
  }
}
