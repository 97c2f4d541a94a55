package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.Bracket;
import dev.trueodds.ExactFormula;
import dev.trueodds.Programs;
import dev.trueodds.TrueOdds;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownsTest {
  private static final String P = "@Range(min = 0, max = 1) BigFraction x";
  private static final String RUIN =
      "int at = 2; while (at > 0 && at < 5) at += p.chance(x) ? 1 : -1; return at == 5;";

  @TempDir Path folder;

  private String file(String result, String body) throws IOException {
    return Simulated.file(
        folder,
        "S",
        P,
        result,
        body,
        "record Coin(BigFraction heads) implements Experiment<Boolean> { public Boolean run(Play p) { return p.chance(heads); } }");
  }

  private static String formula(String... arguments) {
    Run run =
        Run.of(Stream.concat(Stream.of("solve"), Stream.of(arguments)).toArray(String[]::new));
    assertThat(run.exit()).as(run.err()).isZero();
    return run.out().strip();
  }

  /**
   * Gambler's ruin, (1 - r^2) / (1 - r^5) with r = (1 - x) / x, is x^3 / (x^4 + x^3 (1 - x) + ... +
   * (1 - x)^4).
   */
  @Test
  void theStandardResultsComeOutInLowestTerms() throws IOException {
    assertThat(formula("examples/Tennis.java", "--formula", "p"))
        .isEqualTo("p**4*(15 - 34*p + 28*p**2 - 8*p**3)/(1 - 2*p + 2*p**2)");
    assertThat(formula(file("Boolean", RUIN), "--formula", "x"))
        .isEqualTo("x**3/(1 - 3*x + 4*x**2 - 2*x**3 + x**4)");
    JsonNode json =
        Run.of("solve", "examples/Tennis.java", "--formula", "p", "--format", "json").json();
    assertThat(json.get("numerator").toString() + json.get("denominator"))
        .isEqualTo("[\"0\",\"0\",\"0\",\"0\",\"15\",\"-34\",\"28\",\"-8\"][\"1\",\"-2\",\"2\"]");
    assertThat(TrueOdds.problem("examples/Tennis.java").formula("p").denominator().toString())
        .isEqualTo("[1, -2, 2]");
  }

  @Test
  void otherQuestionsHaveFormulasToo() throws IOException {
    String wait =
        file(
            "Integer",
            "int n = 1; BigFraction miss = BigFraction.ONE.subtract(x); while (p.draw(new Coin(miss))) n++; return n;");
    assertThat(formula(wait, "--formula", "x", "--variance")).isEqualTo("(1 - x)/x**2");
    Path page = folder.resolve("page.html");
    Run run = Run.of("solve", wait, "--formula", "x", "--explain", "--html", page.toString());
    assertThat(run.out()).contains("B = 1 - x + (1 - x)*B", "{miss=...}").doesNotContain("0.");
    assertThat(run.err()).contains("but not at x=0, where the answer is Infinity");
    assertThat(page).content().contains("1/x", "<polyline");
    assertThat(
            formula(
                file(
                    "Boolean",
                    "boolean a = p.chance(x), b = p.chance(x); if (!a && !b) return p.discard(); return a && b;"),
                "--formula",
                "x"))
        .isEqualTo("x/(2 - x)");
    assertThat(
            formula(
                file(
                    "BigFraction",
                    "BigFraction t = BigFraction.ZERO; do { t = t.add(x.pow(2).negate().multiply(3)); } while (p.roll(2) == 1); return t;"),
                "--formula",
                "x"))
        .isEqualTo("-6*x**2");
    assertThat(
            formula(
                file(
                    "Integer",
                    "return p.outcome(x.multiply(3), BigFraction.ONE.subtract(x.multiply(3)));"),
                "--formula",
                "x"))
        .isEqualTo("1 - 3*x");
  }

  private String prism(String guard) throws IOException {
    return Files.writeString(
            folder.resolve("m.prism"),
            "dtmc\nconst double lambda = 0.3;\nconst double q = 1 - lambda;\nmodule m s : [0..1];\n[] s=0 & "
                + guard
                + " -> lambda : (s'=1) + q : true;\n[] s=1 -> 1/2 : (s'=0) + 1/2 : true;\nendmodule\n")
        .toString();
  }

  @Test
  void aDefinedConstantOfAPrismModelMayBeTheUnknown() throws IOException {
    assertThat(
            formula(prism("true"), "--property", "S=? [ s=1 ]", "--formula", "lambda")
                .replace("Symbol('lambda')", "x"))
        .isEqualTo("2*x/(1 + 2*x)");
    assertThat(formula(prism("true"), "--property", "P=? [ G<=2 s=0 ]", "--formula", "lambda"))
        .isEqualTo("(1 - Symbol('lambda'))**2");
    Run.of("solve", prism("q > 0.001"), "--property", "P=? [ F s=1 ]", "--formula", "lambda")
        .assertRefused("m.prism:5", "--find");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x.compareTo(BigFraction.of(999, 1000)) > 0",
        "BigFraction.ONE.compareTo(x) < 0",
        "BigFraction.ONE.equals(x)",
        "x.multiply(2).signum() < 0",
        "x.getDenominator().signum() < 0",
        "x.bigDecimalValue(3, java.math.RoundingMode.UP) == null",
        "((Number) x).intValue() > 1",
        "((Number) x).longValue() > 1",
        "((Number) x).doubleValue() > 1",
        "((Number) x).floatValue() > 1",
        "(\"\" + x).isEmpty()",
        "List.of(BigFraction.ONE).contains(x)",
        "Collections.max(List.of(x, BigFraction.ONE)) == null",
        "new HashSet<>(List.of(x)).isEmpty()",
        "new Coin(x).equals(new Coin(BigFraction.ONE))",
        "Stream.of(x).map(BigFraction::abs).anyMatch(y -> y == null)"
      })
  void noLookAtTheUnknownIsPassedOver(String look) throws IOException {
    Run.of("solve", file("Boolean", "return (" + look + ") || p.chance(x);"), "--formula", "x")
        .assertRefused("inspects", "at S.java:", "--find");
  }

  @Test
  void aCaughtDivisionIsALookAtTheDivisor() throws IOException {
    String chance = "return p.chance(x.add(1).reciprocal());";
    assertThat(Run.of("solve", file("Boolean", chance), "--formula", "x").answer())
        .isEqualTo("1/(1 + x)");
    Run.of(
            "solve",
            file(
                "Boolean", "try { " + chance + " } catch (ArithmeticException e) { return true; }"),
            "--formula",
            "x")
        .assertRefused("inspects", "at S.java:");
  }

  @Test
  void whatHasNoFormulaPointsToASearch() throws IOException {
    Run.of(
            "solve",
            file("Boolean", "return p.maximize(0, 1) == 0 ? p.chance(x) : p.chance(1, 2);"),
            "--formula",
            "x")
        .assertRefused("decisions", "--find");
    Run.of("solve", "examples/Tennis.java", "--formula", "p,q")
        .assertRefused("one unknown", "--find");
    Run.of("solve", "examples/Pig.java", "--formula", "goal")
        .assertRefused("whole number", "--find");
    Run.of(
            "solve",
            file(
                "Boolean",
                "for (int i = 0; i < 2100; i++) if (p.chance(x)) return false; return true;"),
            "--formula",
            "x")
        .assertRefused("limit of 2000");
  }

  @Test
  void onRandomChainsItIsTheExactAnswerAtOtherPoints() throws IOException {
    Random random = new Random(3);
    List<String> chances = List.of("p", "1-p", "p*p", "p/2", "1/3", "p/(1+p)", "pow(1-p,3)");
    for (int chain = 0; chain < 25; chain++) {
      int size = 2 + random.nextInt(9);
      StringBuilder text =
          new StringBuilder("dtmc const double p; module m s : [0.." + size + "];\n");
      for (int s = 0; s < size; s++) {
        String chance = chances.get(random.nextInt(chances.size()));
        text.append(
            "[] s=%d -> %s : (s'=%d) + 1-(%2$s) : (s'=%d);\n"
                .formatted(
                    s,
                    chance,
                    s + 1 + random.nextInt(Math.min(2, size - s)),
                    random.nextInt(size)));
      }
      text.append("endmodule rewards s=0 : 2*p + 7; s=1 : 1000000007; endrewards");
      TrueOdds mean =
          TrueOdds.problem(Files.writeString(folder.resolve("c.prism"), text).toString())
              .property("R=? [ F s=" + size + " ]");
      TrueOdds asked = chain % 5 == 0 ? mean.variance() : mean;
      ExactFormula formula = asked.formula("p");
      for (Rational x : List.of(Rational.of(1, 7), Rational.of(12, 13))) {
        assertThat(at(formula.numerator(), x).divide(at(formula.denominator(), x)))
            .as(text.toString())
            .hasToString(asked.solve("p=" + x).toString());
      }
    }
  }

  private static Rational at(List<BigInteger> coefficients, Rational x) {
    return IntStream.range(0, coefficients.size())
        .mapToObj(i -> Rational.of(coefficients.get(i)).multiply(x.pow(i)))
        .reduce(Rational.ZERO, Rational::add);
  }

  @Test
  void sympyReadsTheLine() throws Exception {
    String python = Programs.pythonWith("sympy");
    String check =
        "import sys, sympy; f = sympy.sympify(input()); sys.exit(f.subs(f.free_symbols.pop(), sympy.Rational(2, 3)) != sympy.Rational(sys.argv[1]))";
    assertThat(
            Programs.exitCode(
                formula("examples/Tennis.java", "--formula", "p"), python, "-c", check, "208/243"))
        .isZero();
    assertThat(
            Programs.exitCode(
                formula(prism("true"), "--property", "S=? [ s=1 ]", "--formula", "lambda"),
                python,
                "-c",
                check,
                "4/7"))
        .isZero();
  }

  /** From the table of Dota 2's pseudo-random distribution. */
  @Test
  void aSearchTakesAModelThatBranches() {
    Run run =
        Run.line(
            "solve examples/Streak.java c=0.01..1 --long-run --find c --equals 1/4 --format json");
    assertThat(run.json().get("value").asText()).isEqualTo("0.084744091852");
    assertThat(
            NumberText.parse(run.json().get("upper").asText())
                .subtract(NumberText.parse(run.json().get("lower").asText())))
        .isBetween(Rational.of(1, 10_000_000_000_000L), Rational.of(1, 1_000_000_000_000L));
    Run.line("solve examples/Streak.java --long-run --formula c")
        .assertRefused("inspects", "Streak.java:");
  }

  @Test
  void aSearchShowsHitsJumpsAndOtherCrossings() throws IOException {
    Bracket hit =
        TrueOdds.problem(file("Boolean", "return p.chance(x) && p.chance(x);"))
            .find("x", "0.09", 12);
    assertThat(List.of(hit.lower(), hit.upper())).containsOnly(BigFraction.of(3, 10));
    assertThat(TrueOdds.problem(folder.resolve("S.java").toString()).find("x", "1/2", 30).value())
        .isEqualTo("0.707106781186547524400844362105");
    Run jump =
        Run.of(
            "solve",
            file("Integer", "return x.compareTo(BigFraction.of(1, 3)) < 0 ? 0 : 5;"),
            "--find",
            "x",
            "--equals",
            "1",
            "--digits",
            "4");
    assertThat(jump.out() + jump.err())
        .contains("0.3333\n", "x=0.3333 the answer is 0", "x=0.33335 the answer is 5");
    String hump = file("Boolean", "return p.chance(x) && !p.chance(x);");
    assertThat(Run.of("solve", hump, "--find", "x", "--equals", "0.2").err())
        .contains("2 crossings");
    Run.of("solve", hump, "--find", "x", "--equals", "0.3")
        .assertRefused("does not prove", "0.250000000000 at 0.5");
    assertThat(
            Run.line(
                    "solve scripts/baselines/Rolls.java count=1 sides=1..99 --find sides --equals 20.2 --format json")
                .json()
                .findValuesAsText("lower"))
        .containsExactly("39");
  }
}
