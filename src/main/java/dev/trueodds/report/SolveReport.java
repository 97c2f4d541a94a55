package dev.trueodds.report;

import dev.trueodds.arith.Decimals;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Answer;
import dev.trueodds.solve.Bounds;
import dev.trueodds.solve.Parallel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code solve} prints for one input, a batch or a table. */
public record SolveReport(Problem problem, Layout layout, List<Row> rows) implements Report {
  /** One answer, one answer a line, or the answers beside their inputs. */
  public enum Layout {
    SINGLE,
    BATCH,
    TABLE
  }

  /** One input's result. */
  public sealed interface Row {
    Input input();
  }

  /** An exact answer, with the fast one if that was asked for. */
  public record ExactRow(Answer answer, AnswerStyle style, @Nullable Double fast) implements Row {
    @Override
    public Input input() {
      return answer.input();
    }
  }

  /** The fast answer alone. */
  public record FastRow(Input input, double fast) implements Row {}

  /** Proven bounds. */
  public record BoundsRow(Input input, Bounds bounds, int states) implements Row {}

  private String cell(Row row) {
    if (row instanceof ExactRow exact) {
      return exact.style.text(problem, exact.answer);
    }
    return row instanceof BoundsRow bounded
        ? "[" + bounded.bounds.lower() + ", " + bounded.bounds.upper() + "]"
        : Decimals.shortest(((FastRow) row).fast);
  }

  Fields fields(Row row) {
    if (row instanceof ExactRow exact) {
      Fields fields = exact.style.fields(problem, exact.answer);
      return exact.fast == null ? fields : fields.with("fast", exact.fast);
    }
    Fields fields =
        new Fields()
            .with("problem", problem.name())
            .with("input", problem.signature().text(row.input()));
    if (row instanceof BoundsRow bounded) {
      return fields
          .with("lower", bounded.bounds.lower())
          .with("upper", bounded.bounds.upper())
          .with("states", bounded.states);
    }
    return fields.with("fast", ((FastRow) row).fast);
  }

  @Override
  public String text(Style style) {
    if (layout == Layout.SINGLE) {
      return cell(rows.get(0)) + "\n";
    }
    if (layout == Layout.BATCH) {
      return String.join("", Parallel.map(rows.size(), i -> cell(rows.get(i)) + "\n"));
    }
    TextTable table = new TextTable();
    csv().forEach(table::row);
    return table.indented("");
  }

  @Override
  public Object json() {
    return layout == Layout.SINGLE
        ? fields(rows.get(0))
        : Parallel.map(rows.size(), i -> fields(rows.get(i)));
  }

  @Override
  public List<List<String>> csv() {
    List<String> header = new ArrayList<>(problem.signature().names());
    header.addAll(rows.get(0) instanceof BoundsRow ? List.of("lower", "upper") : List.of("answer"));
    List<List<String>> table = new ArrayList<>(List.of(header));
    table.addAll(
        Parallel.map(
            rows.size(),
            i -> {
              List<String> cells = problem.signature().settingValues(rows.get(i).input());
              cells.addAll(
                  rows.get(i) instanceof BoundsRow row
                      ? List.of(row.bounds.lower(), row.bounds.upper())
                      : List.of(cell(rows.get(i))));
              return cells;
            }));
    return table;
  }
}
