package dev.trueodds.ask;

import dev.trueodds.inputs.Input;
import dev.trueodds.number.Exact;
import dev.trueodds.solve.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The answer to one input.
 *
 * @param numbers one value, unless the quantity has a length
 * @param states how many states were explored, together with the inputs that share its graph
 */
public record Answer(Input input, List<Value> numbers, int states) {
  public Answer(Input input, Exact value, int states) {
    this(input, List.of(Value.of(value)), states);
  }

  /** The first number, exactly. */
  public Exact value() {
    return numbers.get(0).exact();
  }

  /** The same answer as fractions, which hold no game in memory. */
  public Answer exactly() {
    List<Value> fractions = new ArrayList<>();
    for (Value number : numbers) {
      fractions.add(Value.of(number.exact()));
    }
    return new Answer(input, fractions, states);
  }

  /** With each finite number replaced by its residue. */
  public Answer modulo(BigInteger modulus) {
    return new Answer(
        input,
        numbers.stream().map(number -> Value.of(number.residue(modulus).value())).toList(),
        states);
  }
}
