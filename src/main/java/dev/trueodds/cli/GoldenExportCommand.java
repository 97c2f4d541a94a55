package dev.trueodds.cli;

import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.golden.export.ContestPackage;
import dev.trueodds.golden.export.Judging;
import dev.trueodds.golden.export.PackageFormat;
import dev.trueodds.golden.export.Submission;
import dev.trueodds.inputs.Settings;
import dev.trueodds.inputs.Signature;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.WrittenReport;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Writes a package for a contest tool: tests, tolerance, input validator, statement and solutions. All or nothing.",
    footer = "  trueodds golden export hey-kakao --out heykakao --as icpc")
final class GoldenExportCommand extends Subcommand {
  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Mixin final FolderOptions folder = new FolderOptions();

  @Option(
      names = "--as",
      required = true,
      paramLabel = "LAYOUT",
      description = "icpc (version 2025-09), icpc-legacy, domjudge, oj or dmoj.")
  String layout = "";

  @Option(
      names = "--solution",
      paramLabel = "FILE",
      description = "A right program to include; may be repeated. A built-in problem has its own.")
  List<Path> solutions = new ArrayList<>();

  @Option(
      names = "--wrong-solution",
      paramLabel = "FILE",
      description = "A program to include as one that must be rejected; may be repeated.")
  List<Path> wrong = new ArrayList<>();

  @Mixin final CaseOptions cases = new CaseOptions();

  @Mixin final NumberOptions numbers = new NumberOptions();

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "For icpc and domjudge: the time limit (default: the tool's own, and 2).")
  double seconds = 2;

  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final FormatOption output = new FormatOption();

  GoldenExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    // What can be refused without solving is refused first.
    PackageFormat format = PackageFormat.named(layout);
    Solver solver = problem.solver(progress);
    Tolerance accepted = tolerance.of(solver.problem());
    OutputFormat answers = solver.problem().description().output().modulo(modulus());
    if (answers.isExact()) {
      ignores("here, since the answers are compared exactly", "--digits", tolerance);
      numbers.digits = null;
    } else {
      format.require(accepted);
    }
    if (cases.from != null) {
      ignores("with --from, which gives the cases", "--seed");
    }
    if (format != PackageFormat.DOMJUDGE && format != PackageFormat.ICPC) {
      ignores("in this layout, whose tools set their own", "--time-limit");
    }
    // A bundled solution prints decimals.
    List<Submission> submissions =
        Submission.gather(
            answers.isExact() ? Origin.of("") : problem.origin(),
            solver.problem(),
            solutions,
            wrong);
    Manifest manifest =
        numbers.manifest(
            problem.origin(), solver.problem(), cases.seed, accepted, answers.modulus());
    GoldenSet set =
        bundledChoices(solver.problem())
            .map(choices -> GoldenSet.of(solver, manifest, choices))
            .orElseGet(() -> build(solver, manifest));
    Signature signature =
        cases.from != null
            ? solver.problem().signature()
            : Settings.domain(solver.problem().signature(), problem.words()).narrowedSignature();
    ContestPackage contest =
        ContestPackage.of(
            format,
            solver.problem(),
            set,
            new Judging(
                signature,
                answers,
                accepted,
                format == PackageFormat.DOMJUDGE || given("--time-limit")
                    ? inRange("--time-limit", seconds, 0.001, 86_400.0)
                    : 0),
            submissions);
    contest.write(folder.out, folder.force, files().inputs());
    contest.notesFor(folder.out).forEach(note -> note(Flags.WORDING.of(note)));
    print(
        new WrittenReport(
            solver.problem().name(),
            folder.out,
            contest.tests(),
            contest.byReference(),
            List.of(),
            Optional.empty()),
        output.format);
    return OK;
  }

  private GoldenSet build(Solver solver, Manifest manifest) {
    List<GoldenSet.Source> sources =
        cases.sources(cases.edge(solver, problem.words()), manifest, problem.words());
    return GoldenSet.of(solver, manifest, sources, cases.earlier(sources));
  }

  /** The one that was given, or else that of the set whose inputs are exported. */
  private @Nullable BigInteger modulus() {
    BigInteger given = numbers.residues.given();
    return given != null || cases.from == null
        ? given
        : new Folder.OnDisk(cases.from)
            .manifest()
            .map(Manifest::modulus)
            .map(BigInteger::new)
            .orElse(null);
  }

  /** The inputs of the bundled set, unless the options ask for other ones. */
  private Optional<List<CaseFiles.Chosen>> bundledChoices(Problem loaded) {
    if (cases.count != null || cases.from != null || !problem.words().isEmpty()) {
      return Optional.empty();
    }
    return Folder.Bundled.golden(problem.origin())
        .flatMap(
            bundled ->
                bundled
                    .manifest()
                    .filter(
                        set -> set.seed() == cases.seed && set.origin().equals(problem.origin()))
                    .map(set -> choices(bundled, set, loaded)));
  }

  private static List<CaseFiles.Chosen> choices(Folder folder, Manifest set, Problem loaded) {
    return set.cases().stream()
        .map(
            entry ->
                new CaseFiles.Chosen(folder.file(entry.name() + ".in", loaded), entry.reason()))
        .toList();
  }
}
