package dev.trueodds.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Reply;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Settings;
import dev.trueodds.judge.Solutions.Mistake;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.InputFile;
import dev.trueodds.source.Sources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The committed golden cases, which know nothing of these mistakes, must catch them. */
class WrongSolutionsTest {
  private static final Map<String, List<TestCase>> GOLDEN = new ConcurrentHashMap<>();

  @ParameterizedTest
  @ValueSource(strings = {Solutions.JUICE, Solutions.DICE, Solutions.KAKAO})
  void acceptsTheRightSolution(String problem) {
    assertThat(firstRejection(problem, Mistake.NONE)).isEmpty();
    assertThat(GOLDEN.get(problem)).hasSizeBetween(30, 100);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"NONE", "KAKAO_IN_FLOAT"},
      mode = EnumSource.Mode.EXCLUDE)
  void rejectsASolutionThatIsWrong(Mistake mistake) {
    Optional<Input> rejected = firstRejection(mistake.problem, mistake);
    assertThat(rejected).as("a golden case that rejects " + mistake).isPresent();

    // The right solution shows it to be wrong there, without the judge or the stored answer.
    double right = answer(mistake.problem, Mistake.NONE, rejected.get());
    double wrong = answer(mistake.problem, mistake, rejected.get());
    assertThat(Math.abs(wrong - right) / Math.max(1, right)).isGreaterThan(1e-6 + 1e-10);
  }

  /**
   * A limit of any short set. This solution is wrong on 3 of the 1,000,000 inputs, by the luck of
   * its roundings, and only running every input of the longest games is sure to show it.
   */
  @Test
  void floatInHeyKakaoTakesEveryInputOfARange() {
    Solver solver = new Solver(Sources.load(Solutions.KAKAO), Budget.DEFAULT);
    Domain longGames =
        Settings.domain(solver.problem().signature(), List.of("a=88..90", "d=2", "k=1"));
    Function<InputFile, Reply> program =
        file ->
            new Reply(
                Double.toString(
                    answer(Solutions.KAKAO, Mistake.KAKAO_IN_FLOAT, file.inputs().get(0))),
                null,
                "");
    List<TestCase> all =
        new TestCases(solver)
            .ofInputs(longGames.legal(solver.problem()::admits), Integer::toString);
    assertThat(all)
        .anyMatch(
            test ->
                !Trial.of(
                        test,
                        program.apply(test.file()),
                        Duration.ZERO,
                        1,
                        solver.problem().description().output(),
                        Tolerance.DEFAULT)
                    .accepted());
  }

  private static Optional<Input> firstRejection(String problem, Mistake mistake) {
    Solver solver = new Solver(Sources.load(problem), Budget.DEFAULT);
    List<TestCase> cases =
        GOLDEN.computeIfAbsent(
            problem,
            name ->
                new TestCases(solver)
                    .golden(
                        new Edge(solver, Domain.whole(solver.problem().signature())),
                        Optional.of(new Folder.OnDisk(Path.of("golden", name))),
                        1));
    return cases.stream()
        .filter(
            test -> {
              String printed = Double.toString(answer(problem, mistake, test.input()));
              return !Trial.of(
                      test,
                      new Reply(printed, null, ""),
                      Duration.ZERO,
                      1,
                      solver.problem().description().output(),
                      Tolerance.DEFAULT)
                  .accepted();
            })
        .map(TestCase::input)
        .findFirst();
  }

  private static double answer(String problem, Mistake mistake, Input input) {
    int[] numbers =
        Arrays.stream(input.toString().split(" ")).mapToInt(Integer::parseInt).toArray();
    return new Solutions(mistake).answer(problem, numbers);
  }
}
