package dev.trueodds.inputs.table;

import static java.util.Objects.requireNonNull;

import dev.trueodds.inputs.CellReader;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.InputLines;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows below a header, or without one an input a line. A line is passed over only if it is
 * blank or cannot be a row: a title above the header, or the header again.
 */
final class TextRows implements Table.Rows {
  private static final int MAX_TITLE_LINES = 50;
  private static final Pattern COMMA_IN_NUMBER = Pattern.compile("\\d,\\d");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d*[./]?\\d+([eE][-+]?\\d+)?");
  private static final Pattern SINGLE_TAB = Pattern.compile("\\S\t\\S");

  private final Signature signature;

  /** A row that is out of range is still a row. */
  private final Signature unlimited;

  private final InputLines lines;
  private @Nullable Header header;
  private List<String> headerCells = List.of();

  /** Why a line near the top was no header, until a row has been read without one. */
  private String hint = "";

  private long line;
  private boolean partial;

  TextRows(Signature signature, InputLines lines) {
    this.signature = signature;
    this.lines = lines;
    unlimited = signature.unlimited();
  }

  @Override
  public @Nullable Header header() {
    return header;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public boolean isPartial() {
    return partial;
  }

  /** A header that may be a title gives way to a later one, unless a row comes first. */
  void findHeader() throws IOException {
    Cells found = null;
    int place = 0;
    for (int i = 0; i <= MAX_TITLE_LINES && lines.peek(i) != null; i++) {
      if (header != null && (!header.mayBeATitle() || isRow(header, peek(i)))) {
        break;
      }
      for (char delimiter : Cells.DELIMITERS.toCharArray()) {
        Cells cells = Cells.at(lines, i, delimiter);
        if (cells == null || cells.values().equals(headerCells)) {
          continue;
        }
        Header named = new Header(signature.names(), cells.values(), delimiter);
        if (named.namesEveryInput()) {
          header = named;
          headerCells = cells.values();
          found = cells;
          place = i;
          break;
        }
        if (hint.isEmpty() && named.missing().size() < signature.fields().size()) {
          hint =
              "; line %s is no header, since it has no column %s"
                  .formatted(i + 1, String.join(" or ", named.missing()));
        }
      }
    }
    if (found != null) {
      passHeader(requireNonNull(header), found, place);
    }
  }

  private void passHeader(Header header, Cells cells, int place) throws IOException {
    line = place + 1L;
    if (!header.isOwn() && succeeds(() -> plain(signature, cells.lines().get(0)))) {
      throw new RefusedException(
          UserText.quote(cells.lines().get(0))
              + " may be the header, or an input; begin the table with the header '# "
              + String.join(",", signature.names())
              + "', which can only be one");
    }
    header.requireDistinctInputs();
    refuseHiddenRows(header, cells, 0);
    for (int i = 0; i < place; i++) {
      String title = peek(i);
      if (!isBlank(title)
          && (isRow(header, title)
              || isMostlyNumbers(title)
              || succeeds(() -> plain(unlimited, title)))) {
        line = i + 1L;
        throw new RefusedException(
            UserText.quote(title)
                + " may be a row, or a title above the header on line "
                + (place + 1)
                + "; move it below the header, or remove it");
      }
    }
    lines.skip(place + cells.lines().size());
  }

  private String peek(int offset) throws IOException {
    return requireNonNull(lines.peek(offset));
  }

  @Override
  public Table.@Nullable Row next() throws IOException {
    while (lines.peek(0) != null) {
      line = lines.number();
      Table.Row row = header == null ? nextPlain() : nextRecord(header);
      if (row != null) {
        return row;
      }
    }
    return null;
  }

  /** Null for a line that holds no row. */
  private Table.@Nullable Row nextRecord(Header header) throws IOException {
    Cells cells = Cells.at(lines, 0, header.delimiter());
    if (cells == null) {
      throw unclosedQuote();
    }
    lines.skip(cells.lines().size());
    refuseHiddenRows(header, cells, 1);
    if (cells.isBlank()) {
      return null;
    }
    if (header.listsFailures() && cells.values().get(0).startsWith("# incomplete")) {
      partial = true;
      return null;
    }
    List<String> values =
        header.delimiter() == ' ' ? header.spaced(cells.lines().get(0), signature) : cells.values();
    if (!cells.values().equals(headerCells)) {
      return new Table.Row(header.input(signature, values), values);
    }
    if (succeeds(() -> header.input(signature, values))) {
      throw new RefusedException(
          UserText.quote(cells.lines().get(0))
              + " may be the header again, or a row; remove it, or put # before the header");
    }
    return null;
  }

  /** A stray quote swallows the rows up to the next one. The record's first or last is its own. */
  private void refuseHiddenRows(Header header, Cells cells, int own) {
    List<String> spanned = cells.lines();
    int rows = 0;
    for (int i = 0; spanned.size() > 1 && i < spanned.size(); i++) {
      String text = spanned.get(i);
      boolean row =
          (header.names().size() == 1 || text.indexOf(header.delimiter()) >= 0)
              && (isRow(header, text)
                  || isRow(header, text.replaceFirst("\"(?=[^\"]*$)", ""))
                  || isRow(header, text.replace("\"\"", "\""))
                  || (signature.isFlat() && hasEveryCell(header, text) && isMostlyNumbers(text)));
      if (row && (++rows > own || (i > 0 && i < spanned.size() - 1))) {
        throw new RefusedException(
            "a quote is never closed on its row, so line "
                + (line + i)
                + " may be a row, or part of a cell with line breaks; close the quote, or take the"
                + " line breaks out of the cell");
      }
    }
  }

  private static boolean hasEveryCell(Header header, String text) {
    return text.chars().filter(c -> c == header.delimiter()).count() >= header.names().size() - 1;
  }

  /** As a row is even with a slip in it, or with another separator than the header's. */
  private boolean isMostlyNumbers(String text) {
    List<String> words = InputText.words(text.replace('"', ' ').replace('|', ' '));
    long numbers = words.stream().filter(NUMBER.asMatchPredicate()).count();
    return numbers >= Math.max(2, signature.fields().size()) && 2 * numbers > words.size();
  }

  private boolean isRow(Header header, String text) {
    List<String> cells =
        header.delimiter() == ' '
            ? header.spaced(text, signature)
            : Cells.split(text, header.delimiter());
    return cells != null && succeeds(() -> header.input(unlimited, cells));
  }

  private Table.@Nullable Row nextPlain() throws IOException {
    String text = peek(0);
    lines.skip(1);
    if (isBlank(text)) {
      return null;
    }
    try {
      return new Table.Row(plain(signature, text), List.of());
    } catch (RefusedException e) {
      throw new RefusedException(e.getMessage() + hint, e);
    } finally {
      hint = "";
    }
  }

  private boolean isBlank(String text) {
    String rest = Cells.trimmed(signature.mayHold('"') ? text : text.replace("\"\"", ""));
    return (signature.mayHold(',') || signature.mayHold(';'))
        ? rest.isEmpty()
        : InputText.words(rest).isEmpty();
  }

  /** A line in the contest format, which a spreadsheet may have saved as cells. */
  private static Input plain(Signature signature, String line) {
    boolean quoted = line.contains("\"") && !signature.mayHold('"');
    boolean commaInCell =
        line.contains(";") && !signature.mayHold(';') && COMMA_IN_NUMBER.matcher(line).find();
    // Tabs may align columns, but one pair among single ones is an empty cell.
    boolean gap = line.contains("\t\t") && SINGLE_TAB.matcher(line).find();
    if (!quoted && !commaInCell && !gap) {
      return signature.parse(Cells.trimmed(line));
    }
    String bare = line.replaceAll("\"[^\"]*\"", "");
    char delimiter =
        (char) "\t;,|".chars().filter(c -> bare.indexOf(c) >= 0).findFirst().orElse(' ');
    List<String> cells = Cells.split(line, delimiter);
    if (cells == null) {
      throw unclosedQuote();
    }
    while (cells.size() > 1 && cells.get(cells.size() - 1).isEmpty()) {
      cells = cells.subList(0, cells.size() - 1);
    }
    if (cells.size() == 1) {
      return signature.parse(cells.get(0));
    }
    if (cells.size() == signature.fields().size()) {
      return CellReader.parse(signature, cells, delimiter);
    }
    for (String cell : cells) {
      if (InputText.words(cell).size() > 1) {
        throw CellReader.notOneNumber("a cell", cell);
      }
    }
    return signature.parse(String.join(delimiter == ';' ? ";" : ",", cells));
  }

  private static RefusedException unclosedQuote() {
    return new RefusedException(
        "a quote is never closed on its row; close it, and write a quote inside a cell twice");
  }

  private static boolean succeeds(Supplier<Input> reading) {
    try {
      return reading.get() != null;
    } catch (RefusedException no) {
      return false;
    }
  }
}
