package dev.trueodds.report;

import dev.trueodds.ask.Distribution;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Parallel;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The lines of a distribution, and their chances as text. */
public record DistributionTable(Distribution distribution, AnswerStyle style) {
  /** One line. Its value is an outcome, or words for the chance of none that is listed. */
  record Line(String value, Value probability, Value cumulative) {}

  List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    distribution.below().ifPresent(chance -> lines.add(new Line("below", chance, chance)));
    for (Distribution.Outcome each : distribution.outcomes()) {
      lines.add(
          new Line(
              style.fraction() && each.name() == null ? each.value().toString() : each.text(),
              each.probability(),
              each.cumulative()));
    }
    Value ending =
        Value.of(Rational.ONE.subtract(distribution.infinite()).subtract(distribution.endless()));
    distribution.beyond().ifPresent(chance -> lines.add(new Line("beyond", chance, ending)));
    lines.addAll(withoutEnd());
    return lines;
  }

  List<Line> withoutEnd() {
    return Stream.of(
            new Line(
                "endless",
                Value.of(distribution.endless()),
                Value.of(Rational.ONE.subtract(distribution.infinite()))),
            new Line("Infinity", Value.of(distribution.infinite()), Value.of(Rational.ONE)))
        .filter(line -> line.probability.exact().signum() > 0)
        .toList();
  }

  boolean isExact() {
    return distribution.basis() == Distribution.Basis.EXACT;
  }

  /** A chance whose bounds round differently is shown by them. */
  String decimal(Value number, int places) {
    if (isExact()) {
      return number.decimal(places);
    }
    String lower = Decimals.fixed(number.interval().lower(), places);
    return lower.equals(Decimals.fixed(number.interval().upper(), places))
        ? lower
        : "[" + bound(number, false) + ", " + bound(number, true) + "]";
  }

  String bound(Value number, boolean upper) {
    return Decimals.fixed(
        upper ? number.interval().upper() : number.interval().lower(),
        style.places() + 2,
        upper ? RoundingMode.CEILING : RoundingMode.FLOOR);
  }

  /** Long fractions take a while to write, so that is done on every core. */
  private List<String> texts(List<Value> numbers) {
    if (!style.fraction()) {
      return numbers.stream()
          .map(number -> isExact() ? style.text(number) : decimal(number, style.places()))
          .toList();
    }
    List<Exact> exact = numbers.stream().map(Value::exact).toList();
    return Parallel.map(exact.size(), i -> exact.get(i).toString());
  }

  List<List<String>> cells(boolean cumulative) {
    List<Line> lines = lines();
    List<String> chances = texts(lines.stream().map(Line::probability).toList());
    List<String> sums =
        texts(cumulative ? lines.stream().map(Line::cumulative).toList() : List.of());
    List<List<String>> cells = new ArrayList<>();
    cells.add(List.of("value", "probability", "cumulative").subList(0, cumulative ? 3 : 2));
    for (int i = 0; i < lines.size(); i++) {
      cells.add(
          cumulative
              ? List.of(lines.get(i).value, chances.get(i), sums.get(i))
              : List.of(lines.get(i).value, chances.get(i)));
    }
    return cells;
  }
}
