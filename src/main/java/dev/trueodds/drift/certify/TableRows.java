package dev.trueodds.drift.certify;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Domain;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Signature;
import dev.trueodds.problem.Table;
import dev.trueodds.problem.Values;
import dev.trueodds.support.Progress;
import dev.trueodds.support.UserText;
import dev.trueodds.validate.program.Program;
import dev.trueodds.validate.program.Replies;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a table of answers, a bounded number at a time. */
final class TableRows implements Work {
  private static final int PIECE = 1 << 15;

  private final Problem problem;
  private final Table table;
  private final int answers;
  private long pieces;
  private long rows;

  TableRows(Problem problem, Table table, Progress progress) {
    this.problem = problem;
    this.table = table;
    List<String> header = table.header();
    int last = header.size() - 1;
    while (last > 0 && header.get(last).isEmpty()) {
      last--;
    }
    answers = table.column("answer") >= 0 ? table.column("answer") : last;
    if (answers < 0
        || problem.signature().names().stream().anyMatch(name -> table.column(name) == answers)
        || table.column("input") == answers) {
      throw new RefusedException(
          "the table needs a header that names "
              + String.join(", ", problem.signature().names())
              + ", and a column of answers that is named answer or comes last");
    }
    long others =
        IntStream.rangeClosed(0, last)
            .filter(
                column ->
                    problem.signature().names().stream()
                            .noneMatch(name -> table.column(name) == column)
                        && table.column("input") != column)
            .count();
    if (table.column("answer") < 0 && others > 1) {
      progress.note(
          "warning: the answers are taken from the last column, "
              + UserText.quote(header.get(last))
              + "; to check another, name it answer");
    }
  }

  @Override
  public @Nullable Piece next() {
    List<Input> inputs = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (int words = 0;
        inputs.size() < PIECE && words < 16 * PIECE;
        words += inputs.get(inputs.size() - 1).size()) {
      if (table
          .next(
              row ->
                  texts.add(answer(row))
                      && inputs.add(problem.bind(problem.signature().parse(row.input())).input()))
          .isEmpty()) {
        break;
      }
    }
    Replies replies = Replies.ofTexts(texts.size());
    for (int i = 0; i < texts.size(); i++) {
      replies.set(i, new Program.Output(texts.get(i), null, ""));
    }
    rows += inputs.size();
    return inputs.isEmpty() ? null : new Piece(pieces++, rows - inputs.size(), inputs, replies);
  }

  private String answer(Table.Row row) {
    String cell = answers < row.cells().size() ? row.cells().get(answers) : "";
    if (cell.isEmpty() || (cell.indexOf(',') >= 0 && cell.matches("[-+]?[\\d.]+,[\\d,.eE+-]+"))) {
      throw new RefusedException(
          cell.isEmpty()
              ? "the cell of the answer is empty"
              : "the answer "
                  + UserText.quote(cell)
                  + " has a comma; write decimals with a point, and no thousands separators");
    }
    return cell.replace('\u2212', '-');
  }

  @Override
  public List<String> order() {
    return List.of();
  }

  @Override
  public Domain domain() {
    Signature signature = problem.signature();
    return new Domain(
        signature,
        signature.fields().stream()
            .map(field -> field.leaf().map(leaf -> Values.of(leaf.limits())).orElse(Values.ANY))
            .toList());
  }

  @Override
  public List<String> settings() {
    return List.of();
  }

  @Override
  public OptionalLong share() {
    return OptionalLong.empty();
  }

  @Override
  public List<Instance> bind(Piece piece) {
    return piece.inputs().stream().map(problem::bind).toList();
  }

  @Override
  public String whyEmpty() {
    return "the table has no rows";
  }
}
