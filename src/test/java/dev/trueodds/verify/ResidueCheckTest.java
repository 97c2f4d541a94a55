package dev.trueodds.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cli.Run;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Rational;
import dev.trueodds.source.Sources;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class ResidueCheckTest {
  private static final BigInteger PRIME = BigInteger.valueOf(998_244_353);

  /** The published answer to this game of three states is 1.625. */
  @Test
  void aWrongFractionIsCaughtInTheSmallestGame() {
    Solver solver = new Solver(Sources.load("hey-kakao"), Budget.DEFAULT);
    Input input = solver.problem().signature().parse("1 50 50");
    assertThat(ResidueCheck.of(solver, new Answer(input, Rational.of(13, 8), 0), PRIME))
        .isEqualTo(ResidueCheck.AGREES);
    assertThat(ResidueCheck.of(solver, new Answer(input, Rational.of(15, 8), 0), PRIME))
        .isEqualTo(ResidueCheck.DIFFERS);
  }

  @Test
  void aResidueThatOnlyTheFractionGivesIsNotCalledChecked() {
    String verify = "verify hey-kakao a=1 d=50 k=50 --mod ";
    assertThat(
            Run.line(verify + PRIME + " --format json").json().findValuesAsText("residueChecked"))
        .containsExactly("true");
    assertThat(Run.line(verify + "1001").answer()).contains("residue not checked");
  }
}
