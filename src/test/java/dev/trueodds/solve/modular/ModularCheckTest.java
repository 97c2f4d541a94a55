package dev.trueodds.solve.modular;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.number.Rational;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModularCheckTest {
  private static final long PRIME = ModularCheck.FIRST_PRIME;

  /** Checks a claim about a game that pays 1 / denominator and ends. */
  private static void verify(long denominator, Rational claimed) {
    Coefficients pool = new Coefficients();
    EquationsBuilder rows = new EquationsBuilder(pool);
    rows.open();
    rows.reward(pool.ratio(1, denominator), Coefficients.ONE);
    rows.end(Coefficients.ONE);
    rows.close(rows.newNode());
    ModularCheck.verify(Components.of(rows.build(false)), new int[] {0}, List.of(claimed));
  }

  @Test
  void aPrimeThatDividesTheClaimedDenominatorGivesWayToTheNext() {
    assertThatThrownBy(() -> verify(3, Rational.of(1, PRIME))).hasMessageContaining("withheld");
  }
}
