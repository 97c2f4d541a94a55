package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolsTest {
  private static final String EXPLODING =
      "record Boom(int more) implements Experiment<Integer> { public Integer run(Play p) { int d = p.roll(10); return d == 10 && more > 0 ? d + p.draw(new Boom(more - 1)) : d; } }";

  @TempDir Path folder;

  private Run solve(String result, String body, String members, String... options)
      throws IOException {
    return Run.of(
        Stream.concat(
                Stream.of("solve", Simulated.file(folder, "S", "", result, body, members)),
                Stream.of(options))
            .toArray(String[]::new));
  }

  /** The answers are Icepool's. */
  @Test
  void largePoolsGiveTheKnownAnswers() throws IOException {
    assertThat(solve("Integer", "return p.highest(3, Pool.dice(4, 6));", "", "--fraction").answer())
        .isEqualTo("15869/1296");
    assertThat(
            solve("Integer", "return p.highest(5, Pool.dice(10, new Boom(9)));", EXPLODING)
                .answer())
        .isEqualTo("44.891096865797");
    assertThat(solve("Integer", "return p.highest(50, Pool.dice(100, 20));", "").answer())
        .isEqualTo("772.108085808581");
    assertThat(Run.of("solve", "scripts/baselines/Paired.java", "12", "--fraction").answer())
        .isEqualTo("654852204526270997/197432555763400704");
    String five =
        "Pool all = Pool.dice(2, 4); for (int sides = 6; sides <= 12; sides += 2) all = all.and(Pool.dice(2, sides));";
    String fold =
        "Kept end = p.fold(new Kept(0, 0), (k, face, c) -> { int n = Math.min(2 - k.green - k.red, Math.abs(c[0] - c[1])); return c[0] > c[1] ? new Kept(k.green + n, k.red) : new Kept(k.green, k.red + n); }, all, all);";
    assertThat(
            solve(
                    "Boolean",
                    five + fold + "return end.green > 0 && end.red == 0;",
                    "record Kept(int green, int red) {}",
                    "--fraction")
                .answer())
        .isEqualTo("16925478020482639/70448201072640000");
  }

  /** The higher of two coins is 2 with chance 3/4; a second try at it makes that 15/16. */
  @Test
  void aPoolIsADrawLikeAnyOther() throws IOException {
    assertThat(
            solve(
                    "Integer",
                    "Pool two = Pool.dice(2, 2); int n = 1; while (p.highest(1, two) == 2) n++; return n;",
                    "",
                    "--fraction")
                .out())
        .isEqualTo("4\n");
    assertThat(
            solve(
                    "Integer",
                    "int d = p.highest(1, TWO); return p.maximize(0, 1) == 0 ? d : p.highest(1, TWO);",
                    "static final Pool TWO = Pool.dice(2, 2);",
                    "--fraction")
                .answer())
        .isEqualTo("31/16");
    assertThat(
            solve(
                    "Integer",
                    "int t = 0; for (sides = 1; sides < 3; sides++) t += p.fold(0, (s, face, c) -> s + sides * c[0], Pool.dice(1, 2)); return t;",
                    "static int sides;",
                    "--fraction")
                .answer())
        .isEqualTo("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "return p.fold(0, (s, face, c) -> s + p.roll(2), Pool.dice(2, 3)); # a fold draws",
        "return p.fold(new int[1], (s, face, c) -> { s[0] += c[0]; return s; }, Pool.dice(2, 3))[0]; # changed in place",
        "int[] calls = {0}; return p.fold(0, (s, face, c) -> calls[0]++, Pool.dice(2, 3)); # two results",
        "return p.fold(new Object(), (s, face, c) -> s, Pool.dice(2, 3)).hashCode(); # value equality",
        "try { return p.fold(0, (s, face, c) -> 1 / c[0], Pool.dice(2, 3)); } catch (Throwable t) { return 0; } # a fold threw",
        "return p.sum(Pool.cards(5, List.of(2, 2))); # deck of 4",
        "return p.sum(Pool.dice(5000, 2)); # at most 1000",
        "return p.highest(-1, Pool.dice(2, 2)); # cannot keep"
      })
  void mistakesAreRefused(String body, String words) throws IOException {
    solve("Integer", body, "").assertRefused(words);
  }
}
