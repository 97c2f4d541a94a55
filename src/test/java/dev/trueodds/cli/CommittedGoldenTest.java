package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sets under golden/. */
class CommittedGoldenTest {
  @Test
  void everyFileRecomputes() throws IOException {
    assertThat(Run.line("golden check golden").answer().lines())
        .hasSize(3)
        .allMatch(line -> line.endsWith("recomputed: ok"));
    assertThat(Launch.contents(Path.of("golden")).values().stream().mapToInt(String::length).sum())
        .isLessThan(2_000_000);
  }

  @Test
  void writingASetAgainGivesTheCommittedBytes(@TempDir Path out) throws IOException {
    Run.of("golden", "write", "hey-kakao", "--out", out.toString()).answer();
    assertThat(Launch.contents(out)).isEqualTo(Launch.contents(Path.of("golden/hey-kakao")));
  }

  @ParameterizedTest
  @CsvSource({
    "dice-gamble,n",
    "hey-kakao,a d k",
    "orange-juice,hp1 atk1 def1 evd1 hp2 atk2 def2 evd2"
  })
  void hasEveryKindOfCase(String problem, String fields) throws IOException {
    String manifest = Files.readString(Path.of("golden", problem, "manifest.json"));
    assertThat(manifest)
        .contains(
            "published sample",
            "small input",
            "answer far from 0 and 1",
            "longest-running game",
            "worst drift",
            "seeded random");
    for (String field : fields.split(" ", -1)) {
      for (String limit : List.of("lower limit of " + field, "upper limit of " + field)) {
        assertThat(manifest).containsPattern("(\"|; )" + limit).contains("next to the " + limit);
      }
    }
  }

  /** Fields in 1..100 have three bands, and those in -2..2 have five values. */
  @ParameterizedTest
  @CsvSource({"hey-kakao,3 3 3", "orange-juice,3 5 5 5 3 5 5 5"})
  void everyTwoFieldsMeetAtEveryTwoLevels(String problem, String counts) throws IOException {
    int[] levels = numbers(counts);
    List<int[]> inputs =
        Launch.contents(Path.of("golden", problem)).entrySet().stream()
            .filter(file -> file.getKey().endsWith(".in"))
            .map(Map.Entry::getValue)
            .map(CommittedGoldenTest::numbers)
            .toList();
    for (int a = 0; a < levels.length; a++) {
      for (int b = 0; b < a; b++) {
        Set<List<Integer>> met = new HashSet<>();
        for (int[] input : inputs) {
          met.add(List.of(level(input[a], levels[a]), level(input[b], levels[b])));
        }
        assertThat(met).as("fields %d and %d", a, b).hasSize(levels[a] * levels[b]);
      }
    }
  }

  private static int level(int value, int levels) {
    return levels == 5 ? value : Math.min(2, (value - 1) / 33);
  }

  private static int[] numbers(String text) {
    return Stream.of(text.strip().split("\\s+")).mapToInt(Integer::parseInt).toArray();
  }
}
