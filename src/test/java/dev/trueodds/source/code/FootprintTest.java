package dev.trueodds.source.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.problem.Origin;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintTest {
  @TempDir Path folder;

  private Footprint step(String members, String reward) throws IOException {
    Path file = folder.resolve("M.java");
    Files.writeString(
        file,
        """
        import dev.trueodds.model.*; import java.util.*; import java.util.function.*;
        record M(int a, int b) implements Model<Integer> {
          %s
          public Integer start(Play play) { return b; }
          public Integer step(Integer s, Play play) { return play.end(%s); }
        }"""
            .formatted(members, reward));
    Problem problem = Sources.load(Origin.of(file.toString()));
    return new ModelCode(problem.bind(problem.signature().parse("1 2")).model().getClass()).step();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|a",
        "``|a() + new M(1, 2).b",
        "static int f(long x, M m) { return m.a; }|f(1L, this)",
        "``|List.of(1).stream().mapToInt(x -> x + a).sum()",
        "static int[][] T = {{1}}; static int at(int[] row) { return row[0]; }|a + at(T[0]) + T.length",
        "static final Map<Integer, int[]> T = new HashMap<>(Map.of(1, new int[1]));|a + T.get(1)[0]",
        "static final long[] W = {1, 2};|a + play.weighted(W) + Arrays.stream(W).sum()",
        "enum E { X, Y }|switch (E.values()[s]) { case X -> a; default -> 0; }",
        "public static void main(String[] words) { System.exit(new Random().nextInt()); }|a"
      })
  void onlyWhatTheStepReadsCounts(String members, String reward) throws IOException {
    Footprint step = step(members, reward);
    assertThat(step.doubt()).isNull();
    assertThat(step.inputs()).extracting("name").containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|hashCode()|M.hashCode",
        "``|equals(new M(1, 2))|M.equals",
        "``|List.of(this).toString().length()|M.step",
        "record Box(M game) {}|new Box(this).game().b|Box.<init>",
        "Object self() { return this; }|((M) self()).b|M.self",
        "static final M ONE = new M(1, 1);|this == ONE|M.step",
        "``|getClass().getDeclaredFields().length|Class.getDeclaredFields",
        "static int n; M { n = b; }|n|static field n",
        "static final int[][] T = {{1}}; M { int[] row = T[0]; row[0] = b; }|T[0][0]|static field T",
        "static final int[] T = {1}; M { Arrays.fill(T, b); }|T[0]|static field T",
        "static final int[] T = {1}; M { System.arraycopy(new int[] {b}, 0, T, 0, 1); }|T[0]|static field T",
        "static final List<Integer> T = new ArrayList<>(); M { T.add(b); }|T.size()|static field T",
        "static final List<int[]> T = List.of(new int[1]); M { for (int[] x : T) x[0] = b; }|T.get(0)[0]|static field T",
        "static class C { int n; void set(int v) { n = v; } } static final C T = new C(); M { T.set(b); }|T.n|static field T",
        "static int n; static final IntSupplier F = () -> n++;|F.getAsInt()|static field n",
        "static final ThreadLocal<Integer> T = new ThreadLocal<>();|T.get()|static field T",
        "``|(int) (Math.random() * 2)|Math.random",
        "``|System.nanoTime()|System.nanoTime"
      })
  void aReadThatMayHideCountsAsReadingAll(String members, String reward, String cause)
      throws IOException {
    Footprint step = step(members, reward);
    assertThat(step.doubt()).contains(cause);
    assertThat(step.inputs()).extracting("name").containsExactly("a", "b");
  }

  record Hand(long stake, List<Integer> cards) {}

  private static String difference(Hand hand, Hand other) {
    return new Footprint(Anatomy.fields(Hand.class), null, null).difference(hand, other);
  }

  @Test
  void inputsAreAlikeOnlyIfEqualAndUnableToChange() {
    Hand hand = new Hand(1000, List.of(1, 2));
    Hand changeable = new Hand(1000, new ArrayList<>(List.of(1, 2)));
    assertThat(difference(hand, new Hand(1000, List.of(1, 2)))).isNull();
    assertThat(difference(hand, new Hand(1001, List.of(1, 2)))).isEqualTo("stake");
    assertThat(difference(hand, new Hand(1000, List.of(2, 1)))).isEqualTo("cards");
    assertThat(difference(hand, changeable)).isEqualTo("cards");
    assertThat(difference(changeable, hand)).isEqualTo("cards");
  }
}
