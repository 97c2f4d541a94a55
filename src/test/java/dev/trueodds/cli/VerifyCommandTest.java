package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.FastPath;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Sample;
import dev.trueodds.number.Tolerance;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.verify.Verification;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerifyCommandTest {
  @Sample(input = "", answer = "0.3334")
  @Sample(input = "", answer = "1/3")
  record Third() implements Model<Integer>, FastPath {
    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.chance(1, 3));
    }

    @Override
    public double fast() {
      return 0.333332;
    }
  }

  @Test
  void certifiesTheTenSamples() {
    Run run = Run.line("verify --format json");
    assertThat(run.exit()).isZero();
    assertThat(run.json().get("ok").booleanValue()).isTrue();
    assertThat(run.json().get("cases"))
        .filteredOn(each -> each.get("source").textValue().equals("sample"))
        .hasSize(10)
        .allMatch(each -> each.get("ok").booleanValue());
  }

  @Test
  void failsWhenTheToleranceIsTooTight() {
    Run run = Run.line("verify dice-gamble --tolerance 1e-18");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out()).contains("out of tolerance").doesNotContain("Certified");
  }

  @Test
  void namesAWrongSampleAndAWrongFastPath() {
    Verification verification =
        Verification.of(
            new Solver(RecordProblem.of("third", Third.class), Budget.DEFAULT),
            Tolerance.DEFAULT,
            null,
            List.of());
    assertThat(verification.samples().get(0).faults())
        .hasSize(2)
        .first()
        .asString()
        .contains("does not round");
    assertThat(verification.samples().get(1).faults())
        .containsExactly("the fast path is out of tolerance");
  }
}
