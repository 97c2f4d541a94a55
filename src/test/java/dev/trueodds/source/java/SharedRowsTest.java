package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.source.java.compile.JavaFile;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.replay.SharedRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedRowsTest {
  /** Which inputs a step reads depends on its state, on its draws, and on other inputs. */
  private static final String MODEL =
      """
   import dev.trueodds.model.*;
   import java.util.function.IntSupplier;

   record Paths(@Range(min = 1, max = 3) int a, @Range(min = 0, max = 2) int b, @Range(min = 0, max = 2) int c,
       @Range(min = 0, max = 1) int d, @Range(min = 4, max = 6) int from) implements Model<Paths.At> {
     record At(int left, int turn) {}

     record Hop(int most) implements Experiment<Integer> {
       public Integer run(Play play) { return play.roll(most); }
     }

     static final class Helper {
       static int peek(Paths paths) { return paths.c; }
     }

     public At start(Play play) { return new At(from, play.roll(7) - 1); }

     public At step(At at, Play play) {
       if (at.left <= 0) {
         return play.end();
       }
       IntSupplier later = this::d;
       int turn = (at.turn + 1) % 7;
       switch (at.turn) {
         case 0 -> { return new At(at.left - play.draw(new Hop(a)), turn); }
         case 1 -> play.reward(play.roll(3) == 3 ? b() : 1);
         case 2 -> play.reward(b == 1 ? Helper.peek(this) : 2);
         case 3 -> { return new At(at.left - later.getAsInt(), turn); }
         case 4 -> { return new At(at.left - play.maximize(0, a), turn); }
         case 5 -> play.reward(play.roll(2) == 1 ? play.minimize(1, 1 + d) : 0);
         default -> { return new At(at.left - 1, d == 1 && at.left == 2 ? Integer.MAX_VALUE - 1 : 0); }
       }
       return new At(at.left, turn);
     }
   }
   """;

  private static List<Object> text(Explored explored) {
    Equations equations = explored.equations();
    Coefficients pool = equations.coefficients();
    List<Object> text = new ArrayList<>(List.of(explored.starts()[0], explored.states()));
    for (int node = 0; node < equations.size(); node++) {
      text.addAll(
          List.of(
              explored.names().path(node),
              equations.isDecision(node),
              equations.player(node),
              pool.get(equations.constant(node)),
              pool.get(equations.exit(node))));
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        text.addAll(List.of(equations.target(edge), pool.get(equations.weight(edge))));
      }
    }
    return text;
  }

  /** The steps read 15 different sets of inputs, which is more than a store keeps. */
  private static final String MANY_KINDS =
      """
      import dev.trueodds.model.*;

      record Paths(@Range(min = 1, max = 3) int a, @Range(min = 0, max = 2) int b, @Range(min = 0, max = 2) int c,
          @Range(min = 0, max = 1) int d, @Range(min = 4, max = 6) int from) implements Model<Integer> {
        public Integer start(Play play) { return 10 + from; }

        public Integer step(Integer at, Play play) {
          play.reward(((at & 1) == 0 ? 0 : a) + ((at & 2) == 0 ? 0 : 4 * b)
              + ((at & 4) == 0 ? 0 : 16 * c) + ((at & 8) == 0 ? 0 : 64 * d));
          return at <= 1 ? play.end() : at - play.roll(2);
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {MODEL, MANY_KINDS})
  void sharedEquationsAreThoseThatAReplayGives(String source, @TempDir Path folder)
      throws IOException {
    Problem plain = JavaFile.load(Files.writeString(folder.resolve("Paths.java"), source), "paths");
    Random random = new Random(5);
    for (int trial = 0; trial < 400; trial++) {
      Input input =
          plain
              .signature()
              .parse(
                  (1 + random.nextInt(3))
                      + " "
                      + random.nextInt(3)
                      + " "
                      + random.nextInt(3)
                      + " "
                      + random.nextInt(2)
                      + " "
                      + (4 + random.nextInt(3)));
      assertThat(text(new Solver(plain, Budget.DEFAULT.with(Budget.Want.REUSE)).explore(input)))
          .as("%s", input)
          .isEqualTo(text(new Solver(plain, Budget.DEFAULT).explore(input)));
    }
  }

  private final Problem fight = BuiltIns.named("orange-juice");
  private final ModelClass model = ModelClass.of("fight", original(), null);

  private static Class<?> original() {
    try {
      return Class.forName("dev.trueodds.source.builtin.OrangeJuice");
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** Explores one fight, and returns the part of its branches that came from the store. */
  private double restored(SharedRows store, String line) {
    Explorer explorer =
        Explorer.explore(
            new Explorer.Setup(
                List.of("answer"), Set.of(), Set.of(), "answer", "answer", false, false),
            model.code().run(copy -> copy),
            List.of(model.bind(fight.signature().parse(line))),
            Budget.DEFAULT,
            Explorer.Size.SMALL,
            false,
            store);
    explorer.share(explorer.explored(List.of()).equations());
    return (double) explorer.restoredBranches / (explorer.branches() - 1);
  }

  @Test
  void onlyTheStepsThatReadAChangedInputAreReplayed() {
    SharedRows store = new SharedRows();
    assertThat(restored(store, "9 0 0 0 9 0 0 0")).isZero();
    assertThat(restored(store, "9 0 0 0 9 1 0 0")).isBetween(0.3, 0.6);
    assertThat(restored(store, "9 1 0 0 9 -1 0 0")).isZero();
    assertThat(restored(store, "9 1 0 0 9 1 0 0")).isGreaterThan(0.9);
  }

  @Test
  void aShelfThatGrowsKeepsWhatItHeld() {
    SharedRows store = new SharedRows();
    restored(store, "5 0 0 0 5 0 0 0");
    assertThat(restored(store, "9 0 0 0 9 0 0 0")).isBetween(0.1, 0.5);
    assertThat(restored(store, "9 0 0 0 9 0 0 0")).isGreaterThan(0.9);
  }

  @Test
  void aFullStoreForgetsWhatWasUsedLongestAgo() {
    SharedRows store = new SharedRows(60_000);
    restored(store, "9 0 0 0 9 0 0 0");
    for (int attack = -2; attack <= 2; attack++) {
      for (int defence = -2; defence <= 2; defence++) {
        restored(store, "9 " + attack + " " + defence + " 1 9 " + attack + " " + defence + " 2");
        assertThat(restored(store, "9 0 0 0 9 0 0 0")).isGreaterThan(0.9);
      }
    }
    assertThat(restored(store, "9 2 2 1 9 2 2 2")).isGreaterThan(0.9);
    assertThat(restored(store, "9 -2 -2 1 9 -2 -2 2")).isZero();
  }

  @Test
  void aSystemThatCannotFitIsNotStored() {
    SharedRows store = new SharedRows(10_000);
    restored(store, "9 0 0 0 9 0 0 0");
    assertThat(store.atlas().size()).isZero();
  }

  @Test
  void sharingIsGivenUpOnlyWhereItSavesLittle() {
    SharedRows paying = new SharedRows();
    SharedRows idle = new SharedRows(0);
    for (int use = 0; use <= 200; use++) {
      assertThat(idle.isFutile()).isFalse();
      restored(paying, "3 0 0 0 3 0 0 0");
      restored(idle, "3 0 0 0 3 0 0 0");
    }
    assertThat(List.of(paying, paying.emptied())).noneMatch(SharedRows::isFutile);
    assertThat(List.of(idle, idle.emptied())).allMatch(SharedRows::isFutile);
  }
}
