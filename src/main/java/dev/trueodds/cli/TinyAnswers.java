package dev.trueodds.cli;

import dev.trueodds.ask.Answer;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.AnswerStyle;
import dev.trueodds.report.SolveReport;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The notes that give the digits of answers which fixed decimals hide. */
final class TinyAnswers {
  private static final int LISTED = 10;

  /** A note gives four digits, so it adds to a small number that is printed with fewer. */
  private static final int FEWEST_DIGITS = 4;

  private static final BigDecimal SMALL = new BigDecimal("1e-4");

  /**
   * A set, since a block of a large batch may be solved twice. It holds one more than is listed.
   */
  private final Set<String> found = new LinkedHashSet<>();

  private final BooleanSupplier namesQuantity;

  TinyAnswers(BooleanSupplier namesQuantity) {
    this.namesQuantity = namesQuantity;
  }

  /** The first digits of a number that is not 0, if it is printed with too few of them. */
  static Optional<String> hidden(Value number, String printed) {
    if (!printed.startsWith("0") && !printed.startsWith("-0")) {
      return Optional.empty();
    }
    BigDecimal shown = new BigDecimal(printed);
    return shown.precision() < FEWEST_DIGITS && shown.abs().compareTo(SMALL) < 0
        ? number.firstDigits()
        : Optional.empty();
  }

  /** A sentence for each number of an answer whose digits its row, if it has one, hides. */
  List<String> of(
      Problem problem,
      Answer answer,
      SolveReport.@Nullable Row row,
      AnswerStyle style,
      boolean several) {
    if (!style.isDecimal() || problem.has(Threshold.class) || !hasRoom()) {
      return List.of();
    }
    List<String> sentences = new ArrayList<>();
    for (int i = 0; i < answer.numbers().size(); i++) {
      Value number = answer.numbers().get(i);
      Optional<String> digits =
          hidden(
              number,
              row instanceof SolveReport.TextRow text
                  ? text.numbers().get(i)
                  : number.decimal(style.places()));
      if (digits.isPresent()) {
        sentences.add(
            (problem.has(SeveralAnswers.class) ? "number " + (i + 1) + " of " : "")
                + "the answer"
                + (namesQuantity.getAsBoolean()
                    ? " to " + UserText.escape(problem.description().quantity(), 60)
                    : "")
                + (several ? " for " + problem.signature().named(answer.input()) : "")
                + " is "
                + digits.get());
      }
    }
    return sentences;
  }

  /** Takes the sentences of an answer that has no row. */
  void add(Problem problem, Answer answer, AnswerStyle style, boolean several) {
    of(problem, answer, null, style, several).forEach(this::add);
  }

  /** Takes a sentence, such as "the answer is 2.735e-16". */
  void add(String sentence) {
    if (hasRoom()) {
      found.add(sentence);
    }
  }

  boolean hasRoom() {
    return found.size() <= LISTED;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>(found.stream().limit(LISTED).toList());
    if (!notes.isEmpty()) {
      int last = notes.size() - 1;
      notes.set(
          last,
          notes.get(last)
              + (found.size() > LISTED ? "; others are tiny too" : "")
              + "; --digits or --fraction shows more");
    }
    return notes;
  }
}
