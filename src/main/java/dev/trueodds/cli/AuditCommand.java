package dev.trueodds.cli;

import dev.trueodds.ask.Solver;
import dev.trueodds.audit.Audit;
import dev.trueodds.candidate.Processes;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.report.AuditReport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Shows how far a program after --, or the fast path, drifts on one input, and where such an error comes from.",
    footer = "  trueodds audit orange-juice 45 0 2 -1 73 -2 0 2 --bits 24 --html audit.html")
final class AuditCommand extends ProgramCommand {
  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Option(
      names = "--bits",
      paramLabel = "N",
      description = "The precision to simulate: 24 is float, 53 (default) is double.")
  int bits = 53;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with pictures.")
  @Nullable Path html;

  @Option(names = "--beyond-limits", description = "Lift the problem's limits on its inputs.")
  boolean beyondLimits;

  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final FormatOption output = new FormatOption();

  AuditCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    inRange("--bits", bits, 2, Audit.MAX_BITS);
    Solver solver = problem.solver(progress);
    Signature signature = solver.problem().signature();
    Input input =
        new InputSource(beyondLimits ? signature.unlimited() : signature, problem.words(), terminal)
            .single();
    AuditReport report;
    try (Processes program = program(solver.problem(), false)) {
      report =
          new AuditReport(
              Audit.of(solver, input, tolerance.of(solver.problem()), bits, program),
              Flags.WORDING);
    }
    print(report, output.format);
    if (html != null) {
      writeFile(html, report.html());
    }
    return report.audit().ok() ? OK : FAILED;
  }
}
