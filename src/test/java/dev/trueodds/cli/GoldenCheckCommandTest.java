package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoldenCheckCommandTest {
  @TempDir Path root;

  /** Case 001 is the sample 3, whose answer is 7375/6. */
  private Path set(String name) {
    Run.line("golden write dice-gamble n=3..5 --out " + root.resolve(name)).answer();
    return root.resolve(name);
  }

  private static String faults(String arguments) {
    Run run = Run.line("golden check " + arguments);
    assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(1);
    return run.out();
  }

  private static void replace(Path file, String from, String to) throws IOException {
    assertThat(file).content().contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  private static String sha256(String text) throws NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
  }

  @Test
  void findsAStaleLastDigitThatTheManifestAgreesWith() throws Exception {
    Path set = set("set");
    replace(set.resolve("001.ans"), "667", "666");
    replace(
        set.resolve("manifest.json"), sha256("1229.166666666667\n"), sha256("1229.166666666666\n"));
    assertThat(faults(set.toString()))
        .contains("001.ans is stale: it should be 1229.166666666667")
        .doesNotContain("edited");
  }

  @Test
  void namesEditedMissingAndExtraFiles() throws IOException {
    Path set = set("set");
    replace(set.resolve("001.in"), "3", "3 ");
    Files.delete(set.resolve("002.frac"));
    Files.delete(set.resolve("003.in"));
    Files.writeString(set.resolve("004.in"), "6\n");
    assertThat(faults(set.toString()))
        .contains(
            "001.in was edited", "002.frac is missing", "003.in is missing", "004.in is extra");
    Run json = Run.line("golden check --format json " + set);
    assertThat(json.json().get("ok").booleanValue()).isFalse();
    assertThat(json.json().get("cases")).hasSize(4);
  }

  @Test
  void allowsACheckoutWithWindowsLineEnds() throws IOException {
    Path set = set("set");
    for (String name : Launch.contents(set).keySet()) {
      replace(set.resolve(name), "\n", "\r\n");
    }
    assertThat(Run.line("golden check " + set).answer()).endsWith("ok");
  }

  @Test
  void noticesASetThatHasLostItsManifest() throws IOException {
    set("a");
    Files.delete(set("b").resolve("manifest.json"));
    assertThat(faults(root.toString())).contains("manifest.json is missing");
    Run.line("golden check " + root.resolve("b")).assertRefused("--problem");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "formatVersion": 1 | "formatVersion": 4       | upgrade
          "cases": [         | "cases": [[              | damaged
          "cases": [         | "cases": [null,          | damaged
          "cases": [         | "cases": [], "other": [  | no cases
          "001.in": "        | "001.in": null, "x": "   | damaged
          "name": "001"      | "name": "../001"         | not a path
          """)
  void refusesADamagedManifest(String from, String to, String message) throws IOException {
    Path set = set("set");
    replace(set.resolve("manifest.json"), from, to);
    Run.line("golden check " + set).assertRefused("manifest.json", message);
  }

  @Test
  void doesNotRunAModelThatCameWithTheFolder() throws IOException {
    Path set = set("set");
    replace(set.resolve("manifest.json"), "dice-gamble", set.resolve("Game.java").toString());
    Run.line("golden check " + set).assertRefused("--problem");
  }

  /** The first answer is exactly 138.88020665, and the second 13/8. */
  @ParameterizedTest
  @CsvSource({
    "50 14 95,138.8802066,0",
    "50 14 95,138.8802067,0",
    "50 14 95,138.8802068,1",
    "50 14 95,138.88020666,1",
    "50 14 95,138.880207,0",
    "50 14 95,138.880206,1",
    "50 14 95,1.3888e2,0",
    "1 50 50,1.6250000,0",
    "1 50 50,1.6250001,1",
    "1 50 50,13/8,0",
    "1 50 50,'1,625',1",
    "1 50 50,nan,1",
    "1 50 50,'',1",
    "1 50,1.625,1"
  })
  void checksAnyonesPairsToTheDigitsPrinted(String input, String answer, int exit)
      throws IOException {
    Path secret = Files.createDirectories(root.resolve("data/secret"));
    Files.writeString(secret.resolve("a.in"), input);
    Files.writeString(secret.resolve("a.out"), answer + "\r\n", UTF_16);
    Run run = Run.line("golden check --problem hey-kakao " + root);
    assertThat(run.exit()).as(run.out()).isEqualTo(exit);
  }

  @Test
  void namesHalfPairs() throws IOException {
    Files.writeString(root.resolve("a.in"), "3");
    Files.writeString(root.resolve("b.ans"), "1");
    assertThat(faults("--problem dice-gamble " + root))
        .contains("a.ans is missing", "b.ans is extra");
  }
}
