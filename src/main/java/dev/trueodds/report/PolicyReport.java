package dev.trueodds.report;

import dev.trueodds.ask.PolicyTable;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The best choice at each decision. */
public record PolicyReport(Problem problem, PolicyTable table, AnswerStyle answerStyle)
    implements Report {
  @Override
  public String text(Style style) {
    TextTable text = new TextTable().row("state", "player", "best", "value", "margin", "ties");
    for (PolicyTable.Row row : table.rows()) {
      Exact margin = row.margin();
      text.row(
          row.state(),
          player(row),
          row.best(),
          number(row.value()),
          margin == null
              ? "0"
              : answerStyle.fraction() ? margin.toString() : Decimals.upward(margin),
          String.join(", ", row.ties()));
    }
    return (table.rows().isEmpty() ? "The model has no decisions.\n" : text.indented(""))
        + "Answer: "
        + answerStyle.text(problem, table.answer())
        + "\n";
  }

  private String number(Exact value) {
    return answerStyle.fraction() ? value.toString() : Decimals.fixed(value, answerStyle.places());
  }

  private static String player(PolicyTable.Row row) {
    return row.player().name().toLowerCase(Locale.ROOT);
  }

  private List<Fields> rows() {
    return table.rows().stream()
        .map(
            row ->
                new Fields()
                    .with("state", row.state())
                    .with("player", player(row))
                    .with("best", row.best())
                    .with("ties", row.ties())
                    .with("value", number(row.value()))
                    .with("margin", Objects.requireNonNullElse(row.margin(), Rational.ZERO)))
        .toList();
  }

  @Override
  public Object json() {
    return answerStyle.fields(problem, table.answer()).with("policy", rows());
  }

  @Override
  public List<List<String>> csv() {
    return Fields.table(rows());
  }
}
