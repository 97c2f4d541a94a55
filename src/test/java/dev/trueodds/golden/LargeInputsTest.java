package dev.trueodds.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.cli.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A huge answer is stored, and an input that is past a limit on size is passed over. */
class LargeInputsTest {
  @TempDir Path folder;

  private String model(String annotations, String step) throws IOException {
    String source =
        """
        import dev.trueodds.model.*;
        import org.apache.commons.numbers.fraction.BigFraction;
        %s
        record Sized(@Range(min = 1, max = 2000000000) int n) implements Model<Integer> {
          public Integer start(Play play) { return 0; }
          public Integer step(Integer s, Play play) { %s }
        }
        """
            .formatted(annotations, step);
    return Files.writeString(folder.resolve("Sized.java"), source).toString();
  }

  private Path set() {
    return folder.resolve("set");
  }

  private Run write(String... arguments) {
    return Run.of(
        Stream.concat(Stream.of("golden", "write", "--out", set().toString()), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private List<String> inputs() throws IOException {
    List<String> inputs = new ArrayList<>();
    for (TestFiles test : TestFiles.in(new Folder.OnDisk(set()))) {
      inputs.add(Files.readString(set().resolve(test.input())).strip());
    }
    return inputs;
  }

  @ParameterizedTest
  @ValueSource(ints = {7, -7})
  void anAnswerOfThousandsOfDigitsIsStoredAndChecked(int base) throws IOException {
    String step = "return play.end(BigFraction.of(" + base + ").pow(n));";
    write(model("@Output(modulus = 1000000007)", step), "n=12001").answer();
    BigInteger power = BigInteger.valueOf(base).pow(12_001);
    assertThat(set().resolve("001.ans"))
        .hasContent(power.mod(BigInteger.valueOf(1_000_000_007)).toString());
    JsonNode manifest = new ObjectMapper().readTree(set().resolve(Manifest.FILE).toFile());
    for (String bound : List.of("lower", "upper")) {
      assertThat(new BigDecimal(manifest.findValue(bound).asText()))
          .isEqualByComparingTo(new BigDecimal(power));
    }
    assertThat(Run.of("golden", "check", set().toString()).answer()).endsWith("ok");
  }

  /** Each of these games is worth 1, and is past some limit at the greatest n. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return s + 1 < n ? s + 1 : play.end(1); | states",
        "return play.end(play.minimize(1, n)); | options",
        "return play.end(play.roll(n) > 0); | outcomes",
        "return play.end(play.sum(n, 2) > 0); | dice"
      })
  void everyUseOfChosenCasesPassesOverALimit(String step, String limit) throws IOException {
    String model = model("", step);
    String sizes = "n=1..3,2000000000";
    Run written = write(model, sizes, "--max-states", "1000");
    written.answer();
    assertThat(written.err()).contains("passed over as too large", "n = 3 of 2000000000", limit);
    assertThat(inputs()).containsExactlyInAnyOrder("1", "2", "3");
    assertThat(
            Run.of(
                    "judge",
                    model,
                    sizes,
                    "--max-states",
                    "1000",
                    "--stress",
                    "8",
                    "--",
                    "echo",
                    "1")
                .answer())
        .startsWith("accepted");
    Run.of("verify", model, sizes, "--max-states", "1000").answer();
    write(model, "n=2000000000", "--max-states", "1000").assertRefused("found no input", limit);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s : [0..1]; [] pow(2 + s, n) > 0 -> (s'=1); | longer than the limit",
        "s : [0..n * n]; [] true -> (s'=1); | at most 32 bits"
      })
  void aLimitOfThePrismReaderIsPassedOver(String module, String limit) throws IOException {
    String source = "dtmc const int n; module m " + module + " endmodule";
    String model = Files.writeString(folder.resolve("sized.prism"), source).toString();
    Run written = write(model, "n=1,2,2000000000", "--property", "P=? [ F s=1 ]");
    written.answer();
    assertThat(written.err()).contains("passed over as too large", "n = 2 of 2000000000", limit);
    assertThat(inputs()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aLimitThatOnlyTheQuestionMeetsIsPassedOver() throws IOException {
    String model = model("", "play.reward(1); return play.chance(1, n) ? play.end() : s;");
    Run written = write(model, "n=1,2,2000000000", "--quantile", "0.5", "--max-states", "100");
    written.answer();
    assertThat(written.err()).contains("passed over as too large", "n = 2 of 2000000000");
    assertThat(inputs()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aMistakeIsNotPassedOver() throws IOException {
    write(model("", "return play.end(play.roll(3 - n));"), "n=1..3").assertRefused("0 outcomes");
    assertThat(set()).doesNotExist();
  }
}
