package dev.trueodds.cli;

import dev.trueodds.audit.Verification;
import dev.trueodds.golden.Folder;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Origin;
import dev.trueodds.problem.Problem;
import dev.trueodds.problems.BuiltIns;
import dev.trueodds.report.VerifyReport;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Solves every published sample with both exact solvers, recomputes the golden cases, and checks the fast path against the tolerance on each.",
    footer = "  trueodds verify hey-kakao --tolerance 1e-12")
final class VerifyCommand extends Subcommand {
  @Parameters(
      paramLabel = "PROBLEM",
      description = "Built-in names or model files (default: all the built-ins).")
  List<String> names = new ArrayList<>();

  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final ProblemOptions problems = new ProblemOptions();
  @Mixin final FormatOption output = new FormatOption();

  VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    List<Verification> verifications = new ArrayList<>();
    for (String name : names.isEmpty() ? BuiltIns.NAMES : names) {
      Problem model = problems.load(name);
      int before = verifications.size();
      for (String quantity :
          problems.quantity != null
              ? List.of(problems.quantity)
              : model.description().quantities()) {
        Problem problem = model.withQuantity(quantity);
        if (!problem.description().samples().isEmpty()) {
          verifications.add(
              Verification.of(
                  problems.solver(problem, progress),
                  tolerance.of(problem),
                  Folder.Bundled.golden(Origin.of(name))));
        }
      }
      if (verifications.size() == before) {
        throw new RefusedException(
            model.name()
                + " has no samples to verify; add a @Sample to it, or use audit or certify");
      }
    }
    VerifyReport report = new VerifyReport(verifications);
    print(report, output.format);
    return report.ok() ? OK : FAILED;
  }
}
