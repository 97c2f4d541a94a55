package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Distribution;
import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Processes;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Settings;
import dev.trueodds.judge.Judge;
import dev.trueodds.judge.JudgeResult;
import dev.trueodds.judge.Rival;
import dev.trueodds.judge.SampleFit;
import dev.trueodds.judge.TestCase;
import dev.trueodds.judge.TestCases;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.JUnitReport;
import dev.trueodds.report.JudgeReport;
import dev.trueodds.report.SamplesReport;
import dev.trueodds.solve.Method;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
    customSynopsis = {
      "trueodds judge PROBLEM [SETTING...] [OPTIONS] -- COMMAND...",
      "       trueodds judge PROBLEM [SETTING...] [OPTIONS] --against OTHER",
      "       trueodds judge PROBLEM SETTING... [OPTIONS] --samples FILE"
    },
    footer = {
      "  trueodds judge hey-kakao --stress 200 -- python3 solution.py",
      "  trueodds judge Rules.java --against Game.java --distribution"
    })
final class JudgeCommand extends ProgramCommand {

  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Option(
      names = "--against",
      paramLabel = "PROBLEM",
      description = "Compare with another problem's exact answers, by relative error.")
  @Nullable String against;

  @Option(
      names = "--distribution",
      description = "With --against: compare the chance of every outcome.")
  boolean distribution;

  @Option(
      names = "--samples",
      paramLabel = "FILE",
      description = "Test a simulator's outcomes, one on each line; - is standard input.")
  @Nullable String samples;

  @Option(
      names = "--alpha",
      paramLabel = "A",
      description = "With --samples: the greatest chance of a false alarm (default: 1e-6).")
  String alpha = "1e-6";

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
    atMostOne(
        "--against, --samples and a program", against != null, samples != null, !command.isEmpty());
    if (against == null) {
      ignores("without --against", "--distribution");
    }
    if (samples != null) {
      return samples(samples);
    }
    ignores("without --samples", "--alpha");
    if (command.isEmpty() && against == null) {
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
    JudgeReport report =
        new JudgeReport(
            against != null ? against(solver, domain, against) : program(solver, domain),
            command,
            Flags.WORDING);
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

  private JudgeResult program(Solver solver, Domain domain) {
    TestCases source = new TestCases(solver, residues.format(solver.problem()));
    if (source.format().isExact()) {
      ignores("here, since the answers are compared exactly", tolerance);
    }
    boolean streams = stream && solver.problem().signature().cases() == null;
    if (!streams) {
      ignores("on a problem whose files hold several cases already", "--stream");
    }
    try (Processes program = requireNonNull(program(solver.problem(), streams))) {
      Edge edge = new Edge(solver, domain);
      return new Judge(source, edge, tolerance.of(solver.problem()), program, keepGoing)
          .judge(cases(source, edge), stress, seed);
    }
  }

  private JudgeResult against(Solver given, Domain domain, String name) {
    ignores("with --against, which compares exact answers", "--stream", "--time-limit", residues);
    atMostOne(
        "--distribution and another question",
        distribution,
        !Question.of(given.problem()).isMean());
    Budget budget = distribution ? given.budget().with(Budget.Want.OUTCOMES) : given.budget();
    Solver rules = new Solver(given.problem(), budget);
    Solver other = new Solver(problem.options.load(name), budget);
    Threshold.refuse(other.problem(), "judge");
    Tolerance limit =
        tolerance.or(
            new Tolerance(
                rules.problem().description().tolerance().limit(), ErrorMeasure.RELATIVE));
    Rival rival = new Rival(rules, other, distribution, limit);
    TestCases source = new TestCases(rules, OutputFormat.PLAIN);
    Edge edge = new Edge(rules, domain, other);
    List<TestCase> cases =
        cases(source, edge).stream().filter(test -> !test.byReference()).toList();
    return new Judge(source, edge, limit, rival, keepGoing).judge(cases, stress, seed);
  }

  private int samples(String file) {
    ignores(
        "with --samples",
        "--tests",
        "--stress",
        "--seed",
        "--all",
        "--stream",
        "--keep-going",
        "--html",
        "--junit",
        "--save",
        "--time-limit",
        residues,
        tolerance);
    Rational risk = number("--alpha", alpha);
    if (risk.signum() <= 0 || risk.compareTo(Rational.ONE) >= 0) {
      throw new RefusedException(
          "--alpha " + UserText.quote(alpha) + " is out of range: it must be above 0 and below 1");
    }
    Solver solver = problem.solver(progress);
    atMostOne("--samples and another question", true, !Question.of(solver.problem()).isMean());
    if (problem.words().isEmpty()) {
      Settings.complete(solver.problem().signature(), List.of());
    }
    Input input = new InputSource(solver.problem().signature(), problem.words(), terminal).single();
    try (InputStream lines = file.equals("-") ? terminal.in() : InputText.open(Path.of(file))) {
      SampleFit fit =
          SampleFit.of(
              solver.listing(
                  input,
                  new Distribution.Wanted(null, null, Decimals.DEFAULT_PLACES, true),
                  Method.TUNED),
              solver.problem().description().quantity(),
              lines,
              risk,
              progress);
      print(new SamplesReport(solver.problem(), input, fit), output.format);
      return fit.fits() ? OK : FAILED;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
