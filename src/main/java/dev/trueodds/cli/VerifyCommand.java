package dev.trueodds.cli;

import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.golden.GoldenCheck;
import dev.trueodds.inputs.Settings;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.VerifyReport;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Solves every published sample with both exact solvers, recomputes the golden cases, and checks the fast path against the tolerance on each. A model without samples gets ten generated inputs, within any settings.",
    footer = "  trueodds verify hey-kakao --tolerance 1e-12")
final class VerifyCommand extends Subcommand {
  @Parameters(
      paramLabel = "PROBLEM",
      description = "Built-in names or model files (default: all the built-ins), and settings.")
  List<String> words = new ArrayList<>();

  @Mixin final ModulusOption residues = new ModulusOption();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final ConstantsOption constants = new ConstantsOption();
  @Mixin final ProblemOptions problems = new ProblemOptions();
  @Mixin final FormatOption output = new FormatOption();

  VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    List<String> names = words.stream().filter(word -> !Settings.isSetting(word)).toList();
    List<String> settings = constants.after(words.stream().filter(Settings::isSetting).toList());
    List<Verification> verifications = new ArrayList<>();
    for (String name : names.isEmpty() ? BuiltIns.NAMES : names) {
      Problem model = problems.load(name);
      List<Problem> quantities =
          problems.quantity != null || problems.property != null || problems.properties != null
              ? List.of(model)
              : model.description().quantities().stream().map(model::withQuantity).toList();
      for (Problem problem : quantities.isEmpty() ? List.of(model) : quantities) {
        Solver solver = problems.solver(problem, progress);
        boolean generate = problem.description().samples().isEmpty() || !settings.isEmpty();
        verifications.add(
            generate
                ? Verification.generated(
                    solver,
                    tolerance.of(problem),
                    residues.given(),
                    Settings.domain(problem.signature(), settings))
                : Verification.of(
                    solver,
                    tolerance.of(problem),
                    residues.given(),
                    Folder.Bundled.golden(problems.over(Origin.of(name), null))
                        .map(
                            set ->
                                GoldenCheck.ofSet(solver, set, set.manifest().orElseThrow())
                                    .cases())
                        .orElse(List.of())));
      }
    }
    VerifyReport report = new VerifyReport(verifications);
    print(report, output.format);
    return report.ok() ? OK : FAILED;
  }
}
