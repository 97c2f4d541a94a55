package dev.trueodds.ask;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Tree;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How much of an error is there before any arithmetic, because a double cannot hold the input. */
public final class InputRounding {
  private static final int BITS = 120;

  private InputRounding() {}

  /**
   * Nothing if the input is exact in doubles, or if the model does not take it once it is rounded.
   */
  public static Optional<Exact> error(Solver solver, Input input, ErrorMeasure measure) {
    Input rounded =
        Input.of(
            input.words().stream()
                .map(
                    word ->
                        word instanceof Tree.Scalar && !word.number().isInteger()
                            ? new Tree.Scalar(Rational.from(word.number().doubleValue()))
                            : word)
                .toList());
    if (rounded.equals(input)) {
      return Optional.empty();
    }
    try {
      List<List<Exact>> both =
          new Solver(solver.problem(), solver.budget().generated())
              .map(
                  List.of(rounded, input),
                  answer ->
                      answer.numbers().stream().map(number -> number.ends(BITS).get(0)).toList());
      return IntStream.range(0, both.get(1).size())
          .mapToObj(i -> measure.error(both.get(0).get(i), both.get(1).get(i)))
          .max(Exact::compare);
    } catch (RefusedException notTaken) {
      return Optional.empty();
    }
  }
}
