package dev.trueodds.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Printed;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.cases.stored.ReferenceAnswers;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Sheet;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.FolderWriter;
import dev.trueodds.support.Sha256;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A golden set in memory.
 *
 * @param files the bytes of each file
 * @param answers those of each case's inputs, by its name
 */
public record GoldenSet(
    Manifest manifest, SortedMap<String, byte[]> files, Map<String, List<Answer>> answers) {
  private static final int MAX_FRACTION_DIGITS = 10_000;

  /**
   * An input file to answer.
   *
   * @param printed the reference solution's answer; null for the exact one
   */
  public record Source(String name, String reason, InputFile file, @Nullable Printed printed) {
    public Source with(@Nullable Printed answer) {
      return new Source(name, reason, file, answer);
    }
  }

  /** Answers chosen files. */
  public static GoldenSet of(Solver solver, Manifest settings, List<CaseFiles.Chosen> chosen) {
    return of(solver, settings, numbered(chosen), null);
  }

  /** The name of a case with this number, among so many. */
  public static String name(int number, int cases) {
    return String.format(Locale.ROOT, cases < 1000 ? "%03d" : "%05d", number);
  }

  /** From 001. */
  public static List<Source> numbered(List<CaseFiles.Chosen> chosen) {
    return IntStream.range(0, chosen.size())
        .mapToObj(
            i ->
                new Source(
                    name(i + 1, chosen.size()), chosen.get(i).reason(), chosen.get(i).file(), null))
        .toList();
  }

  /** A user's own input files, which keep their names and bytes. */
  public static List<Source> supplied(Problem problem, Folder.OnDisk folder) {
    List<TestFiles> all = TestFiles.in(folder);
    List<TestFiles> flat = all.stream().filter(test -> !test.name().contains("/")).toList();
    List<Source> sources = new ArrayList<>();
    for (TestFiles test : flat.isEmpty() ? all : flat) {
      if (!Manifest.PLAIN_NAME.matcher(test.name()).matches()) {
        throw new RefusedException(
            folder.describe(test.input())
                + (test.name().contains("/")
                    ? " is in a subfolder, and a set is one flat folder; name each subfolder in turn"
                    : " has a backslash or a control character in its name; rename it"));
      }
      sources.add(
          new Source(
              test.name(), Manifest.Entry.SUPPLIED, folder.file(test.input(), problem), null));
    }
    return sources;
  }

  /**
   * With the reference solution's answers that their folder holds. Those stand only while the model
   * still gives the exact answers that the solution was held to.
   */
  public static List<Source> keepingAnswers(
      Solver solver, Manifest settings, Folder.OnDisk folder, List<Source> sources) {
    ReferenceAnswers kept =
        new ReferenceAnswers(folder, solver.problem(), settings.format(solver.problem()));
    if (!kept.isEmpty()) {
      Manifest stored = folder.manifest().orElseThrow();
      Manifest exact =
          stored.withCases(
              stored.cases().stream().filter(entry -> !entry.byReference()).toList(), null);
      for (Recomputed each : new SetCheck(solver, folder, exact).cases()) {
        if (!each.ok() && each.faults().get(0).contains(".ans is stale")) {
          throw new RefusedException(
              "the model has changed since the reference solution was held to it: "
                  + folder.describe(each.faults().get(0)));
        }
      }
    }
    return sources.stream()
        .map(source -> source.with(kept.of(source.name, source.file).orElse(null)))
        .toList();
  }

  public static GoldenSet of(
      Solver solver,
      Manifest settings,
      List<Source> sources,
      Manifest.@Nullable Reference reference) {
    Map<Input, Worked> worked =
        Worked.of(
            solver,
            settings,
            sources.stream()
                .filter(source -> source.printed == null)
                .flatMap(source -> source.file.inputs().stream())
                .toList(),
            Worked.Effort.IF_SHORT);
    OutputFormat format = solver.problem().description().output();
    SortedMap<String, byte[]> files = new TreeMap<>();
    Map<String, List<Answer>> answers = new HashMap<>();
    List<Manifest.Entry> entries = new ArrayList<>();
    for (Source source : sources) {
      Printed printed = source.printed;
      if (printed != null) {
        Map<String, byte[]> own =
            Map.of(
                source.name + ".in",
                source.file.bytes(),
                source.name + ".ans",
                printed.text().getBytes(UTF_8));
        files.putAll(own);
        entries.add(
            new Manifest.Entry(
                source.name, source.reason, Manifest.Entry.REFERENCE, false, hashes(own), null));
        answers.put(source.name, printed.answers());
        continue;
      }
      List<Worked> own = source.file.inputs().stream().map(worked::get).toList();
      entries.add(entry(source, own, format, files));
      answers.put(source.name, own.stream().map(Worked::answer).toList());
    }
    Manifest manifest = settings.withCases(entries, reference);
    files.put(Manifest.FILE, manifest.bytes());
    return new GoldenSet(manifest, files, answers);
  }

  /** Adds the case's files to {@code files}, and returns its entry. */
  static Manifest.Entry entry(
      Source source, List<Worked> worked, OutputFormat format, Map<String, byte[]> files) {
    Map<String, byte[]> own = new TreeMap<>(Map.of(source.name + ".in", source.file.bytes()));
    own.put(
        source.name + ".ans",
        IntStream.range(0, worked.size())
            .mapToObj(i -> format.line(i + 1, worked.get(i).numbers()))
            .collect(Collectors.joining())
            .getBytes(UTF_8));
    String fractions =
        !worked.stream().allMatch(Worked::exact)
            ? null
            : new Sheet(format, worked.stream().map(Worked::answer).toList())
                .text(number -> number.exact().toString());
    List<String> bounds = worked.size() == 1 ? worked.get(0).bounds() : List.of();
    Manifest.LargeFraction large = null;
    if (fractions != null
        && fractions.chars().filter(Character::isDigit).count() <= MAX_FRACTION_DIGITS) {
      own.put(source.name + ".frac", fractions.getBytes(UTF_8));
    } else if (!bounds.isEmpty()) {
      large =
          new Manifest.LargeFraction(
              fractions == null ? null : Sha256.of(fractions.getBytes(UTF_8)),
              bounds.get(0),
              bounds.get(1));
    }
    files.putAll(own);
    return new Manifest.Entry(
        source.name,
        source.reason,
        null,
        worked.stream().anyMatch(Worked::tie),
        hashes(own),
        large);
  }

  private static Map<String, String> hashes(Map<String, byte[]> files) {
    Map<String, String> hashes = new TreeMap<>();
    files.forEach((name, bytes) -> hashes.put(name, Sha256.of(bytes)));
    return hashes;
  }

  /**
   * Writes the set in place of the one that the folder holds. Returns how many of its cases are
   * gone.
   *
   * @param inputs what the run has read, which is never replaced or removed
   */
  public long write(Path folder, boolean force, List<Path> inputs) {
    Map<String, String> ours = new HashMap<>();
    FolderWriter.write(
        folder,
        files,
        () -> {
          ours.putAll(written(folder, force));
          return ours;
        },
        force,
        inputs);
    return ours.keySet().stream()
        .filter(name -> name.endsWith(".ans") && !Files.exists(folder.resolve(name)))
        .count();
  }

  /**
   * The hashes of the files that an earlier write made, by name.
   *
   * @param force whether a damaged manifest counts as none
   */
  private static Map<String, String> written(Path folder, boolean force) {
    Map<String, String> hashes = new HashMap<>();
    if (!Files.isDirectory(folder)) {
      return hashes;
    }
    Folder existing = new Folder.OnDisk(folder);
    try {
      existing
          .manifest()
          .ifPresent(
              old -> {
                for (Manifest.Entry entry : old.cases()) {
                  hashes.putAll(entry.sha256());
                  if (entry.reason().equals(Manifest.Entry.SUPPLIED)) {
                    hashes.remove(entry.name() + ".in");
                  }
                }
                hashes.put(Manifest.FILE, Sha256.of(existing.read(Manifest.FILE).orElseThrow()));
              });
    } catch (RefusedException damaged) {
      if (!force) {
        throw damaged;
      }
    }
    return hashes;
  }
}
