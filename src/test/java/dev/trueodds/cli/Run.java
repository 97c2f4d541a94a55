package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** One run of the command line, in this process. */
public record Run(int exit, String out, String err) {
  public static Run of(String... arguments) {
    return withInput(new byte[0], arguments);
  }

  /** Splits the line at spaces. */
  public static Run line(String line) {
    return of(line.split(" "));
  }

  public static Run withInput(String input, String... arguments) {
    return withInput(input.getBytes(UTF_8), arguments);
  }

  public static Run withInput(byte[] input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            new Terminal(
                new ByteArrayInputStream(input),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                false),
            arguments);
    return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The output of a run that must have succeeded. */
  public String answer() {
    assertThat(exit).as(err + out).isZero();
    return out.strip();
  }

  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(out);
    } catch (IOException e) {
      throw new UncheckedIOException(err, e);
    }
  }

  /** Asserts exit 2, no output, and one line that has all the words. */
  public void assertRefused(String... words) {
    assertThat(exit).as(err + out).isEqualTo(2);
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).contains(words);
  }
}
