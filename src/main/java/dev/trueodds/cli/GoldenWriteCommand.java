package dev.trueodds.cli;

import dev.trueodds.golden.GoldenSet;
import dev.trueodds.golden.Manifest;
import dev.trueodds.report.WrittenReport;
import dev.trueodds.solve.Solver;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Writes NAME.in, NAME.ans, NAME.frac and manifest.json for cases that find faults. All or nothing.",
    footer = "  trueodds golden write hey-kakao --out tests --count 40 --digits 9")
final class GoldenWriteCommand extends Subcommand {
  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write.")
  Path out = Path.of("");

  @Option(names = "--force", description = "Replace files that trueodds did not write.")
  boolean force;

  @Mixin final CaseOptions cases = new CaseOptions();
  @Mixin final NumberOptions numbers = new NumberOptions();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final FormatOption output = new FormatOption();

  GoldenWriteCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    Solver solver = problem.solver(progress);
    GoldenSet set =
        cases.build(
            solver,
            Manifest.of(
                problem.origin(),
                cases.seed,
                tolerance.of(solver.problem()),
                numbers.places(),
                numbers.modulus()),
            problem.words(),
            this);
    set.write(out, force);
    print(
        new WrittenReport(solver.problem().name(), out, set.manifest().cases().size()),
        output.format);
    return OK;
  }
}
