package dev.trueodds.setter;

import dev.trueodds.ask.Answer;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Printed;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.golden.GoldenCheck;
import dev.trueodds.judge.TestCase;
import dev.trueodds.judge.Trial;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a program to every answer of a folder that has been checked. */
public final class SolutionCheck {
  private SolutionCheck() {}

  /** The same check, with a fault for each case that the program fails. One at a time. */
  public static GoldenCheck of(
      GoldenCheck check,
      Problem problem,
      Folder folder,
      OutputFormat format,
      Tolerance tolerance,
      Candidate program) {
    List<Recomputed> cases = new ArrayList<>();
    for (Recomputed each : check.cases()) {
      Optional<String> fault =
          test(each, problem, folder, format)
              .map(test -> Trial.run(program, test, format, tolerance))
              .filter(trial -> !trial.accepted())
              .map(
                  trial ->
                      "%s: the program gets %s against the %s answer: %s"
                          .formatted(
                              each.name(),
                              trial.verdict().label(),
                              each.byReference() ? "reference solution's" : "exact",
                              trial.mark().detail()));
      cases.add(
          new Recomputed(
              each.name(),
              each.answers(),
              each.stored(),
              Stream.concat(each.faults().stream(), fault.stream()).toList(),
              each.byReference()));
    }
    return new GoldenCheck(check.problem(), cases);
  }

  /** Nothing for a case that has a fault already. The stored residues of the others are right. */
  private static Optional<TestCase> test(
      Recomputed each, Problem problem, Folder folder, OutputFormat format) {
    if (!each.ok()) {
      return Optional.empty();
    }
    InputFile file =
        each.byReference()
            ? folder.file(each.name() + ".in", problem)
            : InputFile.of(
                problem.signature(), each.answers().stream().map(Answer::input).toList());
    boolean stored =
        each.byReference() || (format.modulus() != null && folder.manifest().isPresent());
    return Optional.of(
        new TestCase(
            each.name(),
            file,
            stored
                ? Printed.read(problem, format, Decimals.MAX_PLACES, file, each.stored()).answers()
                : each.answers()));
  }
}
