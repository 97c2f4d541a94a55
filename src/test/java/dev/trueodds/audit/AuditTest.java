package dev.trueodds.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.ask.Solver;
import dev.trueodds.cli.Run;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AuditTest {
  /**
   * In a quarter of all games there is a choice, and "bold" is better than "safe" by 2^-30, which a
   * float cannot see.
   */
  record Close() implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer round, Play play) {
      if (round == 0) {
        return play.chance(1, 4) ? 1 : play.end(false);
      }
      return play.end(
          play.chance(
              play.maximize("safe", "bold").equals("safe") ? 1L << 29 : (1L << 29) + 1, 1L << 30));
    }
  }

  @Test
  void errorsAreExact() {
    JsonNode json = Run.line("audit dice-gamble 3 --format json").json();
    Rational gap =
        Rational.from(json.get("fast").doubleValue()).subtract(Rational.of(7375, 6)).abs();
    assertThat(json.get("exact").textValue()).isEqualTo("7375/6");
    assertThat(json.get("absoluteError").textValue()).isEqualTo(Decimals.upward(gap));
    assertThat(json.get("relativeError").textValue())
        .isEqualTo(Decimals.upward(gap.multiply(Rational.of(6, 7375))));
    // Between 1024 and 2048 the doubles are 2^-42 apart.
    assertThat(json.get("ulps").textValue())
        .isEqualTo(Decimals.upward(gap.multiply(Rational.of(1L << 42))));
    assertThat(json.get("correctlyRounded").booleanValue())
        .isEqualTo(json.get("fast").doubleValue() == 7375.0 / 6);
  }

  @Test
  void aTinyAnswerUnderflowsInFloatAndDrawsAWarning() {
    JsonNode json =
        Run.line("audit orange-juice 1 -2 -2 -2 100 2 2 2 --bits 24 --format json").json();
    assertThat(json.get("fast").doubleValue()).isBetween(1e-173, 1e-40);
    assertThat(Double.parseDouble(json.get("relativeError").textValue()))
        .isStrictlyBetween(0.0, 1e-12);
    assertThat(json.get("warnings").get(0).textValue()).contains("printing 0 would pass");
    assertThat(json.at("/simulation/underflows").intValue()).isPositive();
  }

  record Streak() implements Model<Integer> {
    @Override
    public Integer start(Play play) {
      return 1100;
    }

    @Override
    public Integer step(Integer needed, Play play) {
      return needed == 0 || play.chance(1, 2) ? play.end(needed == 0) : needed - 1;
    }
  }

  @Test
  void countsUnderflowsBeyondTheRangeOfDouble() {
    Problem problem = RecordProblem.of("streak", Streak.class);
    // State n is worth 2^-n, and the least normal double is 2^-1022.
    assertThat(
            Audit.of(
                    new Solver(problem, Budget.DEFAULT),
                    problem.signature().parse(""),
                    Tolerance.DEFAULT,
                    53)
                .simulation()
                .orElseThrow()
                .underflows())
        .isEqualTo(1100 - 1022);
  }

  @Test
  void findsADecisionThatFloatsTakeWrongly() {
    Problem problem = RecordProblem.of("close", Close.class);
    Function<Integer, Simulation> at =
        bits ->
            Audit.of(
                    new Solver(problem, Budget.DEFAULT),
                    problem.signature().parse(""),
                    new Tolerance(NumberText.parse("1e-12"), ErrorMeasure.EITHER),
                    bits)
                .simulation()
                .orElseThrow();
    assertThat(at.apply(24).decisions())
        .containsExactly(
            new Simulation.WrongTurn("1", "safe", "bold", Rational.of(1, 1L << 30), 0x1p-32));
    assertThat(at.apply(53).decisions()).isEmpty();
    // 1/2 + 2^-30 takes 30 bits.
    assertThat(at.apply(100).fewestBits()).hasValue(30);
  }
}
