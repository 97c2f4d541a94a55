package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Settings;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.table.Table;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.NumberText;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Blocks;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The INPUT of a command line: settings, the numbers themselves, a file, or standard input. */
final class InputSource {
  private static final int MAX_INPUTS = 1_000_000;

  private final Signature signature;
  private final List<String> words;
  private final Terminal terminal;
  private boolean readAFile;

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
    if (isTable()) {
      throw new RefusedException(
          "this view takes one input at a time, so its settings cannot be ranges or alternatives");
    }
    List<Input> inputs = file();
    if (inputs.size() > 1) {
      throw new RefusedException(
          "this view takes one input at a time, but the file has "
              + UserText.count(inputs.size(), "case"));
    }
    return inputs.get(0);
  }

  /** The inputs of a file in the contest's format, or the one that the words give. */
  List<Input> file() {
    if (isSettings() || (words.isEmpty() && signature.fields().stream().noneMatch(Field::needed))) {
      Input input = Settings.complete(signature, words).inputs().iterator().next();
      signature.check(input);
      return List.of(input);
    }
    String text = text();
    try {
      List<Input> inputs = signature.parseFile(text);
      readAFile = true;
      return inputs;
    } catch (RefusedException notAFile) {
      // Numbers on the command line may be just one case, with no count or last line.
      if (signature.cases() == null
          || words.size() < 1
          || words.get(0).equals("-")
          || isFile(words.get(0))) {
        throw notAFile;
      }
      return List.of(signature.parse(text));
    }
  }

  /** Whether what was read was a whole file, which gets the contest's output. */
  boolean isFile() {
    return readAFile;
  }

  /** The inputs of a table that the problem admits. */
  List<Input> table(Problem problem) {
    Domain domain = Settings.complete(signature, words);
    domain.requireAtMost(MAX_INPUTS, "a table");
    List<Input> inputs = domain.legal(problem::admits);
    if (!inputs.isEmpty() && inputs.size() < domain.size().intValue()) {
      terminal.say(
          "trueodds: left out "
              + UserText.count(domain.size().longValue() - inputs.size(), "input")
              + " that the model's condition rules out");
    }
    if (inputs.isEmpty()) {
      throw new RefusedException("no input in these ranges meets the model's condition");
    }
    return inputs;
  }

  /**
   * One input from each row. All are checked first, and then kept as text until they are needed.
   */
  List<Input> batch(Problem problem) {
    if (isSettings()) {
      throw new RefusedException(
          "--batch reads a file or standard input, one input a line, and takes no settings");
    }
    List<Supplier<Input>> rows = new ArrayList<>();
    try (InputStream stream = open()) {
      Table table = Table.open(signature, stream);
      Function<Table.Row, Input> checked =
          row -> {
            problem.bind(row.input());
            return row.input();
          };
      for (Optional<Input> row = table.next(checked); row.isPresent(); row = table.next(checked)) {
        if (rows.size() == MAX_INPUTS) {
          throw new RefusedException(
              "a batch is limited to " + UserText.count(MAX_INPUTS, "input"));
        }
        rows.add(packed(row.get()));
      }
      if (table.isPartial()) {
        terminal.say("trueodds: " + Table.PARTIAL);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (rows.isEmpty()) {
      throw new RefusedException("the batch has 0 inputs: it must have 1 to " + MAX_INPUTS);
    }
    return Blocks.map(rows, Supplier::get);
  }

  /** Text is smaller, but 1e-999 written out is too long to be read again. */
  private Supplier<Input> packed(Input input) {
    String text = input.toString();
    return text.length() > NumberText.MAX_DIGITS
            && InputText.words(text).stream()
                .anyMatch(word -> word.length() > NumberText.MAX_DIGITS)
        ? () -> input
        : () -> signature.parse(text);
  }

  private String text() {
    try (InputStream stream = open()) {
      return InputText.read(
          stream, words.isEmpty() || words.get(0).equals("-") ? "standard input" : words.get(0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream open() {
    if (words.isEmpty() || words.equals(List.of("-"))) {
      return terminal.in();
    }
    String first = words.get(0);
    boolean startsWithText =
        !signature.fields().isEmpty()
            && signature.fields().get(0).shape() instanceof Shape.Text
            && !first.matches(".*\\w\\.\\w+");
    boolean numbers =
        words.size() > 1
            ? !isFile(first)
            : !isFile(first)
                && (startsWithText
                    || first.matches("(?i)true|false|[-+\u2212\\d\\s.,/][-+\u2212\\d\\s.,;/e]*"));
    if (!numbers && words.size() > 1) {
      throw new RefusedException(
          "one input file at a time, but "
              + UserText.quote(words.get(1))
              + " follows "
              + first
              + "; --batch reads many inputs from one file");
    }
    return numbers
        ? new ByteArrayInputStream(String.join(" ", words).getBytes(UTF_8))
        : InputText.open(Path.of(first));
  }
}
