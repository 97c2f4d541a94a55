package dev.trueodds.cli;

import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseChooser;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.inputs.Settings;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Threshold;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  /** The user's own files, if there are any. */
  Optional<Folder.OnDisk> folder(List<String> settings) {
    if (from != null && (count != null || !settings.isEmpty())) {
      throw new RefusedException(
          "--from gives the cases, so it takes neither --count nor settings");
    }
    return Optional.ofNullable(from).map(Folder.OnDisk::new);
  }

  /** The cases, with any answers of a reference solution that come with them. */
  List<GoldenSet.Source> sources(Edge edge, Manifest manifest, List<String> settings) {
    Solver solver = edge.solver();
    Folder.OnDisk folder = folder(settings).orElse(null);
    if (folder != null) {
      return GoldenSet.keepingAnswers(
          solver, manifest, folder, GoldenSet.supplied(solver.problem(), folder));
    }
    OptionalInt wanted =
        count == null
            ? OptionalInt.empty()
            : OptionalInt.of(Subcommand.inRange("--count", count, 1, CaseChooser.MAX_COUNT));
    return GoldenSet.numbered(
        CaseFiles.of(
            solver.problem(), edge.whole().domain(), new CaseChooser(edge, seed).choose(wanted)));
  }

  /** The solution that gave the answers which came with the cases. */
  Manifest.@Nullable Reference earlier(List<GoldenSet.Source> sources) {
    return from == null || sources.stream().allMatch(source -> source.printed() == null)
        ? null
        : new Folder.OnDisk(from).manifest().map(Manifest::reference).orElse(null);
  }

  Edge edge(Solver solver, List<String> settings) {
    Threshold.refuse(solver.problem(), "a golden set");
    return new Edge(
        solver,
        Settings.domain(
            solver.problem().signature(), folder(settings).isPresent() ? List.of() : settings));
  }
}
