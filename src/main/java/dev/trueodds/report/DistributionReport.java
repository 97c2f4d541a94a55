package dev.trueodds.report;

import dev.trueodds.ask.Distribution;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;

/** The distribution of one input. */
public record DistributionReport(
    Problem problem, Input input, Distribution distribution, AnswerStyle style) implements Report {
  private static final int BAR = 40;

  public DistributionTable table() {
    return new DistributionTable(distribution, style);
  }

  @Override
  public String text(Style colours) {
    List<DistributionTable.Line> lines = table().lines();
    List<List<String>> cells = table().cells(false);
    double tallest =
        colours == Style.PLAIN
            ? 1
            : lines.stream().mapToDouble(line -> line.probability().high()).max().orElse(1);
    TextTable table = new TextTable().row(cells.get(0));
    for (int i = 0; i < lines.size(); i++) {
      int bar =
          colours == Style.PLAIN
              ? 0
              : (int) Math.round(BAR * lines.get(i).probability().high() / tallest);
      table.row(
          UserText.escape(cells.get(i + 1).get(0), Integer.MAX_VALUE),
          cells.get(i + 1).get(1),
          "\u2588".repeat(bar));
    }
    return table.indented("");
  }

  @Override
  public Object json() {
    List<Fields> outcomes = new ArrayList<>();
    distribution
        .outcomes()
        .forEach(
            each ->
                outcomes.add(
                    outcome(each.name() != null ? each.name() : each.value(), each.probability())));
    table().withoutEnd().forEach(line -> outcomes.add(outcome(line.value(), line.probability())));
    Fields fields =
        new Fields()
            .with("problem", problem.name())
            .with("input", problem.signature().text(input))
            .with("outcomes", outcomes)
            .with("beyond", chance(distribution.beyond().orElse(Value.of(Rational.ZERO))));
    return distribution.below().map(below -> fields.with("below", chance(below))).orElse(fields);
  }

  private Fields outcome(Object value, Value number) {
    Fields fields = new Fields().with("value", value);
    return table().isExact() ? fields.with("probability", chance(number)) : bounded(fields, number);
  }

  private Fields bounded(Fields fields, Value number) {
    return fields
        .with("lower", table().bound(number, false))
        .with("upper", table().bound(number, true));
  }

  private Object chance(Value number) {
    return !table().isExact()
        ? bounded(new Fields(), number)
        : style.exact() ? number.exact() : style.text(number);
  }

  @Override
  public List<List<String>> csv() {
    return table().cells(true);
  }
}
