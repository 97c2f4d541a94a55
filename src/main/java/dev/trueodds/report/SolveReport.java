package dev.trueodds.report;

import dev.trueodds.ask.Answer;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Decimals;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.solve.Bounds;
import dev.trueodds.support.Blocks;
import java.io.IOException;
import java.io.Writer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code solve} prints for one input, a batch or a table. */
public record SolveReport(Problem problem, Layout layout, List<Row> rows, OutputFormat format)
    implements Report {
  public SolveReport(Problem problem, Layout layout, List<Row> rows) {
    this(problem, layout, rows, problem.description().output());
  }

  /** One answer, one answer a line, or the answers beside their inputs. */
  public enum Layout {
    SINGLE,

    /** The contest's output for a file. */
    CONTEST,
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

  /** An answer as JSON has it, without the fraction. */
  public record JsonRow(Input input, Fields fields) implements Row {
    public static Row of(Problem problem, Answer answer, AnswerStyle style) {
      return new JsonRow(answer.input(), style.fields(problem, answer));
    }
  }

  /** The fast answer alone. */
  public record FastRow(Input input, double fast) implements Row {}

  /** The numbers of an answer as they are written, which may not have needed the fraction. */
  public record TextRow(Input input, List<String> numbers) implements Row {}

  /** Proven bounds on each number. */
  public record BoundsRow(Input input, List<Bounds> bounds, int states) implements Row {
    public static Row of(Answer answer, int places) {
      return new BoundsRow(
          answer.input(),
          answer.numbers().stream().map(number -> Bounds.of(number, places)).toList(),
          answer.states());
    }
  }

  private List<String> numbers(Row row) {
    if (row instanceof ExactRow exact) {
      return exact.style.texts(problem, exact.answer);
    }
    if (row instanceof BoundsRow bounded) {
      return bounded.bounds.stream()
          .map(each -> "[" + each.lower() + ", " + each.upper() + "]")
          .toList();
    }
    return row instanceof TextRow text
        ? text.numbers
        : List.of(Decimals.shortest(((FastRow) row).fast));
  }

  private String cell(Row row) {
    return numbers(row).stream()
        .map(format::spelled)
        .collect(
            Collectors.joining(
                format.separator().contains("\n") && layout != Layout.SINGLE
                    ? " "
                    : format.separator()));
  }

  Fields fields(Row row) {
    if (row instanceof JsonRow json) {
      return json.fields;
    }
    if (row instanceof ExactRow exact) {
      Fields fields = exact.style.fields(problem, exact.answer);
      return exact.fast == null ? fields : fields.with("fast", exact.fast);
    }
    Fields fields =
        new Fields()
            .with("problem", problem.name())
            .with("input", problem.signature().text(row.input()));
    if (row instanceof BoundsRow bounded && problem.has(SeveralAnswers.class)) {
      return fields
          .with(
              "answers",
              bounded.bounds.stream()
                  .map(each -> new Fields().with("lower", each.lower()).with("upper", each.upper()))
                  .toList())
          .with("states", bounded.states);
    }
    if (row instanceof BoundsRow bounded) {
      return fields
          .with("lower", bounded.bounds.get(0).lower())
          .with("upper", bounded.bounds.get(0).upper())
          .with("states", bounded.states);
    }
    return fields.with("fast", ((FastRow) row).fast);
  }

  @Override
  public String text(Style style) {
    if (layout == Layout.SINGLE) {
      return cell(rows.get(0)) + "\n";
    }
    if (layout == Layout.CONTEST) {
      return IntStream.range(0, rows.size())
          .mapToObj(i -> format.line(i + 1, numbers(rows.get(i))))
          .collect(Collectors.joining());
    }
    if (layout == Layout.BATCH) {
      return String.join("", lines());
    }
    TextTable table = new TextTable();
    csv().forEach(table::row);
    return table.indented("");
  }

  boolean isOneAnswer() {
    return layout == Layout.SINGLE
        || (layout == Layout.CONTEST && problem.signature().cases() == null);
  }

  private List<String> lines() {
    return Blocks.map(rows, row -> cell(row) + "\n");
  }

  @Override
  public void write(Style style, Writer out) throws IOException {
    for (String line : layout == Layout.BATCH ? lines() : List.of(text(style))) {
      out.write(line);
    }
  }

  @Override
  public Object json() {
    return isOneAnswer() ? fields(rows.get(0)) : Blocks.map(rows, this::fields);
  }

  @Override
  public List<List<String>> csv() {
    List<String> header = new ArrayList<>(problem.signature().names());
    header.addAll(rows.get(0) instanceof BoundsRow ? List.of("lower", "upper") : List.of("answer"));
    List<List<String>> body = Blocks.map(rows, this::cells);
    return new AbstractList<>() {
      @Override
      public List<String> get(int index) {
        return index == 0 ? header : body.get(index - 1);
      }

      @Override
      public int size() {
        return 1 + body.size();
      }
    };
  }

  private List<String> cells(Row row) {
    List<String> cells = problem.signature().settingValues(row.input());
    cells.addAll(
        row instanceof BoundsRow bounded
            ? List.of(
                bounded.bounds.stream().map(Bounds::lower).collect(Collectors.joining(" ")),
                bounded.bounds.stream().map(Bounds::upper).collect(Collectors.joining(" ")))
            : List.of(cell(row)));
    return cells;
  }
}
