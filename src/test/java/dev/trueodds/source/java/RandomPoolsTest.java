package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Pool;
import dev.trueodds.model.Range;
import dev.trueodds.solve.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every kind of pool, against drawing its dice and cards one by one. */
class RandomPoolsTest {
  record Loaded(List<Integer> faces) implements Experiment<Integer> {
    @Override
    public Integer run(Play play) {
      return play.pick(faces);
    }
  }

  record Drawn(@Range(min = 0, max = 1000) int seed, boolean plainly) implements Model<Integer> {
    /** Fixed numbers from the seed, since a model may not use Random. */
    private int number(int place, int bound) {
      long mixed = ((seed * 31L + place + 1) * 0x9E3779B97F4A7C15L) >>> 20;
      return (int) ((mixed * 0xD6E8FEB86659FD93L) >>> 40) % bound;
    }

    private Pool part(int at) {
      int count = number(at, 3);
      return switch (number(at + 1, 3)) {
        case 0 -> Pool.dice(count, 1 + number(at + 2, 4));
        case 1 ->
            Pool.dice(count, new Loaded(List.of(number(at + 2, 5) - 2, number(at + 3, 4), 1)));
        default -> Pool.cards(count, List.of(number(at + 2, 3), 2, number(at + 3, 2)));
      };
    }

    private static List<Integer> faces(Pool.Part part) {
      return part.die() instanceof Loaded loaded
          ? loaded.faces
          : part.sides() > 0
              ? IntStream.rangeClosed(1, part.sides()).boxed().toList()
              : IntStream.range(0, part.copies().size())
                  .boxed()
                  .flatMap(face -> Collections.nCopies(part.copies().get(face), face).stream())
                  .toList();
    }

    private static List<Integer> roll(Pool pool, Play play) {
      List<Integer> shown = new ArrayList<>();
      for (Pool.Part part : pool.parts()) {
        List<Integer> left = new ArrayList<>(faces(part));
        for (int i = 0; i < part.count(); i++) {
          shown.add(
              part.copies().isEmpty() ? play.pick(left) : left.remove(play.roll(left.size()) - 1));
        }
      }
      return shown;
    }

    @Override
    public Integer start(Play play) {
      Pool one = part(0).and(part(5));
      Pool other = part(10);
      int keep = number(15, 6);
      Pool.Fold<Integer> fold =
          (state, face, counts) -> (state * 3 + face * counts[0] - counts[1] + 1) % 101;
      if (!plainly) {
        return play.end(
            switch (seed % 4) {
              case 0 -> play.sum(one.and(other));
              case 1 -> play.highest(keep, one.and(other));
              case 2 -> play.lowest(keep, one.and(other));
              default -> play.fold(1, fold, one, other);
            });
      }
      List<Integer> first = roll(one, play);
      List<Integer> second = roll(other, play);
      if (seed % 4 < 3) {
        return play.end(
            Stream.concat(first.stream(), second.stream())
                .sorted(seed % 4 == 1 ? Comparator.reverseOrder() : Comparator.naturalOrder())
                .limit(seed % 4 == 0 ? 99 : keep)
                .mapToInt(face -> face)
                .sum());
      }
      int state = 1;
      for (int face :
          one.and(other).parts().stream()
              .filter(part -> part.count() > 0)
              .flatMap(part -> faces(part).stream())
              .distinct()
              .sorted(Comparator.reverseOrder())
              .toList()) {
        state =
            fold.next(
                state,
                face,
                new int[] {
                  Collections.frequency(first, face), Collections.frequency(second, face)
                });
      }
      return play.end(state);
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end();
    }
  }

  @Test
  void bothWaysGiveOneDistribution() {
    Solver solver = null;
    for (int seed = 0; seed < 200; seed++) {
      // A new problem gets the direct check's full allowance.
      solver =
          seed % 8 == 0
              ? new Solver(RecordProblem.of("Drawn", Drawn.class), Budget.DEFAULT)
              : solver;
      assertThat(chances(solver, seed + " false"))
          .as("seed " + seed)
          .isEqualTo(chances(solver, seed + " true"));
    }
  }

  private static List<String> chances(Solver solver, String input) {
    return solver
        .distribution(solver.problem().signature().parse(input), null, Method.TUNED)
        .outcomes()
        .stream()
        .map(each -> each.value() + ": " + each.probability().exact())
        .toList();
  }
}
