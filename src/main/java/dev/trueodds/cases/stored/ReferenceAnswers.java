package dev.trueodds.cases.stored;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The answers in a folder that its manifest says are a reference solution's. */
public final class ReferenceAnswers {
  private final Folder folder;
  private final Problem problem;
  private final OutputFormat format;
  private final Map<String, Manifest.Entry> entries = new HashMap<>();

  /** Refuses if there are some, and they answer another question or are in another format. */
  public ReferenceAnswers(Folder folder, Problem problem, OutputFormat format) {
    this.folder = folder;
    this.problem = problem;
    this.format = format;
    Manifest manifest =
        folder
            .text(Manifest.FILE)
            .filter(text -> text.contains("\"reference\""))
            .flatMap(unused -> folder.manifest())
            .orElse(null);
    if (manifest == null) {
      return;
    }
    manifest.cases().stream()
        .filter(Manifest.Entry::byReference)
        .forEach(entry -> entries.put(entry.name(), entry));
    Manifest.Reference solution = manifest.reference();
    if (!entries.isEmpty()
        && (solution == null
            || !Manifest.Reference.asked(problem, format).equals(solution.asked()))) {
      throw new RefusedException(
          folder.describe(Manifest.FILE)
              + " has answers of a reference solution, which cannot be recomputed, for another question, quantity or modulus; give the options that wrote it");
    }
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Nothing for an exact case. Refuses one whose files have changed. */
  public Optional<Printed> of(String name, InputFile file) {
    Manifest.Entry entry = entries.get(name);
    if (entry == null) {
      return Optional.empty();
    }
    try {
      for (String own : List.of(name + ".in", name + ".ans")) {
        Optional<String> fault = folder.tampering(own, entry.sha256().getOrDefault(own, ""));
        if (fault.isPresent()) {
          throw new RefusedException(fault.get());
        }
      }
      return Optional.of(
          Printed.read(
              problem,
              format,
              Decimals.MAX_PLACES,
              file,
              folder.text(name + ".ans").orElseThrow()));
    } catch (RefusedException e) {
      throw new RefusedException(
          folder.describe(name)
              + " has the reference solution's answer, which cannot be recomputed, and "
              + e.getMessage(),
          e);
    }
  }
}
