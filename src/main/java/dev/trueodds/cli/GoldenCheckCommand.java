package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Processes;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenCheck;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.GoldenCheckReport;
import dev.trueodds.setter.SolutionCheck;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.support.UserText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Recomputes every file of a golden set, or checks anyone's tests: to the digits that they print, or with --tolerance within that.",
    footer = {
      "  trueodds golden check tests",
      "  trueodds golden check their-data --problem hey-kakao"
    })
final class GoldenCheckCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description =
          "A set, or a folder of sets (default: ./golden, or else the sets that trueodds carries).")
  @Nullable Path path;

  @Option(
      names = "--problem",
      paramLabel = "PROBLEM",
      description = "The problem, if there is no manifest or its model file has moved.")
  @Nullable String name;

  @Mixin final SolutionOptions programs = new SolutionOptions();

  @Mixin final ModulusOption residues = new ModulusOption();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final ProblemOptions problems = new ProblemOptions();
  @Mixin final FormatOption output = new FormatOption();

  GoldenCheckCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    Map<Path, GoldenCheck> checks = new LinkedHashMap<>();
    Path root =
        path != null
            ? path
            : Path.of(name != null || Files.exists(Path.of(Manifest.FILE)) ? "." : "golden");
    if (programs.reference == null) {
      ignores("without --reference", "--time-limit");
    }
    if (path == null && !Files.isDirectory(root)) {
      ignores(
          "on the built-in sets",
          "--reference",
          residues,
          tolerance,
          "--quantity",
          "--property",
          "--properties");
      for (String builtIn : BuiltIns.NAMES) {
        Folder folder = Folder.Bundled.golden(Origin.of(builtIn)).orElseThrow();
        checks.put(
            Path.of("built-in " + builtIn),
            GoldenCheck.ofSet(
                problems.solver(builtIn, progress), folder, folder.manifest().orElseThrow()));
      }
    } else {
      sets(new Folder.OnDisk(root)).forEach(folder -> checks.put(folder.path(), check(folder)));
    }
    GoldenCheckReport report = new GoldenCheckReport(checks);
    print(report, output.format);
    return report.ok() ? OK : FAILED;
  }

  private List<Folder.OnDisk> sets(Folder.OnDisk root) {
    if (name != null || root.manifest().isPresent()) {
      return List.of(root);
    }
    List<Folder.OnDisk> sets =
        root.names().stream()
            .filter(file -> file.endsWith("/" + Manifest.FILE) || file.matches(".*/.*\\.frac"))
            .map(file -> new Folder.OnDisk(requireNonNull(root.path().resolve(file).getParent())))
            .distinct()
            .filter(folder -> folder.manifest().isPresent() || hasFractions(folder))
            .toList();
    if (sets.stream().allMatch(folder -> folder.manifest().isEmpty())) {
      throw new RefusedException(
          root.path()
              + " has no readable "
              + Manifest.FILE
              + "; to check its .in and .ans files, name their problem with --problem");
    }
    return sets;
  }

  /** Only trueodds writes these, so they mark a set even if its manifest is lost. */
  private static boolean hasFractions(Folder.OnDisk folder) {
    return folder.names().stream().anyMatch(file -> file.matches("[^/]*\\.frac"));
  }

  private GoldenCheck check(Folder.OnDisk folder) {
    Optional<Manifest> manifest = folder.manifest();
    if (manifest.isEmpty()) {
      if (name == null) {
        return GoldenCheck.withoutManifest();
      }
      Solver solver = problems.solver(name, progress);
      Threshold.refuse(solver.problem(), "golden check");
      return withSolution(
          GoldenCheck.ofPairs(
              solver,
              folder,
              residues.given(),
              tolerance.isGiven() ? tolerance.of(solver.problem()) : null),
          solver.problem(),
          folder,
          residues.format(solver.problem()),
          tolerance.of(solver.problem()));
    }
    if (!Objects.equals(manifest.get().modulus(), Objects.toString(residues.given(), null))) {
      ignores("on a set with a manifest, which says how its answers are written", "--mod");
    }
    ignores("on a set with a manifest, whose every digit is checked", tolerance);
    Origin stored = manifest.get().origin();
    if (name == null
        && stored.problem().toLowerCase(Locale.ROOT).endsWith(".java")
        && Path.of(stored.problem())
            .toAbsolutePath()
            .normalize()
            .startsWith(folder.path().toAbsolutePath().normalize())) {
      throw new RefusedException(
          "the manifest names "
              + UserText.quote(stored.problem())
              + ", which is code from the same folder; if you trust it, pass it with --problem");
    }
    if (name == null
        && stored.problem().contains(".")
        && !Files.exists(Path.of(stored.problem()))) {
      throw new RefusedException(
          "the manifest names the model "
              + UserText.quote(stored.problem())
              + ", and there is no such file from this folder; give its path with --problem");
    }
    Solver solver = problems.solver(ProblemOptions.load(problems.over(stored, name)), progress);
    return withSolution(
        GoldenCheck.ofSet(solver, folder, manifest.get()),
        solver.problem(),
        folder,
        manifest.get().format(solver.problem()),
        manifest.get().accepted());
  }

  private GoldenCheck withSolution(
      GoldenCheck check, Problem problem, Folder folder, OutputFormat format, Tolerance accepted) {
    try (Processes solution = programs.solution(problem, progress)) {
      return solution == null
          ? check
          : SolutionCheck.of(check, problem, folder, format, accepted, solution);
    }
  }
}
