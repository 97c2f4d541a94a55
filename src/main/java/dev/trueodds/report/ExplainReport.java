package dev.trueodds.report;

import dev.trueodds.ask.Explanation;
import dev.trueodds.number.Decimals;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import java.util.List;

/** The equations of an input, and their solution. */
public record ExplainReport(Problem problem, Explanation explanation, AnswerStyle answerStyle)
    implements Report {
  @Override
  public String text(Style style) {
    TextTable names = new TextTable();
    StringBuilder equations = new StringBuilder();
    StringBuilder values = new StringBuilder();
    for (Explanation.Unknown unknown : explanation.unknowns()) {
      names.row(unknown.letter(), unknown.name());
      if (!unknown.equation().isEmpty()) {
        equations
            .append("  ")
            .append(unknown.letter())
            .append(" = ")
            .append(unknown.equation())
            .append('\n');
        values
            .append("  ")
            .append(unknown.letter())
            .append(" = ")
            .append(
                explanation.whole()
                    ? unknown.value().toString()
                    : Decimals.abridged(unknown.value()))
            .append(" = ")
            .append(Decimals.fixed(unknown.value(), answerStyle.places()))
            .append('\n');
      }
    }
    String more =
        explanation.omitted() == 0
            ? ""
            : "  ... and " + UserText.count(explanation.omitted(), "more equation") + "\n";
    return "States\n"
        + names.indented("  ")
        + "Equations\n"
        + equations
        + more
        + "Solution\n"
        + values
        + "Answer\n  "
        + answerStyle.text(problem, explanation.answer())
        + "\n";
  }

  private List<Fields> unknowns() {
    return explanation.unknowns().stream()
        .map(
            unknown ->
                new Fields()
                    .with("letter", unknown.letter())
                    .with("state", unknown.name())
                    .with("equation", unknown.equation())
                    .with("value", unknown.value()))
        .toList();
  }

  @Override
  public Object json() {
    return answerStyle
        .fields(problem, explanation.answer())
        .with("equations", unknowns())
        .with("omitted", explanation.omitted());
  }

  @Override
  public List<List<String>> csv() {
    return Fields.table(unknowns());
  }
}
