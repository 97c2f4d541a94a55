package dev.trueodds.cli;

import dev.trueodds.arith.ErrorMeasure;
import dev.trueodds.arith.Exact;
import dev.trueodds.arith.Tolerance;
import dev.trueodds.golden.Folder;
import dev.trueodds.golden.FolderWriter;
import dev.trueodds.judge.Checker;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.InputText;
import dev.trueodds.problem.UserText;
import dev.trueodds.report.CheckReport;
import dev.trueodds.solve.Solver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "An output checker that is exact at the boundary. As a testlib checker it exits 0 (accepted), 1 (wrong), 2 (malformed) or 3 (the answer or the call is at fault). As an ICPC validator it reads the output on standard input, and exits 42, 43 or 3.",
    customSynopsis = {
      "trueodds check [OPTIONS] INPUT OUTPUT ANSWER [REPORT [-appes]]",
      "       trueodds check --protocol icpc INPUT ANSWER FEEDBACK_DIR [FLAG...]"
    },
    footer = {
      "  trueodds check 001.in program.out 001.ans",
      "  trueodds check --protocol icpc 001.in 001.ans feedback/ float_tolerance 1e-6 < program.out"
    })
final class CheckCommand extends Subcommand {
  private static final int ICPC_ACCEPTED = 42;
  private static final int ICPC_REJECTED = 43;

  enum Protocol {
    TESTLIB,
    ICPC
  }

  @Parameters(hidden = true, paramLabel = "FILE")
  List<String> words = new ArrayList<>();

  @Option(names = "--protocol", paramLabel = "NAME", description = "testlib (default) or icpc.")
  Protocol protocol = Protocol.TESTLIB;

  @Option(
      names = "--problem",
      paramLabel = "PROBLEM",
      description = "Compare with the exact answer to INPUT instead of ANSWER.")
  @Nullable String name;

  @Option(
      names = {"-appes", "-APPES"},
      description = "Write testlib's REPORT as XML.")
  boolean appes;

  @Option(
      names = {"--testset", "--group"},
      paramLabel = "NAME",
      description = "Accepted for testlib's sake, and ignored.")
  List<String> labels = new ArrayList<>();

  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final ProblemOptions problems = new ProblemOptions();

  CheckCommand(Terminal terminal) {
    super(terminal);
  }

  /** In both protocols 2 would blame the contestant. */
  @Override
  int refusalCode() {
    return FAULT;
  }

  @Override
  int run() {
    if (words.size() < 3) {
      throw new RefusedException(
          "check needs three files, and got "
              + words.size()
              + ": "
              + (protocol == Protocol.ICPC ? "INPUT ANSWER FEEDBACK_DIR" : "INPUT OUTPUT ANSWER"));
    }
    return protocol == Protocol.ICPC ? icpc() : testlib();
  }

  private int testlib() {
    if (words.size() > 4) {
      throw new RefusedException(
          UserText.quote(words.get(4))
              + " is extra: the call is check INPUT OUTPUT ANSWER [REPORT [-appes]]");
    }
    Checker.Result result =
        check(
            () -> InputText.read(Path.of(words.get(1))),
            words.get(2),
            new Checker(List.of(), false, false),
            true);
    CheckReport report = new CheckReport(result);
    if (words.size() == 4) {
      FolderWriter.writeFile(Path.of(words.get(3)), appes ? report.xml() : result.message() + "\n");
    }
    terminal.err().println(report.line());
    return switch (result.outcome()) {
      case ACCEPTED -> 0;
      case WRONG -> 1;
      case MALFORMED -> 2;
      case ANSWER_AT_FAULT -> FAULT;
    };
  }

  private int icpc() {
    Path feedback = new Folder.OnDisk(Path.of(words.get(2))).path();
    Checker.Result result =
        check(
            () -> InputText.read(terminal.in(), "the output"),
            words.get(1),
            flags(words.subList(3, words.size())),
            tolerance.limit != null || tolerance.measure != null);
    FolderWriter.writeFile(
        feedback.resolve("judgemessage.txt"), new CheckReport(result).line() + "\n");
    if (result.outcome() == Checker.Outcome.ANSWER_AT_FAULT) {
      throw new RefusedException(result.message());
    }
    if (result.outcome() == Checker.Outcome.ACCEPTED) {
      return ICPC_ACCEPTED;
    }
    // The contestant may see this one, so it holds nothing of the answer.
    FolderWriter.writeFile(
        feedback.resolve("teammessage.txt"),
        result.outcome() == Checker.Outcome.WRONG
            ? "Wrong answer.\n"
            : "The output is not in the required format.\n");
    return ICPC_REJECTED;
  }

  private Checker.Result check(
      Supplier<String> output, String answerFile, Checker flagged, boolean numeric) {
    Solver solver = name == null ? null : problems.solver(name, progress);
    Tolerance usual =
        solver == null ? tolerance.or(Tolerance.DEFAULT) : tolerance.of(solver.problem());
    Checker checker =
        flagged.tolerances().isEmpty() && (numeric || solver != null)
            ? new Checker(List.of(usual), flagged.caseSensitive(), flagged.spaceSensitive())
            : flagged;
    Function<String, Checker.Result> compare;
    if (solver == null) {
      String answer = InputText.read(Path.of(answerFile));
      compare = text -> checker.check(text, answer);
    } else {
      solver.problem().requireNumeric("check");
      Exact answer =
          solver.exact(solver.problem().signature().parse(InputText.read(Path.of(words.get(0)))));
      compare = text -> checker.check(text, answer);
    }
    try {
      return compare.apply(output.get());
    } catch (RefusedException unreadable) {
      return new Checker.Result(Checker.Outcome.MALFORMED, String.valueOf(unreadable.getMessage()));
    }
  }

  private static Checker flags(List<String> flags) {
    Map<String, ErrorMeasure> measures =
        Map.of(
            "float_tolerance",
            ErrorMeasure.EITHER,
            "float_absolute_tolerance",
            ErrorMeasure.ABSOLUTE,
            "float_relative_tolerance",
            ErrorMeasure.RELATIVE);
    List<Tolerance> tolerances = new ArrayList<>();
    for (Iterator<String> words = flags.iterator(); words.hasNext(); ) {
      String flag = words.next();
      ErrorMeasure measure = measures.get(flag);
      if (measure != null) {
        if (tolerances.stream()
            .anyMatch(
                earlier ->
                    earlier.measure() == measure
                        || earlier.measure() == ErrorMeasure.EITHER
                        || measure == ErrorMeasure.EITHER)) {
          throw new RefusedException(
              flag + " repeats, or conflicts with, an earlier tolerance flag");
        }
        tolerances.add(
            new Tolerance(
                ToleranceOptions.parse(flag, words.hasNext() ? words.next() : ""), measure));
      } else if (!flag.equals("case_sensitive") && !flag.equals("space_change_sensitive")) {
        throw new RefusedException("unknown validator flag " + UserText.quote(flag));
      }
    }
    return new Checker(
        tolerances, flags.contains("case_sensitive"), flags.contains("space_change_sensitive"));
  }
}
