package dev.trueodds.cli;

import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseChooser;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Settings;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Threshold;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which cases a golden set has. */
final class CaseOptions {
  @Option(
      names = "--count",
      paramLabel = "N",
      description = "How many cases (default: as the method needs, 30 to 100).")
  @Nullable Integer count;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The seed; the same one gives the same bytes (default: 1).")
  long seed = 1;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "Answer the .in files of this folder instead of choosing cases.")
  @Nullable Path from;

  GoldenSet build(Solver solver, Manifest manifest, List<String> settings, Subcommand command) {
    Threshold.refuse(solver.problem(), "a golden set");
    if (from != null) {
      if (count != null || !settings.isEmpty()) {
        throw new RefusedException(
            "--from gives the cases, so it takes neither --count nor settings");
      }
      command.ignores("with --from, which gives the cases", "--seed");
      return GoldenSet.from(solver, manifest, new Folder.OnDisk(from));
    }
    Domain domain = Settings.domain(solver.problem().signature(), settings);
    OptionalInt wanted =
        count == null
            ? OptionalInt.empty()
            : OptionalInt.of(Subcommand.inRange("--count", count, 1, CaseChooser.MAX_COUNT));
    return GoldenSet.of(
        solver,
        manifest,
        CaseFiles.of(
            solver.problem(), domain, new CaseChooser(solver, domain, seed).choose(wanted)));
  }
}
