package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Processes;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.JudgeReport;
import dev.trueodds.report.WrittenReport;
import dev.trueodds.setter.Reference;
import dev.trueodds.setter.SetWriter;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Writes NAME.in, NAME.ans, NAME.frac and manifest.json for cases that find faults. All or nothing.",
    footer = {
      "  trueodds golden write hey-kakao --out tests --count 40 --digits 9",
      "  trueodds golden write Mine.java --out tests --reference ./fast --wrong ./brute"
    })
final class GoldenWriteCommand extends Subcommand {
  private static final int LONGEST_NAMED = 100;

  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Mixin final FolderOptions folder = new FolderOptions();

  @Mixin final CaseOptions cases = new CaseOptions();
  @Mixin final SolutionOptions programs = new SolutionOptions();

  @Option(
      names = "--wrong",
      paramLabel = "PROGRAM",
      description = "A wrong or slow program, which some test must reject; may be repeated.")
  List<String> wrong = new ArrayList<>();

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
    if (programs.reference == null && wrong.isEmpty()) {
      ignores("without --reference or --wrong", "--time-limit");
      if (cases.from != null) {
        ignores("with --from, which gives the cases", "--seed");
      }
    }
    if (solver.problem().description().output().fraction()) {
      ignores("here, since the answers are fractions", "--digits");
    }
    try (Processes solution = programs.solution(solver.problem(), progress)) {
      return write(solver, solution);
    } catch (SetWriter.Rejected e) {
      note(
          "the reference solution fails on an input that the model solves, so nothing was written");
      print(
          new JudgeReport(
              e.result, SolutionOptions.command(requireNonNull(programs.reference)), Flags.WORDING),
          output.format);
      return FAILED;
    } catch (Reference.Failed e) {
      throw new RefusedException(e.getMessage() + "; nothing was written" + saved(e.file), e);
    }
  }

  /** A long input cannot be typed from a message. */
  private static String saved(InputFile file) {
    try {
      return file.bytes().length < LONGEST_NAMED
          ? ""
          : ", and the input is in "
              + Files.write(Files.createTempFile("trueodds-", ".in"), file.bytes());
    } catch (IOException e) {
      return "";
    }
  }

  private int write(Solver solver, @Nullable Processes solution) {
    Problem asked = solver.problem();
    Manifest manifest =
        numbers.manifest(
            problem.origin(), asked, cases.seed, tolerance.of(asked), numbers.modulus(asked));
    for (String name :
        Stream.concat(Stream.ofNullable(programs.reference), wrong.stream()).toList()) {
      try (Processes program = programs.limited(name, asked, progress)) {
        program.requireStarts();
      }
    }
    Edge edge = cases.edge(solver, problem.words());
    SetWriter writer = new SetWriter(edge, manifest, tolerance.of(asked));
    List<GoldenSet.Source> sources = List.of();
    if (solution != null && cases.from != null) {
      writer.take(GoldenSet.supplied(asked, new Folder.OnDisk(cases.from)), solution);
    } else if (solution == null || !edge.solvesNothing()) {
      sources = cases.sources(edge, manifest, problem.words());
      writer.take(sources);
    }
    if (solution != null && cases.from == null) {
      writer.extend(solution);
    }
    List<SetWriter.Catch> catches = new ArrayList<>();
    for (String name : wrong) {
      try (Processes program = programs.limited(name, asked, progress)) {
        catches.add(writer.reject(name, program));
      }
    }
    if (writer.slowest().filter(time -> time.compareTo(programs.limit()) > 0).isPresent()) {
      note("warning: the reference solution itself is slower than --time-limit");
    }
    GoldenSet set = writer.build(cases.earlier(sources));
    long gone = set.write(folder.out, folder.force, files().inputs());
    if (gone > 0) {
      note(
          "the new set replaces the folder's old one, so "
              + UserText.count(gone, "case")
              + " went");
    }
    print(
        new WrittenReport(
            asked.name(),
            folder.out,
            set.manifest().cases().size(),
            set.manifest().cases().stream().filter(Manifest.Entry::byReference).count(),
            catches,
            writer.slowest()),
        output.format);
    return catches.stream().allMatch(each -> each.test() != null) ? OK : FAILED;
  }
}
