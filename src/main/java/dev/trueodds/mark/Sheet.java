package dev.trueodds.mark;

import dev.trueodds.ask.Answer;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.Value;
import java.util.List;
import java.util.function.Function;

/**
 * The output that some answers call for: a layout, and the value of each of its places.
 *
 * @param answers residues in place of the numbers, if the format has a modulus
 */
public record Sheet(Layout layout, List<Answer> answers) {
  /** One number of an output, beside its answer. The indices are those of {@link Layout.Place}. */
  public record Spot(int answer, int index, int token, Value expected, String found) {}

  public Sheet(OutputFormat format, List<Answer> answers) {
    this(format, answers, 1);
  }

  public Sheet(OutputFormat format, List<Answer> answers, int firstCase) {
    this(
        new Layout(
            format, answers.stream().map(answer -> answer.numbers().size()).toList(), firstCase),
        answers);
  }

  public OutputFormat format() {
    return layout.format();
  }

  /** The whole output, with each number written in the given way. */
  public String text(Function<Value, String> number) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < answers.size(); i++) {
      text.append(
          format()
              .line(
                  layout.firstCase() + i, answers.get(i).numbers().stream().map(number).toList()));
    }
    return text.toString();
  }

  public Layout.Reading read(String output) {
    return layout.read(output);
  }

  public List<Spot> spots(Layout.Reading reading) {
    return reading.places().stream()
        .map(
            place ->
                new Spot(
                    place.answer(),
                    place.index(),
                    place.token(),
                    answers.get(place.answer()).numbers().get(place.index()),
                    place.found()))
        .toList();
  }

  /** As in "case 2, token 5: "; nothing for an output of one word. */
  public String where(int answer, int token) {
    return layout.where(answer, token);
  }
}
