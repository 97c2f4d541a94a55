package dev.trueodds.cases.stored;

import dev.trueodds.ask.Answer;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Layout;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Scientific;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The answers that a reference solution printed. Nothing has checked their values.
 *
 * @param answers residues, where the format has a modulus
 * @param text as an answer file has them
 */
public record Printed(List<Answer> answers, String text) {
  private static final String INFINITE = OutputFormat.PLAIN.infinity();

  /** Refuses an output that is not in the format. Decimals past so many places are rounded away. */
  public static Printed read(
      Problem problem, OutputFormat format, int places, InputFile file, String output) {
    List<Input> inputs = file.inputs();
    Layout layout =
        new Layout(
            format, inputs.stream().map(input -> SeveralAnswers.count(problem, input)).toList(), 1);
    Layout.Reading reading = layout.read(output);
    if (!reading.isWhole()) {
      throw new RefusedException(reading.mismatch());
    }
    Iterator<Layout.Place> found = reading.places().iterator();
    List<Answer> answers = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < inputs.size(); i++) {
      List<String> numbers =
          Stream.generate(found::next)
              .limit(layout.lengths().get(i))
              .map(place -> written(place.found(), format, places))
              .toList();
      text.append(format.line(i + 1, numbers));
      answers.add(new Answer(inputs.get(i), numbers.stream().map(Printed::value).toList(), 0));
    }
    return new Printed(answers, text.toString());
  }

  private static Value value(String number) {
    return Value.of(
        number.equals(INFINITE) ? Infinity.POSITIVE : NumberText.printed(number).orElseThrow());
  }

  /** Infinity counts only where the problem spells it: elsewhere it is more likely an overflow. */
  private static String written(String found, OutputFormat format, int places) {
    if (found.equalsIgnoreCase(format.infinity()) && !format.infinity().equals(INFINITE)) {
      return INFINITE;
    }
    BigInteger modulus = format.modulus();
    Rational number =
        NumberText.printed(found).orElse(null) instanceof Rational finite ? finite : null;
    BigDecimal decimal = Scientific.parse(found).flatMap(Scientific::modest).orElse(null);
    String wanted;
    if (modulus != null) {
      wanted =
          number != null && number.isInteger() && number.mod(modulus).toString().equals(found)
              ? null
              : "a residue from 0 to " + modulus.subtract(BigInteger.ONE);
    } else if (format.fraction()) {
      wanted =
          number != null && number.toString().equals(found) ? null : "a fraction in lowest terms";
    } else if (format.exact()) {
      wanted =
          number != null && Decimals.fixed(number, format.digits()).equals(found)
              ? null
              : "a number with " + UserText.count(format.digits(), "decimal");
    } else if (number != null && decimal != null) {
      return Decimals.fixed(number, Math.max(0, Math.min(places, decimal.scale())));
    } else {
      wanted = "a finite decimal";
    }
    if (wanted != null) {
      throw new RefusedException(UserText.quote(found) + " is not " + wanted);
    }
    return found;
  }
}
