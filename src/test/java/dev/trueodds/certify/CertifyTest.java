package dev.trueodds.certify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trueodds.ask.Solver;
import dev.trueodds.cli.Run;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Settings;
import dev.trueodds.mark.Drift;
import dev.trueodds.model.FastPath;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.CertifyReport;
import dev.trueodds.report.Style;
import dev.trueodds.solve.Method;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Wording;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CertifyTest {
  /** The chance that a die of n sides shows at most k. It is wrong on one input, and NaN on one. */
  record Planted(@Range(min = 1, max = 300) int n, @Range(min = 0, max = 300) int k)
      implements Model<Integer>, FastPath {
    Planted {
      Model.require(k <= n, "k must be at most n");
    }

    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(play.chance(k, n));
    }

    @Override
    public double fast() {
      return n == 211 && k == 97
          ? (double) k / n + 1.1e-6
          : n == 250 && k == 3 ? Double.NaN : (double) k / n;
    }
  }

  private static Certificate certify(Problem problem, String tolerance, String... settings) {
    return new Certifier(
            new Solver(problem, Budget.DEFAULT),
            Settings.domain(problem.signature(), List.of(settings)),
            new Tolerance(NumberText.parse(tolerance), ErrorMeasure.EITHER))
        .run();
  }

  private static Certificate planted(String tolerance, String... settings) {
    return certify(RecordProblem.of("planted", Planted.class), tolerance, settings);
  }

  @Test
  void namesAPlantedFaultAndANan() {
    Certificate certificate = planted("1e-6");
    assertThat(certificate.certified()).isFalse();
    assertThat(certificate.coverage().inputs()).isEqualTo(300 * 303 / 2);
    assertThat(certificate.coverage().failures()).isEqualTo(2);
    assertThat(certificate.errors().worst().subList(0, 2))
        .map(Certificate.Finding::input)
        .containsExactly("250 3", "211 97");
    assertThat(planted("1e-6", "n=1..210").certified()).isTrue();
  }

  @Test
  void anEnclosureThatStraddlesTheToleranceIsSettledExactly() {
    // The double nearest to 1/3 is 1/(3 * 2^54) below it.
    BigInteger denominator = BigInteger.valueOf(3).shiftLeft(54);
    Certificate at = planted("1/" + denominator, "n=3", "k=1");
    assertThat(at.certified()).isTrue();
    assertThat(at.coverage().settled()).isEqualTo(1);
    assertThat(planted("1/" + denominator.add(BigInteger.ONE), "n=3", "k=1").certified()).isFalse();
  }

  @Test
  void agreesWithSolvingEveryInputExactly() {
    Problem problem = BuiltIns.named("hey-kakao");
    Certificate certificate = certify(problem, "1e-6", "a=7,100", "d=20..60", "k=30..50");
    Solver solver = new Solver(problem, Budget.DEFAULT);
    List<Drift> all =
        solver
            .exact(
                Settings.domain(problem.signature(), certificate.claim().domain())
                    .legal(problem::admits),
                Method.TUNED)
            .stream()
            .map(answer -> new Drift(answer.input(), answer.value(), solver.fast(answer.input())))
            .toList();
    Rational worst =
        (Rational)
            all.stream()
                .map(drift -> drift.error(ErrorMeasure.EITHER))
                .max(Exact::compare)
                .orElseThrow();
    assertThat(certificate.errors().worst().get(0).input())
        .isIn(
            all.stream()
                .filter(drift -> drift.error(ErrorMeasure.EITHER).equals(worst))
                .map(drift -> drift.input().toString())
                .toList());
    assertThat((Rational) certificate.errors().bound())
        .isBetween(worst, worst.multiply(Rational.of(1001, 1000)));
    assertThat(certificate.histogram().stream().mapToLong(Certificate.ErrorClass::inputs).sum())
        .isEqualTo(all.size());
    assertThat(certificate.errors().decimals())
        .isEqualTo(fewest(all, (value, count) -> value.setScale(count, RoundingMode.HALF_EVEN)));
    assertThat(certificate.errors().significantDigits())
        .isEqualTo(
            fewest(
                all,
                (value, count) -> value.round(new MathContext(count, RoundingMode.HALF_EVEN))));
  }

  private static int fewest(List<Drift> all, BiFunction<BigDecimal, Integer, BigDecimal> round) {
    return 1
        + IntStream.range(1, 12)
            .filter(
                count ->
                    all.stream()
                        .anyMatch(
                            drift ->
                                !Tolerance.DEFAULT.allows(
                                    ErrorMeasure.EITHER.error(
                                        Rational.from(
                                            round.apply(new BigDecimal(drift.fast()), count)),
                                        drift.exact()))))
            .max()
            .orElseThrow();
  }

  @Test
  void anImpossibleToleranceGivesACounterexample() {
    Run run = Run.line("certify dice-gamble n=3..40 --tolerance 1e-17");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out()).contains("counterexample").doesNotContainIgnoringCase("certified");
  }

  @Test
  void aStoppedRunCertifiesNothing() {
    Problem problem = BuiltIns.named("orange-juice");
    Certifier certifier =
        new Certifier(
            new Solver(problem, Budget.DEFAULT),
            Domain.whole(problem.signature()),
            Tolerance.DEFAULT);
    certifier.stop();
    Certificate certificate = certifier.run();
    assertThat(certificate.certified()).isFalse();
    assertThat(new CertifyReport(certificate, Wording.LIBRARY).text(Style.PLAIN))
        .contains("Interrupted", "only the first")
        .doesNotContainIgnoringCase("certified");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dice-gamble", "hey-kakao"})
  void theCommittedCertificateIsRecomputed(String problem) throws IOException {
    ObjectNode fresh = (ObjectNode) Run.of("certify", problem, "--format", "json").json();
    ObjectNode stored =
        (ObjectNode)
            new ObjectMapper().readTree(Path.of("golden", problem + ".certificate.json").toFile());
    // The subject names the build, which differs between compilers.
    assertThat(fresh.remove("subject").get("model").textValue()).matches("[0-9a-f]{64}");
    stored.remove("subject");
    assertThat(fresh).isEqualTo(stored);
  }

  @Test
  void theSliceOfTheLargeDomainWithItsWorstInputIsRecomputed() throws IOException {
    JsonNode stored =
        new ObjectMapper().readTree(Path.of("golden/orange-juice.certificate.json").toFile());
    List<String> worst = InputText.words(stored.at("/worst/input").textValue());
    JsonNode slice =
        Run.of(
                "certify",
                "orange-juice",
                "atk1=" + worst.get(1),
                "def1=" + worst.get(2),
                "evd1=" + worst.get(3),
                "--format",
                "json")
            .json();
    assertThat(stored.get("inputs").longValue())
        .isEqualTo(156_250_000)
        .isEqualTo(125 * slice.get("inputs").longValue());
    assertThat(slice.get("worst")).isEqualTo(stored.get("worst"));
    assertThat(slice.get("bound")).isEqualTo(stored.get("bound"));
    assertThat(NumberText.parse(stored.get("bound").textValue()))
        .isLessThan(
            NumberText.parse(stored.at("/worst/error").textValue()).multiply(Rational.of(2)));
  }
}
