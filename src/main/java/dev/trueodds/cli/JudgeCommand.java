package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Processes;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Settings;
import dev.trueodds.judge.Judge;
import dev.trueodds.judge.TestCase;
import dev.trueodds.judge.TestCases;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.JUnitReport;
import dev.trueodds.report.JudgeReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Runs a program on the golden cases, compares with the exact answers, and shrinks a failure. The program goes after --, and runs without a shell.",
    customSynopsis = "trueodds judge PROBLEM [SETTING...] [OPTIONS] -- COMMAND...",
    footer = "  trueodds judge hey-kakao --stress 200 -- python3 solution.py")
final class JudgeCommand extends ProgramCommand {

  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Option(
      names = "--tests",
      paramLabel = "DIR",
      description = "Run this folder's tests instead of the golden cases.")
  @Nullable Path tests;

  @Option(
      names = "--stress",
      paramLabel = "N",
      description = "Then try N more inputs, climbing toward the greatest error.")
  int stress;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The seed of generated inputs (default: 1).")
  long seed = 1;

  @Option(names = "--all", description = "Run every input in the ranges, up to 100,000.")
  boolean all;

  @Option(names = "--stream", description = "Give one run many inputs, one after another.")
  boolean stream;

  @Option(names = "--keep-going", description = "Run every case after a failure too.")
  boolean keepGoing;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page of the errors.")
  @Nullable Path html;

  @Option(names = "--junit", paramLabel = "FILE", description = "Write JUnit XML.")
  @Nullable Path junit;

  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Save the counterexample's input, answer and output.")
  @Nullable Path save;

  @Mixin final ModulusOption residues = new ModulusOption();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final FormatOption output = new FormatOption();

  JudgeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    if (command.isEmpty()) {
      throw new RefusedException(
          "no program to judge: put it after --, as in judge " + problem.name + " -- ./solution");
    }
    atMostOne("--all and --tests", all, tests != null);
    inRange("--stress", stress, 0, Judge.MAX_CASES);
    Solver solver = problem.solver(progress);
    Threshold.refuse(solver.problem(), "judge");
    if (stress == 0
        && (all
            || tests != null
            || (problem.words().isEmpty()
                && Folder.Bundled.golden(problem.origin()).isPresent()))) {
      ignores("without --stress, since these cases are fixed", "--seed");
    }
    Domain domain = Settings.domain(solver.problem().signature(), problem.words());
    TestCases source = new TestCases(solver, residues.format(solver.problem()));
    if (source.format().isExact()) {
      ignores("here, since the answers are compared exactly", tolerance);
    }
    boolean streams = stream && solver.problem().signature().cases() == null;
    if (!streams) {
      ignores("on a problem whose files hold several cases already", "--stream");
    }
    JudgeReport report;
    try (Processes program = requireNonNull(program(solver.problem(), streams))) {
      Edge edge = new Edge(solver, domain);
      Judge judge = new Judge(source, edge, tolerance.of(solver.problem()), program, keepGoing);
      report =
          new JudgeReport(judge.judge(cases(source, edge), stress, seed), command, Flags.WORDING);
    }
    print(report, output.format);
    if (html != null) {
      writeFile(html, report.html());
    }
    if (junit != null) {
      writeFile(junit, new JUnitReport(report).xml());
    }
    if (save != null) {
      save(save, report.savedFiles());
    }
    return report.result().verdict() == Verdict.ACCEPTED ? OK : FAILED;
  }

  private List<TestCase> cases(TestCases source, Edge edge) {
    Domain domain = edge.whole().domain();
    if (tests != null) {
      return source.inFolder(new Folder.OnDisk(tests)).stream()
          .filter(test -> test.file().inputs().stream().allMatch(domain::contains))
          .toList();
    }
    if (!all) {
      return source.golden(
          edge,
          problem.words().isEmpty() ? Folder.Bundled.golden(problem.origin()) : Optional.empty(),
          seed);
    }
    domain.requireAtMost(Judge.MAX_CASES, "judge --all");
    return source.ofInputs(
        domain.legal(source.solver().problem()::admits), i -> "input-" + (i + 1));
  }

  /** Takes a name that is free, so an earlier counterexample is kept. */
  private void save(Path folder, Map<String, String> files) {
    String name =
        Stream.iterate(1, n -> n + 1)
            .map(n -> n == 1 ? "counterexample" : "counterexample-" + n)
            .filter(
                stem ->
                    files.keySet().stream()
                        .noneMatch(ending -> Files.exists(folder.resolve(stem + ending))))
            .findFirst()
            .orElseThrow();
    files.forEach((ending, text) -> writeFile(folder.resolve(name + ending), text));
  }
}
