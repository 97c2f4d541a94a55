package dev.trueodds.source.prism;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.cli.Run;
import dev.trueodds.number.Rational;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each bounded operator against its definition, on every path of a few steps. */
class StepBoundsTest {
  private static final int STEPS = 4;

  /** A token goes round five places, by one or two at a time. */
  private static final String RING =
      """
      dtmc
      formula a = s != 3;
      formula b = s = 2 | s = 4;
      module ring
        s : [0..4];
        [] true -> 1/2 : (s'=mod(s+1, 5)) + 1/2 : (s'=mod(s+2, 5));
      endmodule
      """;

  @TempDir Path folder;

  /** The path whose moves are the bits of a number. */
  private record Walk(int moves) {
    int place(int step) {
      return (step + Integer.bitCount(moves & ((1 << step) - 1))) % 5;
    }

    boolean a(int step) {
      return place(step) != 3;
    }

    boolean b(int step) {
      return place(step) == 2 || place(step) == 4;
    }

    boolean aUntilB(int first, int last) {
      return steps(first, last).anyMatch(at -> b(at) && steps(0, at - 1).allMatch(this::a));
    }

    boolean bReleasesA(int first, int last) {
      return steps(first, last).allMatch(at -> a(at) || steps(0, at - 1).anyMatch(this::b));
    }
  }

  private static IntStream steps(int first, int last) {
    return IntStream.rangeClosed(first, last);
  }

  private Run solve(String path) throws IOException {
    String file = Files.writeString(folder.resolve("ring.prism"), RING).toString();
    return Run.of("solve", file, "--property", "P=? [ " + path + " ]", "--fraction");
  }

  private void assertChance(String path, Predicate<Walk> holds) throws IOException {
    long paths = IntStream.range(0, 1 << STEPS).mapToObj(Walk::new).filter(holds).count();
    assertThat(solve(path).answer())
        .as(path)
        .isEqualTo(Rational.of(paths).divide(Rational.of(1 << STEPS)).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"<=0|0|0", "<=3|0|3", "<3|0|2", "=2|2|2", "=4|4|4", "[0,1]|0|1", "[2,4]|2|4"})
  void aWindowMeansWhatItsDefinitionSays(String bound, int first, int last) throws IOException {
    assertChance("F" + bound + " b", walk -> steps(first, last).anyMatch(walk::b));
    assertChance("G" + bound + " a", walk -> steps(first, last).allMatch(walk::a));
    assertChance("a U" + bound + " b", walk -> walk.aUntilB(first, last));
    assertChance("b R" + bound + " a", walk -> walk.bReleasesA(first, last));
  }

  @ParameterizedTest
  @CsvSource({"<=0, 0", "<=1, 1", "<3, 2", "<=4, 4"})
  void weakUntilIsUntilOrAlways(String bound, int last) throws IOException {
    assertChance(
        "a W" + bound + " b", walk -> walk.aUntilB(0, last) || steps(0, last).allMatch(walk::a));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a W>=1 b", "a W>0 b", "a W=2 b", "a W[1,3] b", "!(a W[0,3] b)"})
  void aLowerBoundOnWeakUntilIsRefused(String path) throws IOException {
    solve(path).assertRefused("--property:1:", "a lower bound on W");
  }
}
