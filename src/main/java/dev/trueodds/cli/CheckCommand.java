package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.mark.Checker;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.ValidatorFlags;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Limit;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.CheckReport;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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

  @Mixin final ModulusOption modulus = new ModulusOption();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final ProblemOptions problems = new ProblemOptions();

  CheckCommand(Terminal terminal) {
    super(terminal);
  }

  /** Any other code would blame the contestant. */
  @Override
  int fail(Throwable failure) {
    String message = Failures.message(failure);
    note(message);
    try {
      report(new Checker.Result(Checker.Outcome.ANSWER_AT_FAULT, message));
    } catch (RefusedException | InvalidPathException unwritable) {
      // The cause is on standard error already.
    }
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
    int code = protocol == Protocol.ICPC ? icpc() : testlib();
    // The verdict must be the first line that a judge sees.
    if (name == null) {
      ignores("without --problem", problems);
    }
    if (protocol == Protocol.ICPC || words.size() < 4) {
      ignores("without testlib's REPORT", "-appes");
    }
    if (modulus.given() != null || (protocol == Protocol.ICPC && !flags().limits().isEmpty())) {
      ignores("with --mod or a float_ flag", tolerance);
    }
    return code;
  }

  private int testlib() {
    if (words.size() > 4) {
      throw new RefusedException(
          UserText.quote(words.get(4))
              + " is extra: the call is check INPUT OUTPUT ANSWER [REPORT [-appes]]");
    }
    Checker.Result result =
        check(
            () -> withoutMark(InputText.bytes(Path.of(words.get(1)))),
            words.get(2),
            // testlib tells cases apart; a problem says for itself that it does not.
            new Checker(List.of(), name == null, false));
    report(result);
    terminal.say(new CheckReport(result).line());
    return switch (result.outcome()) {
      case ACCEPTED -> 0;
      case WRONG -> 1;
      case MALFORMED -> 2;
      case ANSWER_AT_FAULT -> FAULT;
    };
  }

  /** testlib passes over a UTF-8 byte-order mark in the output. */
  private static byte[] withoutMark(byte[] output) {
    byte[] mark = "\uFEFF".getBytes(UTF_8);
    return output.length >= mark.length
            && Arrays.equals(output, 0, mark.length, mark, 0, mark.length)
        ? Arrays.copyOfRange(output, mark.length, output.length)
        : output;
  }

  private int icpc() {
    Checker.Result result =
        check(() -> InputText.bytes(terminal.in(), "the output"), words.get(1), flags());
    if (result.outcome() == Checker.Outcome.ANSWER_AT_FAULT) {
      throw new RefusedException(result.message());
    }
    report(result);
    return result.outcome() == Checker.Outcome.ACCEPTED ? ICPC_ACCEPTED : ICPC_REJECTED;
  }

  /** Writes the files that the protocol asks for. */
  private void report(Checker.Result result) {
    CheckReport report = new CheckReport(result);
    if (protocol == Protocol.TESTLIB && words.size() == 4) {
      writeFile(Path.of(words.get(3)), appes ? report.xml() : result.message() + "\n");
    } else if (protocol == Protocol.ICPC && words.size() >= 3) {
      Path feedback = new Folder.OnDisk(Path.of(words.get(2))).path();
      writeFile(feedback.resolve("judgemessage.txt"), report.line() + "\n");
      report
          .forContestant()
          .ifPresent(text -> writeFile(feedback.resolve("teammessage.txt"), text));
    }
  }

  private Checker.Result check(Supplier<byte[]> output, String answerFile, Checker flagged) {
    Solver solver = name == null ? null : problems.solver(name, progress);
    BigInteger residues = modulus.given();
    Tolerance usual =
        solver == null ? tolerance.or(Tolerance.DEFAULT) : tolerance.of(solver.problem());
    boolean numeric = protocol == Protocol.TESTLIB || solver != null || tolerance.isGiven();
    List<Limit> limits =
        flagged.limits().isEmpty() && numeric ? List.of(Limit.of(usual)) : flagged.limits();
    Checker checker =
        new Checker(
            residues != null && solver == null ? List.of() : limits,
            flagged.caseSensitive(),
            flagged.spaceSensitive());
    Function<byte[], Checker.Result> compare;
    if (solver == null) {
      byte[] answer = InputText.bytes(Path.of(answerFile));
      Optional<Checker.Result> fault =
          protocol == Protocol.TESTLIB ? Checker.faultOf(answer) : Optional.empty();
      if (fault.isPresent()) {
        return fault.get();
      }
      compare = bytes -> checker.check(bytes, answer);
    } else {
      Threshold.refuse(solver.problem(), "check");
      Problem problem = solver.problem();
      OutputFormat format = problem.description().output().modulo(residues);
      InputFile file =
          InputFile.read(problem, problem.signature(), InputText.bytes(Path.of(words.get(0))));
      Sheet sheet = new Sheet(format, solver.forJudging(file.inputs(), format.modulus()));
      compare = bytes -> checker.check(bytes, sheet);
    }
    byte[] printed;
    try {
      printed = output.get();
    } catch (RefusedException unreadable) {
      return new Checker.Result(Checker.Outcome.MALFORMED, String.valueOf(unreadable.getMessage()));
    }
    Checker.Result found = compare.apply(printed);
    return new Checker.Result(found.outcome(), Flags.WORDING.of(found.message(), found.remedy()));
  }

  private Checker flags() {
    return ValidatorFlags.read(words.subList(3, words.size()));
  }
}
