package dev.trueodds.report;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. */
final class TextTable {
  /** A longer cell pushes its own row along rather than widening the column. */
  private static final int MAX_WIDTH = 60;

  private final List<List<String>> rows = new ArrayList<>();

  TextTable row(String... cells) {
    return row(List.of(cells));
  }

  TextTable row(List<String> cells) {
    rows.add(cells);
    return this;
  }

  List<List<String>> rows() {
    return rows;
  }

  String indented(String indent) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, row.get(i).length()));
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int i = 0; i < row.size(); i++) {
        line.append(row.get(i))
            .append(" ".repeat(Math.max(0, widths[i] - row.get(i).length()) + 2));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** An input on one line, cut if it is long. */
  static String brief(Signature signature, Input input) {
    return input.size() == 0
        ? "(no input)"
        : UserText.escape(signature.text(input).replace("\n", " / "), MAX_WIDTH);
  }
}
