package dev.trueodds.report;

import dev.trueodds.ask.Answer;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How {@code solve} writes an exact answer.
 *
 * @param exact whether JSON carries the fraction
 * @param modulus if present, the answer is written modulo it
 */
public record AnswerStyle(
    int places, boolean fraction, boolean exact, @Nullable BigInteger modulus) {

  public boolean isDecimal() {
    return !fraction && modulus == null;
  }

  /** The row of an answer. A fraction is kept as a number, which is shorter than its text. */
  public SolveReport.Row row(Problem problem, Answer answer) {
    return fraction
        ? new SolveReport.ExactRow(answer.exactly(), this, null)
        : new SolveReport.TextRow(answer.input(), texts(problem, answer));
  }

  String text(Problem problem, Answer answer) {
    return String.join(" ", texts(problem, answer));
  }

  String text(Value number) {
    return modulus != null
        ? number.residue(modulus).toString()
        : fraction ? number.exact().toString() : number.decimal(places);
  }

  List<String> texts(Problem problem, Answer answer) {
    Optional<Threshold> threshold = problem.ability(Threshold.class);
    if (threshold.isPresent()) {
      return List.of(Boolean.toString(threshold.get().test(answer.input(), answer.value())));
    }
    List<String> texts = new ArrayList<>();
    for (Value number : answer.numbers()) {
      texts.add(text(number));
    }
    return texts;
  }

  private Fields fields(Value number) {
    Fields fields =
        (exact ? new Fields().with("exact", number.exact()) : new Fields())
            .with("decimal", number.decimal(places));
    return modulus == null ? fields : fields.with("mod", number.residue(modulus).toString());
  }

  Fields fields(Problem problem, Answer answer) {
    Fields fields =
        new Fields()
            .with("problem", problem.name())
            .with("input", problem.signature().text(answer.input()));
    if (problem.has(SeveralAnswers.class)) {
      fields
          .with("answers", answer.numbers().stream().map(this::fields).toList())
          .with("states", answer.states());
      return modulus == null ? fields : fields.with("modulus", modulus.toString());
    }
    Value number = answer.numbers().get(0);
    String truth = problem.has(Threshold.class) ? text(problem, answer) : null;
    if (exact) {
      fields.with("exact", truth != null ? truth : number.exact());
    }
    fields
        .with("decimal", truth != null ? truth : number.decimal(places))
        .with("states", answer.states());
    if (truth != null) {
      return exact ? fields.with("value", answer.value()) : fields;
    }
    return modulus == null
        ? fields
        : fields.with("modulus", modulus.toString()).with("mod", text(number));
  }
}
