package dev.trueodds.certify;

import dev.trueodds.inputs.table.Header;
import dev.trueodds.inputs.table.Table;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.support.Progress;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes each row's answer from a table, as the text that a program would have printed. */
final class AnswerColumn {
  /** A way to display a number, which would fail a row that may well be right. */
  private record Form(String name, Pattern pattern) {
    Form(String name, String pattern) {
      this(name, Pattern.compile(pattern));
    }
  }

  private static final List<Form> FORMS =
      List.of(
          new Form("a percent sign", "\\d\\h*[%\u2030]|%\\h*\\d"),
          new Form("a currency sign", "\\d\\h*\\p{Sc}|\\p{Sc}\\h*-?\\d"),
          new Form("brackets for a minus sign", "^\\([\\d.]+\\)$"),
          new Form("a thousands separator", "\\d['\u2019_\u00A0\u202F]\\d|^-?\\d+\\.\\d{3}\\.\\d"),
          new Form("digits other than 0 to 9", "[\\p{Nd}&&[^0-9]]"),
          new Form("a comma", "\\d,\\d"),
          new Form("a space between digits", "\\d\\h+\\d"));

  private final Header header;
  private final OutputFormat format;
  private final boolean json;
  private final List<Form> forms;
  private final int column;
  private final int quantities;
  private @Nullable String quantity;

  AnswerColumn(Problem problem, Table table, Progress progress) {
    header = table.header().orElseThrow(() -> noAnswers(problem));
    format = problem.description().output();
    json = table.isJson();
    // What a program printed is held to the format as it was then.
    forms =
        header.listsFailures()
            ? List.of()
            : FORMS.stream().filter(form -> !isLegal(form, problem)).toList();
    quantities = header.column("quantity");
    List<String> names = header.names();
    int last = names.size() - 1;
    while (last > 0 && names.get(last).isEmpty()) {
      last--;
    }
    int named = header.column(header.listsFailures() ? "output" : "answer");
    column = named >= 0 ? named : last;
    if (header.holdsInput(column)) {
      throw noAnswers(problem);
    }
    if (json) {
      progress.note("the answers are taken from the key " + UserText.quote(names.get(column)));
    } else if (named < 0 && IntStream.range(0, last).anyMatch(i -> !header.holdsInput(i))) {
      progress.note(
          "warning: the answers are taken from the last column, "
              + UserText.quote(names.get(last))
              + "; to check another, name it answer");
    }
  }

  private static RefusedException noAnswers(Problem problem) {
    return new RefusedException(
        "the table needs a header that names "
            + String.join(", ", problem.signature().names())
            + ", and a column of answers that is named answer or comes last");
  }

  /** Whether the problem's own output has this form. */
  private static boolean isLegal(Form form, Problem problem) {
    OutputFormat format = problem.description().output();
    List<String> numbers = problem.has(SeveralAnswers.class) ? List.of("1", "1") : List.of("1");
    return form.pattern.matcher(format.line(1, numbers).replace('\n', ' ')).find();
  }

  String of(Table.Row row) {
    requireOneQuantity(row);
    String cell = header.cell(row.cells(), column);
    if (json) {
      return cell.lines().map(format::spelled).collect(Collectors.joining(format.separator()));
    }
    if (!isPlain(cell) && !cell.equalsIgnoreCase(format.infinity())) {
      for (Form form : forms) {
        if (form.pattern.matcher(cell).find()) {
          throw new RefusedException(
              "the answer "
                  + UserText.quote(cell)
                  + " has "
                  + form.name
                  + "; write plain numbers: decimals with a point, and no thousands separators");
        }
      }
    }
    return cell.replace('\u2212', '-');
  }

  /** Spares most cells the patterns. */
  private static boolean isPlain(String cell) {
    return cell.indexOf('.') == cell.lastIndexOf('.')
        && cell.chars().allMatch(c -> (c >= '-' && c <= '9') || c == 'e');
  }

  /** All rows are held to one quantity, so a table of several properties would fail falsely. */
  private void requireOneQuantity(Table.Row row) {
    if (quantities < 0 || !(json || header.isOwn())) {
      return;
    }
    String own = header.cell(row.cells(), quantities);
    if (quantity != null && !quantity.equals(own)) {
      throw new RefusedException(
          "the table has answers to both "
              + UserText.quote(quantity)
              + " and "
              + UserText.quote(own)
              + "; check one quantity at a time");
    }
    quantity = own;
  }
}
