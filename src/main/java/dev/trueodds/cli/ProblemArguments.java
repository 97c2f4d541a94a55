package dev.trueodds.cli;

import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Solver;
import dev.trueodds.support.Progress;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** PROBLEM and the words after it, with the options that go with them. */
final class ProblemArguments {
  @Parameters(
      index = "0",
      paramLabel = "PROBLEM",
      description =
          "A built-in name, or a model file: .java, PRISM-language, or .py under python -m trueodds.")
  String name = "";

  @Parameters(
      index = "1..*",
      paramLabel = "INPUT",
      description =
          "Settings such as hp1=4 or hp1=1..10; for one input, also a file or the numbers.")
  List<String> given = new ArrayList<>();

  @Mixin final ConstantsOption constants = new ConstantsOption();
  @Mixin final ProblemOptions options = new ProblemOptions();

  Solver solver(Progress progress) {
    return options.solver(name, progress);
  }

  Origin origin() {
    return options.over(Origin.of(name), null);
  }

  List<String> words() {
    return constants.after(given);
  }
}
