package dev.trueodds.golden.export;

import dev.trueodds.ask.Question;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import java.util.List;

/**
 * What goes into a package of any format.
 *
 * @param asked the question of the command line, which a problem may have built in instead
 */
record Contents(
    Problem problem,
    Question asked,
    Judging judging,
    List<PackagedTest> tests,
    List<Submission> solutions) {
  Rules rules() {
    return Rules.of(problem, asked);
  }

  Tolerance tolerance() {
    return judging.tolerance();
  }

  boolean isTolerant() {
    return !judging.format().isExact();
  }

  String validator() {
    return InputValidator.source(judging.signature(), problem.requirements());
  }

  List<PackagedTest> samples() {
    return tests.stream().filter(PackagedTest::sample).toList();
  }

  /** The tests that score. Never empty: if every test is a sample, the samples serve twice. */
  List<PackagedTest> secret() {
    List<PackagedTest> others = tests.stream().filter(test -> !test.sample()).toList();
    return others.isEmpty() ? tests : others;
  }

  String title() {
    String title = problem.description().title();
    return title.isBlank() ? problem.name() : title;
  }
}
