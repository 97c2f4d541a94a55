package dev.trueodds.verify;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.solve.Value;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How a fraction's residue compares with one from a solve modulo the prime. The worst is last. */
public enum ResidueCheck {
  /** There is no modulus, or no finite number. */
  NOT_ASKED,
  AGREES,
  /** Only the fraction gives this residue, so there is nothing to compare. */
  UNAVAILABLE,
  DIFFERS;

  /** Solves the answer's input again, modulo the prime however small its game is. */
  static ResidueCheck of(Solver solver, Answer fractions, BigInteger modulus) {
    return solver
        .map(
            List.of(fractions.input()),
            fresh ->
                IntStream.range(0, fresh.numbers().size())
                    .mapToObj(i -> of(fractions.numbers().get(i), fresh.numbers().get(i), modulus))
                    .max(Comparator.naturalOrder())
                    .orElse(NOT_ASKED))
        .get(0);
  }

  private static ResidueCheck of(Value fraction, Value fresh, BigInteger modulus) {
    if (fraction.infinity() != null || fresh.infinity() != null) {
      return fraction.infinity() == fresh.infinity() ? NOT_ASKED : DIFFERS;
    }
    return fresh
        .directResidue(modulus)
        .map(residue -> residue.equals(fraction.residue(modulus)) ? AGREES : DIFFERS)
        .orElse(UNAVAILABLE);
  }
}
