package dev.trueodds.cli;

import dev.trueodds.ask.Solver;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.report.WrittenReport;
import dev.trueodds.support.UserText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description =
        "Writes NAME.in, NAME.ans, NAME.frac and manifest.json for cases that find faults. All or nothing.",
    footer = "  trueodds golden write hey-kakao --out tests --count 40 --digits 9")
final class GoldenWriteCommand extends Subcommand {
  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Mixin final FolderOptions folder = new FolderOptions();

  @Mixin final CaseOptions cases = new CaseOptions();
  @Mixin final NumberOptions numbers = new NumberOptions();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final FormatOption output = new FormatOption();

  GoldenWriteCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    if (numbers.residues.given() != null) {
      ignores("with --mod, since residues are exact", "--digits", tolerance);
    }
    Solver solver = problem.solver(progress);
    GoldenSet set =
        cases.build(
            solver,
            numbers.manifest(
                problem.origin(),
                solver.problem(),
                cases.seed,
                tolerance.of(solver.problem()),
                numbers.modulus(solver.problem())),
            problem.words(),
            this);

    long gone = set.write(folder.out, folder.force, files().inputs());
    if (gone > 0) {
      note(
          "the new set replaces the folder's old one, so "
              + UserText.count(gone, "case")
              + " went");
    }
    print(
        new WrittenReport(solver.problem().name(), folder.out, set.manifest().cases().size()),
        output.format);
    return OK;
  }
}
