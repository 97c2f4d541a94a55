package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class GoldenWriteCommandTest {
  private static final String SMALL = "golden write hey-kakao d=30..100 k=30..100 ";

  @TempDir Path root;
  private Path out;

  @BeforeEach
  void name() {
    out = root.resolve("set");
  }

  private Run write(String options) {
    return Run.line(SMALL + options + " --out " + out);
  }

  private Run answer(String input, String options) throws IOException {
    Path own = Files.createDirectories(root.resolve("own"));
    Files.writeString(own.resolve("a.in"), input);
    return Run.line("golden write hey-kakao --from " + own + " --out " + out + " " + options);
  }

  private JsonNode manifest() throws IOException {
    return new ObjectMapper().readTree(out.resolve("manifest.json").toFile());
  }

  @Test
  void recordsHowTheSetWasMade() throws Exception {
    write("--count 5 --seed 9 --digits 7").answer();
    JsonNode manifest = manifest();
    assertThat(manifest.get("formatVersion").intValue()).isEqualTo(1);
    assertThat(manifest.get("seed").intValue()).isEqualTo(9);
    assertThat(new BigDecimal(manifest.get("tolerance").textValue())).isEqualByComparingTo("1e-6");
    assertThat(manifest.get("rounding").textValue()).isEqualTo("half-even");
    assertThat(manifest.get("cases")).hasSize(5);
    assertThat(Launch.contents(out))
        .hasSize(16)
        .containsAllEntriesOf(
            Map.of("001.in", "1 50 50\n", "001.ans", "1.6250000\n", "001.frac", "13/8\n"));
    assertThat(manifest.at("/cases/0/sha256/001.frac").textValue())
        .isEqualTo(
            HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest("13/8\n".getBytes(UTF_8))));
  }

  @Test
  void theSeedAloneDecidesTheBytes() throws Exception {
    write("--seed 3").answer();
    Path other = root.resolve("other");
    String elsewhere =
        "-Duser.language=ar -Duser.country=EG -Duser.timezone=Asia/Seoul -Dfile.encoding=UTF-16 -XX:ActiveProcessorCount=7";
    assertThat(
            new ProcessBuilder(Launch.words(elsewhere, SMALL + "--seed 3 --out " + other))
                .start()
                .waitFor())
        .isZero();
    assertThat(Launch.contents(other)).isEqualTo(Launch.contents(out));
    write("--seed 4").answer();
    assertThat(Launch.contents(other).get("010.in"))
        .isNotEqualTo(Launch.contents(out).get("010.in"));
  }

  @Test
  void marksATieAndRoundsItToEven() throws IOException {
    answer("50 14 95\n", "--digits 7").answer();
    assertThat(out.resolve("a.ans")).hasContent("138.8802066");
    assertThat(manifest().at("/cases/0/tie").booleanValue()).isTrue();
  }

  @Test
  void enclosesAFractionThatIsTooLong() throws IOException {
    answer("1 1 1\n", "").answer();
    assertThat(out.resolve("a.frac")).doesNotExist();
    assertThat(out.resolve("a.ans")).hasContent("60.081379409125");
    JsonNode large = manifest().at("/cases/0/largeFraction");
    assertThat(
            new BigDecimal(large.get("upper").textValue())
                .subtract(new BigDecimal(large.get("lower").textValue())))
        .isEqualByComparingTo("1e-60");
  }

  /** 8 * 2 = 13 + 3, so 13/8 is 2 modulo 3. */
  @Test
  void writesResidues() throws IOException {
    answer("1 50 50\n", "--mod 3").answer();
    assertThat(out.resolve("a.ans")).hasContent("2");
    assertThat(Run.line("golden check " + out).exit()).isZero();
  }

  @Test
  void answersInputsInPlaceAndLeavesTheirBytes() throws IOException {
    Path input =
        Files.writeString(Files.createDirectory(out).resolve("a.in"), "1\t50 50\r\n", UTF_16);
    byte[] before = Files.readAllBytes(input);
    Run.line("golden write hey-kakao --from " + out + " --out " + out).answer();
    assertThat(input).hasBinaryContent(before);
    assertThat(out.resolve("a.frac")).hasContent("13/8");
    assertThat(Run.line("golden check " + out).exit()).isZero();
  }

  @Test
  void namesABadInputAndWritesNothing() throws IOException {
    answer("1 50 101\n", "").assertRefused("a.in", "k", "1..100");
    assertThat(out).doesNotExist();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void refusesANameThatAManifestCannotHold() throws IOException {
    Files.writeString(Files.createDirectory(root.resolve("own")).resolve("b\\c.in"), "1 1 50\n");
    answer("1 50 50\n", "").assertRefused("b\\c.in", "rename it");
  }

  @Test
  void replacesItsOwnFilesAndKeepsOthers() throws IOException {
    write("--count 5").answer();
    Files.writeString(Files.createDirectory(out.resolve("notes")).resolve("a.txt"), "mine");
    write("--count 1 --digits 3").answer();
    assertThat(Launch.contents(root))
        .containsOnlyKeys(
            "set/001.in", "set/001.ans", "set/001.frac", "set/manifest.json", "set/notes/a.txt")
        .containsEntry("set/001.ans", "1.625\n");
  }

  @Test
  void replacesAnEditedFileOnlyByForce() throws IOException {
    write("--count 3").answer();
    Files.writeString(out.resolve("001.ans"), "mine");
    Map<String, String> before = Launch.contents(root);
    write("--count 5").assertRefused("001.ans", "--force");
    assertThat(Launch.contents(root)).isEqualTo(before);
    write("--count 5 --force").answer();
    assertThat(out.resolve("001.ans")).hasContent("1.625000000000");
  }

  @Test
  void leavesAnotherToolsManifestAlone() throws IOException {
    Files.writeString(Files.createDirectory(out).resolve("manifest.json"), "{}");
    write("--count 1").assertRefused("manifest.json", "--force");
    assertThat(Launch.contents(out)).isEqualTo(Map.of("manifest.json", "{}"));
  }

  /** A limit on file size fails the write as a full disk does, after some files have been made. */
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aWriteThatRunsOutOfSpaceChangesNothing() throws Exception {
    write("--count 2").answer();
    Map<String, String> before = Launch.contents(root);
    for (Path workingFolder : List.of(root, out)) {
      List<String> words = new ArrayList<>(List.of("sh", "-c", "ulimit -f 2; exec \"$@\"", "sh"));
      words.addAll(Launch.words("", "golden write dice-gamble n=3..12 --out " + out));
      Process process = new ProcessBuilder(words).directory(workingFolder.toFile()).start();
      assertThat(process.getErrorStream()).asString(UTF_8).contains("nothing was changed");
      assertThat(process.waitFor()).isEqualTo(2);
      assertThat(Launch.contents(root)).isEqualTo(before);
    }
  }

  @Test
  void recoversFromAKillBetweenTheTwoRenames() throws IOException {
    write("--count 2").answer();
    Files.writeString(out.resolve("notes.txt"), "mine");
    Files.move(out, root.resolve(".set.trueodds-old"));
    Files.writeString(
        Files.createDirectory(root.resolve(".set.trueodds-new")).resolve("009.in"), "half");
    write("--count 1").answer();
    assertThat(Launch.contents(root))
        .containsOnlyKeys(
            "set/001.in", "set/001.ans", "set/001.frac", "set/manifest.json", "set/notes.txt");
  }

  @Test
  void saysWhenTheRangesHaveTooFewInputs() {
    Run run = Run.line("golden write dice-gamble n=3..5 --count 10 --out " + out);
    assertThat(run.answer()).contains("3 cases");
    assertThat(run.err()).contains("found only 3");
  }
}
