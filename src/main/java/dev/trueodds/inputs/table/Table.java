package dev.trueodds.inputs.table;

import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.InputLines;
import dev.trueodds.support.InputText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table of inputs a row at a time: text with a header that names the inputs in any order,
 * one input a line, or the JSON of {@code solve}.
 */
public final class Table {
  public static final String PARTIAL =
      "warning: the table says that it is incomplete, so its run may have had more failures";

  private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"\\w+\"\\s*:");
  private static final int JSON_START = 256;

  private final Rows rows;

  /** One row that is not blank. */
  public record Row(Input input, List<String> cells) {}

  /** The rows of one format. */
  sealed interface Rows permits TextRows, JsonRows {
    @Nullable Header header();

    /** Null at the end. */
    @Nullable Row next() throws IOException;

    /** Where the last row began. */
    long line();

    default boolean isPartial() {
      return false;
    }
  }

  private Table(Rows rows) {
    this.rows = rows;
  }

  /** Finds the header, if there is one. The caller closes the stream. */
  public static Table open(Signature signature, InputStream stream) {
    try {
      BufferedInputStream bytes = new BufferedInputStream(stream);
      bytes.mark(JSON_START);
      String start = InputText.decode(bytes.readNBytes(JSON_START));
      bytes.reset();
      if (JSON.matcher(start).lookingAt()) {
        return new Table(new JsonRows(signature, bytes));
      }
      TextRows rows = new TextRows(signature, new InputLines(bytes));
      try {
        rows.findHeader();
      } catch (RefusedException e) {
        throw placed(rows, e);
      }
      return new Table(rows);
    } catch (IOException e) {
      throw new RefusedException("cannot read the table: " + InputText.reason(e), e);
    }
  }

  public Optional<Header> header() {
    return Optional.ofNullable(rows.header());
  }

  public boolean isJson() {
    return rows instanceof JsonRows;
  }

  /** Whether the rows so far came with the mark of an interrupted run. */
  public boolean isPartial() {
    return rows.isPartial();
  }

  /** Applies {@code use} to the next row; nothing at the end. A refusal gets the row's line. */
  public <T> Optional<T> next(Function<Row, T> use) {
    try {
      return Optional.ofNullable(rows.next()).map(use);
    } catch (RefusedException | IllegalInputException e) {
      throw placed(rows, e);
    } catch (IOException e) {
      throw new RefusedException(
          "cannot read the table after line " + rows.line() + ": " + InputText.reason(e), e);
    }
  }

  private static RefusedException placed(Rows rows, RuntimeException cause) {
    return new RefusedException("line " + rows.line() + ": " + cause.getMessage(), cause);
  }
}
