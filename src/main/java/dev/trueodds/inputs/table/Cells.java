package dev.trueodds.inputs.table;

import dev.trueodds.support.InputLines;
import dev.trueodds.support.InputText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * One record of a table.
 *
 * @param lines the lines that it was read from: several if a cell has line breaks
 */
record Cells(List<String> values, List<String> lines) {
  /** In the order in which they are tried. A space stands for any run of white space. */
  static final String DELIMITERS = ",\t;| ";

  private static final int MAX_LINES = 1000;
  private static final Pattern WORD = Pattern.compile("(?U)([^\\s\uFEFF\u200B\u001A]+)");
  private static final Pattern QUOTED_OR_WORD =
      Pattern.compile("\"((?:[^\"]++|\"\")*+)\"(?!\\S)|" + WORD.pattern());

  /** The record that starts at a line that exists; null if a quote is not closed as CSV asks. */
  static @Nullable Cells at(InputLines source, int offset, char delimiter) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line = source.peek(offset);
        line != null && lines.size() < MAX_LINES;
        line = source.peek(offset + lines.size())) {
      lines.add(line);
      List<String> values =
          lines.size() == 1
              ? split(line, delimiter)
              : line.contains("\"") ? parse(String.join("\n", lines), delimiter, false) : null;
      if (values != null) {
        return new Cells(values, lines);
      }
    }
    return null;
  }

  /** The cells of one line; null if it ends inside quotes. */
  static @Nullable List<String> split(String line, char delimiter) {
    if (delimiter == ' ') {
      return words(line, true);
    }
    if (line.indexOf('"') >= 0) {
      return parse(line, delimiter, true);
    }
    List<String> cells = new ArrayList<>();
    for (int from = 0, to; from <= line.length(); from = to + 1) {
      to = line.indexOf(delimiter, from);
      to = to < 0 ? line.length() : to;
      cells.add(trimmed(line.substring(from, to)));
    }
    return cells;
  }

  static List<String> words(String line, boolean quoted) {
    List<String> words = new ArrayList<>();
    for (Matcher word = (quoted ? QUOTED_OR_WORD : WORD).matcher(line); word.find(); ) {
      words.add(word.group(1) != null ? word.group(1) : word.group(2));
    }
    return words;
  }

  /** Across lines, text after a closing quote shows that the opening one was astray. */
  private static @Nullable List<String> parse(String text, char delimiter, boolean oneLine) {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(oneLine)
            .get();
    try {
      List<CSVRecord> records = CSVParser.parse(text.replace("\uFEFF", ""), format).getRecords();
      return records.size() == 1 ? records.get(0).stream().map(Cells::trimmed).toList() : null;
    } catch (IOException | UncheckedIOException malformed) {
      return null;
    }
  }

  /** Without spaces of any kind, a byte-order mark or a Ctrl-Z at its ends. */
  static String trimmed(String cell) {
    int from = 0;
    int to = cell.length();
    while (from < to && InputText.isSpace(cell.charAt(from))) {
      from++;
    }
    while (from < to
        && (InputText.isSpace(cell.charAt(to - 1)) || cell.charAt(to - 1) == InputText.CTRL_Z)) {
      to--;
    }
    return cell.substring(from, to);
  }

  boolean isBlank() {
    for (String value : values) {
      if (!value.isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
