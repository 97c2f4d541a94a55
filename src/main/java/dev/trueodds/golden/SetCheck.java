package dev.trueodds.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Holds the files of a set against its manifest, and against what would be written now. */
final class SetCheck {
  private final Folder folder;
  private final Manifest manifest;
  private final OutputFormat format;
  private final Map<String, InputFile> files = new HashMap<>();
  private final Map<String, String> unreadable = new HashMap<>();
  private final Map<Input, Worked> exactly;
  private final Map<Input, Worked> enclosed;

  SetCheck(Solver solver, Folder folder, Manifest manifest) {
    this.folder = folder;
    this.manifest = manifest;
    format = solver.problem().description().output();
    Map<Boolean, List<Input>> inputs = Map.of(true, new ArrayList<>(), false, new ArrayList<>());
    for (Manifest.Entry entry : manifest.cases()) {
      try {
        files.put(entry.name(), folder.file(entry.name() + ".in", solver.problem()));
        if (!entry.byReference()) {
          requireNonNull(inputs.get(needsFractions(entry)))
              .addAll(files.get(entry.name()).inputs());
        }
      } catch (RefusedException e) {
        unreadable.put(entry.name(), String.valueOf(e.getMessage()));
      }
    }
    exactly = Worked.of(solver, manifest, requireNonNull(inputs.get(true)), Worked.Effort.ALWAYS);
    enclosed = Worked.of(solver, manifest, requireNonNull(inputs.get(false)), Worked.Effort.NONE);
  }

  /** Whether the entry holds a fraction or its hash, as all of version 1 must. */
  private boolean needsFractions(Manifest.Entry entry) {
    Manifest.LargeFraction large = entry.largeFraction();
    return manifest.formatVersion() == 1
        || entry.hasFraction()
        || (large != null && large.sha256() != null);
  }

  /** One for each entry of the manifest, and then one for each file that it does not list. */
  List<Recomputed> cases() {
    List<Recomputed> cases =
        new ArrayList<>(Parallel.map(manifest.cases().size(), i -> check(manifest.cases().get(i))));
    if (folder instanceof Folder.OnDisk disk) {
      Set<String> listed = new HashSet<>(Set.of(Manifest.FILE));
      manifest.cases().forEach(entry -> listed.addAll(entry.sha256().keySet()));
      for (String name : disk.names()) {
        if (!listed.contains(name)) {
          cases.add(new Recomputed(name, List.of(), "", List.of(name + " is extra")));
        }
      }
    }
    return cases;
  }

  private Recomputed check(Manifest.Entry entry) {
    List<String> faults = new ArrayList<>();
    entry.sha256().forEach((name, hash) -> folder.tampering(name, hash).ifPresent(faults::add));
    InputFile file = files.get(entry.name());
    List<Worked> worked =
        file == null || entry.byReference()
            ? List.of()
            : file.inputs().stream()
                .map((needsFractions(entry) ? exactly : enclosed)::get)
                .toList();
    if (file != null) {
      faults.addAll(entry.byReference() ? List.of() : stale(entry, file, worked));
    } else if (folder.read(entry.name() + ".in").isPresent()) {
      faults.add(requireNonNull(unreadable.get(entry.name())));
    } else if (faults.isEmpty()) {
      faults.add(entry.name() + ".in is missing");
    }
    return new Recomputed(
        entry.name(),
        worked.stream().map(Worked::answer).toList(),
        folder.text(entry.name() + ".ans").orElse("").strip(),
        faults,
        entry.byReference());
  }

  /** The bytes as trueodds would have written the same text. */
  private static byte[] clean(byte[] bytes) {
    return (InputText.decode(bytes).strip() + "\n").getBytes(UTF_8);
  }

  private List<String> stale(Manifest.Entry entry, InputFile file, List<Worked> worked) {
    Map<String, byte[]> files = new TreeMap<>();
    Manifest.Entry fresh =
        GoldenSet.entry(
            new GoldenSet.Source(entry.name(), entry.reason(), file, null), worked, format, files);
    files.remove(entry.name() + ".in");
    List<String> faults = new ArrayList<>();
    files.forEach(
        (name, right) -> {
          Optional<byte[]> stored = folder.read(name).map(SetCheck::clean);
          if (stored.isPresent() && !Arrays.equals(stored.get(), clean(right))) {
            faults.add(
                name
                    + " is stale: it should be "
                    + UserText.escape(new String(right, UTF_8).strip(), 60));
          }
          if (stored.isEmpty() && !entry.sha256().containsKey(name)) {
            faults.add(name + " is missing");
          }
        });
    if (fresh.tie() != entry.tie()
        || !Objects.equals(fresh.largeFraction(), entry.largeFraction())) {
      faults.add("the manifest's entry is stale");
    }
    return faults;
  }
}
