package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trueodds.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under each release's folder are as it wrote them, and are never regenerated. */
class StoredByReleaseTest {
  private static final String STORED = "src/test/resources/release-";

  /** Those of 1.1.0 that have a question or bounds are of the format's version 2. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.0.0/large",
        "1.0.0/residues",
        "1.0.0/model",
        "1.0.0/prism",
        "1.1.0/cases",
        "1.1.0/cyclic",
        "1.1.0/prism",
        "1.1.0/residues",
        "1.1.0/large",
        "1.1.0/quantile",
        "1.1.0/variance"
      })
  void aGoldenSetRecomputes(String set) {
    assertThat(Run.line("golden check " + STORED + set).answer()).endsWith("recomputed: ok");
  }

  @Test
  void changedBoundsOfALargeFractionAreStillSeen(@TempDir Path copy) throws IOException {
    copy("1.1.0/large", copy);
    Path manifest = copy.resolve("manifest.json");
    Files.writeString(manifest, Files.readString(manifest).replace("3512724374", "3512724375"));
    assertThat(Run.line("golden check " + copy).exit()).isEqualTo(1);
  }

  @Test
  void aChangedHashOfALargeFractionIsStillSeen(@TempDir Path copy) throws IOException {
    copy("1.0.0/large", copy);
    Path manifest = copy.resolve("manifest.json");
    String hash =
        new ObjectMapper()
            .readTree(manifest.toFile())
            .findValue("largeFraction")
            .get("sha256")
            .asText();
    Files.writeString(manifest, Files.readString(manifest).replace(hash, "0".repeat(64)));
    assertThat(Run.line("golden check " + copy).exit()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1.0.0/package, oj", "1.1.0/icpc, icpc", "1.1.0/domjudge, domjudge"})
  void aPackageIsExportedOver(String stored, String layout, @TempDir Path copy) throws IOException {
    copy(stored, copy);
    Run.line("golden export hey-kakao a=7 d=50 k=50 --as " + layout + " --out " + copy).answer();
    assertThat(Launch.contents(copy).entrySet())
        .filteredOn(file -> file.getKey().endsWith(".in"))
        .isNotEmpty()
        .allMatch(file -> file.getValue().equals("7 50 50\n"));
  }

  /** A contest system knows a problem again by its uuid. */
  @ParameterizedTest
  @CsvSource({"hey-kakao, icpc", STORED + "1.1.0/Darts.java, domjudge"})
  void aPackageKeepsItsUuid(String problem, String layout, @TempDir Path fresh) throws IOException {
    Run.line("golden export " + problem + " --count 2 --as " + layout + " --out " + fresh).answer();
    assertThat(Files.readAllLines(Path.of(STORED + "1.1.0", layout, "problem.yaml")))
        .filteredOn(line -> line.startsWith("uuid"))
        .singleElement()
        .isIn(Files.readAllLines(fresh.resolve("problem.yaml")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.0.0/Starter.java", "1.1.0/Darts.java"})
  void aModelFileVerifies(String model) {
    assertThat(Run.line("verify " + STORED + model).answer()).contains("Certified");
  }

  @Test
  void aCertificateKeepsEveryKeyAndFigure() throws IOException {
    assertKept("1.0.0/certificate.json", Run.line("certify dice-gamble --format json"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1.0/shards/", "1.1.0/shards/model-"})
  void aWholeSetOfShardsMergesAsItDid(String prefix) throws IOException {
    String merge = "certify --format json --merge " + STORED + prefix + "2.json";
    assertKept(prefix + "merged.json", Run.line(merge + " " + STORED + prefix + "1.json"));
    assertThat(Run.line(merge).exit()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"chain.proof, 13/8", "game.proof, 59875/36"})
  void aProofIsAccepted(String proof, String answer) throws IOException, InterruptedException {
    Process checker =
        new ProcessBuilder(
                Programs.find("python3"), "scripts/check-proof", STORED + "1.1.0/proofs/" + proof)
            .start();
    assertThat(checker.inputReader().lines().toList()).last().isEqualTo(answer);
    assertThat(checker.waitFor()).isZero();
  }

  private static void assertKept(String stored, Run run) throws IOException {
    run.answer();
    JsonNode old = new ObjectMapper().readTree(Path.of(STORED + stored).toFile());
    assertThat(old).isNotEmpty();
    assertKept("", old, run.json());
  }

  /** An object may have gained keys. */
  private static void assertKept(String path, JsonNode old, JsonNode fresh) {
    if (old.isObject()) {
      old.properties()
          .forEach(
              key ->
                  assertKept(path + "." + key.getKey(), key.getValue(), fresh.path(key.getKey())));
    } else {
      assertThat(fresh).as(path).isEqualTo(old);
    }
  }

  private static void copy(String name, Path to) throws IOException {
    for (Map.Entry<String, String> file : Launch.contents(Path.of(STORED + name)).entrySet()) {
      Files.createDirectories(to.resolve(file.getKey()).getParent());
      Files.writeString(to.resolve(file.getKey()), file.getValue());
    }
  }
}
