package dev.trueodds.source.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Solver;
import dev.trueodds.source.builtin.BuiltIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  @Test
  void sharedEquationsAreThoseThatAReplayGives(@TempDir Path folder) throws IOException {
    Problem plain = JavaFile.load(Files.writeString(folder.resolve("Paths.java"), MODEL), "paths");
    Problem sharing = plain.forManyFamilies();
    assertThat(sharing).isNotSameAs(plain);
    assertThat(sharing.fingerprint()).isEqualTo(plain.fingerprint());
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
      assertThat(text(new Solver(sharing, Budget.DEFAULT).explore(input)))
          .as("%s", input)
          .isEqualTo(text(new Solver(plain, Budget.DEFAULT).explore(input)));
    }
  }

  @Test
  void onlyTheStepsThatReadAChangedInputAreReplayed() {
    Problem problem = BuiltIns.named("orange-juice");
    Class<?> type = problem.bind(problem.signature().parse("9 0 0 0 9 0 0 0")).model().getClass();
    ModelClass model = ModelClass.of("fight", type, null).notingReads().orElseThrow();
    Explorer.Setup setup =
        new Explorer.Setup(
            List.of("answer"), Set.of(), Set.of(), "answer", "answer", false, model.code());
    SharedRows store = new SharedRows(model.reads(), 6);
    ToDoubleFunction<String> shareRestored =
        line -> {
          Explorer explorer =
              Explorer.explore(
                  setup,
                  List.of(model.bind(model.type(), problem.signature().parse(line))),
                  Budget.DEFAULT,
                  Explorer.Size.SMALL,
                  false,
                  store);
          explorer.share(explorer.explored().equations());
          return (double) explorer.restoredBranches / (explorer.branches() - 1);
        };
    assertThat(shareRestored.applyAsDouble("9 0 0 0 9 0 0 0")).isZero();
    assertThat(shareRestored.applyAsDouble("9 0 0 0 9 1 0 0")).isBetween(0.3, 0.6);
    assertThat(shareRestored.applyAsDouble("9 1 0 0 9 -1 0 0")).isZero();
    assertThat(shareRestored.applyAsDouble("9 1 0 0 9 1 0 0")).isGreaterThan(0.9);
  }
}
