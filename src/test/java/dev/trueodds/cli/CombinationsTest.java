package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Each command, on each source, with each question, gives the known answer or is refused by name.
 * The game is to try until a success, with p = 1/4: the mean is 1/p, the variance (1 - p)/p^2, and
 * the first success is on an odd try with chance 1/(2 - p).
 */
class CombinationsTest {
  private static final String FOLDER = "src/test/resources/combinations/";

  /** The use, and what it must print. In both, # is the answer and @ a new path. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          use("decimals", "solve p=1/4", "#"),
          use("fraction", "solve p=1/4 --fraction", "FRACTION"),
          use("residue", "solve p=1/4 --mod 998244353", "RESIDUE"),
          use("bounds", "solve p=1/4 --bounds --digits 20", "DIGITS"),
          use("fast", "solve p=1/4 --fast", "NEAR"),
          use("table", "solve p=1/4,1/2", "#"),
          use("plain", "solve p=1/4 --solver plain", "#"),
          use("explain", "solve p=1/4 --explain", "#"),
          use("proof", "solve p=1/4 --proof @", "#"),
          use("policy", "solve p=1/4 --policy", "no decision"),
          use("distribution", "solve p=1/4 --distribution", "CHANCE"),
          use("formula", "solve --formula p", "FORMULA"),
          use("find", "solve p=0.2..0.32 --find p --equals FRACTION --digits 3", "FOUND"),
          use("verify", "verify p=1/4", "Certified"),
          use("write", "golden write p=1/4 --out @", "Wrote 1 case"),
          use("export", "golden export p=1/4 --as oj --out @", "Wrote 1 case"),
          use("judge", "judge p=1/4 -- echo #", "accepted"),
          use("against", "judge p=1/4 --against SOURCE", "accepted"),
          use("audit", "audit p=1/4 -- echo #", "Within tolerance"),
          use("certify", "certify p=1/4 -- echo #", "Certified"));

  private static Map.Entry<String, List<String>> use(String name, String line, String printed) {
    return Map.entry(name, List.of(line, printed));
  }

  @ParameterizedTest
  @CsvFileSource(files = FOLDER + "table.txt", delimiter = '|')
  void worksOrIsRefusedByName(
      String source,
      String question,
      String answer,
      String formula,
      String refusals,
      @TempDir Path folder) {
    BigFraction exact = BigFraction.parse(answer);
    BigInteger prime = BigInteger.valueOf(998244353);
    String decimal =
        new BigDecimal(exact.getNumerator())
            .divide(new BigDecimal(exact.getDenominator()), 12, RoundingMode.HALF_EVEN)
            .toPlainString();
    for (String name : USES.keySet().stream().sorted().toList()) {
      List<String> use =
          USES.get(name).stream()
              .map(
                  text ->
                      text.replace("#", decimal)
                          .replace("@", folder.resolve(name).toString())
                          .replace("SOURCE", FOLDER + source)
                          .replace("FRACTION", answer)
                          .replace("FORMULA", formula)
                          .replace("DIGITS", decimal.substring(0, decimal.length() - 1))
                          .replace("NEAR", decimal.substring(0, 9).replaceAll("0+$", ""))
                          .replace("FOUND", question.matches("mean|--variance") ? "0.250" : "0.2")
                          .replace("CHANCE", source.startsWith("Endless") ? "0.5714" : "0.25")
                          .replace(
                              "RESIDUE",
                              exact
                                  .getNumerator()
                                  .multiply(exact.getDenominator().modInverse(prime))
                                  .mod(prime)
                                  .toString()))
              .toList();
      List<String> line = new ArrayList<>(List.of(use.get(0).split(" ")));
      List<String> asked = new ArrayList<>(List.of(FOLDER + source, "--max-states=2000"));
      if (!question.equals("mean")) {
        asked.add(question);
      }
      if (source.endsWith(".prism")) {
        asked.add("--property=R=? [ F done ]");
      }
      line.addAll(line.get(0).equals("golden") ? 2 : 1, asked);
      Run run = Run.of(line.toArray(String[]::new));
      String words = refusal(refusals, name);
      assertThat(run.exit()).as(name + run.err()).isEqualTo(words == null ? 0 : 2);
      assertThat(words == null ? run.out() : run.err())
          .as(name)
          .contains(words == null ? use.get(1) : words);
    }
  }

  /** The first of "USE USE: words; ..." that names the use, or *. Null if it must work. */
  private static String refusal(String refusals, String use) {
    return Stream.of(refusals.split("; "))
        .map(each -> each.split(": "))
        .filter(each -> each[0].equals("*") || List.of(each[0].split(" ")).contains(use))
        .map(each -> each[1].equals("works") ? "" : each[1])
        .findFirst()
        .filter(words -> !words.isEmpty())
        .orElse(null);
  }
}
