package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The Java call, beginning with the example in docs/guides/validating.md. */
class HeyKakaoTest {
  @Test
  void mySolutionIsRight() {
    Judgement judgement =
        TrueOdds.problem("hey-kakao")
            .judge(in -> minutes(in.integer("a"), in.integer("d"), in.integer("k")));
    assertTrue(judgement.accepted(), judgement::toString);
  }

  @Test
  void onEveryInputOfARange() {
    Certification all =
        TrueOdds.problem("hey-kakao")
            .settings("d=1..10")
            .certify(in -> minutes(in.integer("a"), in.integer("d"), in.integer("k")));
    assertTrue(all.certified(), all::toString);
  }

  static double minutes(int a, int d, int k) {
    double total = a;
    double playing = 1;
    for (double win = d / 100.0; win < 1; win *= 1 + k / 100.0) {
      playing *= 1 - win;
      total += a * playing;
    }
    return total;
  }

  @Test
  void theDocsShowThisExample() throws IOException {
    String docs = Files.readString(Path.of("docs/guides/validating.md"));
    int start = docs.indexOf("  @Test");
    String example = docs.substring(start, docs.indexOf("}\n```", start));
    assertThat(Files.readString(Path.of("src/test/java/dev/trueodds/HeyKakaoTest.java")))
        .contains(example);
  }

  @Test
  void stressFindsACornerThatNoGoldenCaseHolds() {
    TrueOdds problem = TrueOdds.problem("hey-kakao");
    assertThat(problem.judge(HeyKakaoTest::driftingInOneCorner).accepted()).isTrue();
    Judgement stressed = problem.judge(HeyKakaoTest::driftingInOneCorner, 200);
    assertThat(stressed.verdict()).isEqualTo("wrong-answer");
    assertThat(stressed.counterexample().orElseThrow().integer("d")).isGreaterThan(95);
  }

  private static double driftingInOneCorner(Inputs in) {
    int a = in.integer("a");
    int d = in.integer("d");
    int k = in.integer("k");
    return minutes(a, d, k) * (1 + 1.5e-6 * Math.exp(-(a - 1 + 100 - d + 100 - k) / 5.0));
  }

  @Test
  void anExceptionIsARuntimeErrorOnTheSmallestInput() {
    Judgement judgement =
        TrueOdds.problem("dice-gamble")
            .judge(
                in -> {
                  throw new IllegalStateException("unfinished");
                });
    assertThat(judgement.verdict()).isEqualTo("runtime-error");
    assertThat(judgement.counterexample().orElseThrow()).hasToString("3");
    assertThat(judgement.toString()).contains("IllegalStateException: unfinished");
  }

  @Test
  void notANumberIsMalformed() {
    assertThat(TrueOdds.problem("dice-gamble").judge(in -> Double.NaN).verdict())
        .isEqualTo("malformed-output");
  }
}
