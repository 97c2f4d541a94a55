package dev.trueodds.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.JavaFunction;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The search, on the domains and golden inputs of two built-ins, with an answer that is free. */
class StressTest {
  interface Third extends Model<Integer> {
    @Override
    default Integer start(Play play) {
      return 0;
    }

    @Override
    default Integer step(Integer state, Play play) {
      return play.end(play.chance(1, 3));
    }
  }

  record LikeJuice(
      @Range(min = 1, max = 100) int hp1,
      @Range(min = -2, max = 2) int atk1,
      @Range(min = -2, max = 2) int def1,
      @Range(min = -2, max = 2) int evd1,
      @Range(min = 1, max = 100) int hp2,
      @Range(min = -2, max = 2) int atk2,
      @Range(min = -2, max = 2) int def2,
      @Range(min = -2, max = 2) int evd2)
      implements Third {}

  record LikeKakao(
      @Range(min = 1, max = 100) int a,
      @Range(min = 1, max = 100) int d,
      @Range(min = 1, max = 100) int k)
      implements Third {}

  /** How the error falls from 1 at the corner, by the distance along each field, from 0 to 1. */
  enum Shape {
    PRODUCT,
    STEEP_PRODUCT,
    EXPONENTIAL,
    BELL,
    POWER_OF_THE_MEAN;

    double at(double[] distances) {
      double product = 1;
      double sum = 0;
      double squares = 0;
      for (double distance : distances) {
        product *= 1 - distance;
        sum += distance;
        squares += distance * distance;
      }
      return switch (this) {
        case PRODUCT -> product;
        case STEEP_PRODUCT -> Math.pow(product, 4);
        case EXPONENTIAL -> Math.exp(-5 * sum);
        case BELL -> Math.exp(-8 * squares);
        case POWER_OF_THE_MEAN -> Math.pow(1 - sum / distances.length, 30);
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void findsEveryCornerOfThreeInputs(Shape shape) {
    assertThat(missed(RecordProblem.of("three", LikeKakao.class), "hey-kakao", shape, 1)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void findsCornersOfEightInputs(Shape shape) {
    assertThat(missed(RecordProblem.of("eight", LikeJuice.class), "orange-juice", shape, 23))
        .isEmpty();
  }

  @Test
  void runsTheCountAskedForAndRepeatsItself() {
    Problem problem = RecordProblem.of("three", LikeKakao.class);
    List<List<Input>> runs = new ArrayList<>();
    for (long seed : new long[] {5, 5, 6}) {
      JudgeResult result =
          judge(problem, List.of(problem.signature().parse("7 7 7")), input -> printed(0), seed);
      assertThat(result.verdict()).isEqualTo(Verdict.ACCEPTED);
      runs.add(result.trials().stream().map(trial -> trial.test().input()).toList());
    }
    assertThat(runs.get(0))
        .hasSize(201)
        .doesNotHaveDuplicates()
        .isEqualTo(runs.get(1))
        .isNotEqualTo(runs.get(2));
  }

  /** The corners, as bit masks, at which an error of 1.5e-6 goes unnoticed. */
  private static List<Integer> missed(Problem problem, String set, Shape shape, int stride) {
    Folder.OnDisk folder = new Folder.OnDisk(Path.of("golden", set));
    List<Input> golden =
        TestFiles.in(folder).stream()
            .map(test -> folder.file(test.input(), problem).inputs().get(0))
            .toList();
    int fields = problem.signature().fields().size();
    return IntStream.iterate(0, corner -> corner < 1 << fields, corner -> corner + stride)
        .filter(
            corner ->
                judge(
                            problem,
                            golden,
                            input -> printed(1.5e-6 * shape.at(distances(input, corner))),
                            1)
                        .verdict()
                    != Verdict.WRONG_ANSWER)
        .boxed()
        .toList();
  }

  private static double[] distances(Input input, int corner) {
    double[] distances = new double[input.size()];
    for (int i = 0; i < distances.length; i++) {
      double value = input.get(i).doubleValue();
      double place = input.size() == 3 || i % 4 == 0 ? (value - 1) / 99 : (value + 2) / 4;
      distances[i] = Math.abs(place - (corner >> i & 1));
    }
    return distances;
  }

  private static double printed(double error) {
    return Double.parseDouble(String.format(Locale.ROOT, "%.12f", 1.0 / 3 + error));
  }

  private static JudgeResult judge(
      Problem problem, List<Input> inputs, ToDoubleFunction<Input> program, long seed) {
    Solver solver = new Solver(problem, Budget.DEFAULT);
    return new Judge(
            new TestCases(solver),
            new Edge(solver, Domain.whole(problem.signature())),
            Tolerance.DEFAULT,
            new JavaFunction(program, problem.description().output()),
            false)
        .judge(new TestCases(solver).ofInputs(inputs, Integer::toString), 200, seed);
  }
}
