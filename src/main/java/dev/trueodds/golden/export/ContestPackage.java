package dev.trueodds.golden.export;

import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Control;
import dev.trueodds.support.FolderWriter;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A package in memory.
 *
 * @param tests how many different cases it has
 * @param byReference how many of them have a reference solution's answers
 * @param notes what the setter should know about it, one line each, for a {@link Wording}
 */
public record ContestPackage(
    PackageFormat format,
    SortedMap<String, byte[]> files,
    int tests,
    long byReference,
    List<Object> notes) {

  /** Lays out a set, or refuses if the tool could not judge by them. */
  public static ContestPackage of(
      PackageFormat format,
      Problem problem,
      GoldenSet set,
      Judging judging,
      List<Submission> solutions) {
    List<Object> notes = new ArrayList<>();
    Contents contents =
        new Contents(
            problem,
            set.manifest().origin().question(),
            judging,
            Tests.of(format, problem, set, judging, notes::add),
            solutions);
    if (contents.isTolerant()) {
      format.require(judging.tolerance());
    }
    if (contents.isTolerant()
        && !judging.format().suffix().isEmpty()
        && !judging.format().suffix().startsWith(" ")) {
      throw new RefusedException(
          "contest tools compare a number with a suffix as text, so they would ignore the tolerance; declare exact digits, or begin the suffix with a space");
    }
    for (String requirement : problem.requirements()) {
      notes.add(
          "warning: the validator cannot check the model's condition \""
              + UserText.escape(requirement, 300)
              + "\", which is code; declare it, or add it to validate.py");
    }
    if (format.isIcpc()
        && format != PackageFormat.ICPC
        && !solutions.stream().allMatch(Submission::right)) {
      notes.add(
          "this layout has no folder for any rejection, so the wrong solutions are in submissions/wrong_answer; move a slow one to time_limit_exceeded, and one that crashes to run_time_error");
    }
    if (contents.isTolerant() && format == PackageFormat.ICPC) {
      notes.add(
          List.of(
              "DOMjudge does not read this layout's tolerance, and would compare the answers as text",
              Remedy.of("; export for it with ", Control.AS, " domjudge")));
    }
    if (format == PackageFormat.DOMJUDGE) {
      notes.add(
          "DOMjudge wants problem.yaml at the root of the zip, so make that inside the folder: zip -r ../NAME.zip .");
    }
    Rules.Fit fit = contents.rules().fit();
    if (fit != Rules.Fit.AS_WRITTEN) {
      notes.add(
          (fit == Rules.Fit.REWORDED
                  ? "reworded the model's rules to ask for "
                  : "the model's rules may not ask for ")
              + contents.asked().describe()
              + " of"
              + " "
              + UserText.escape(problem.description().quantity(), 60)
              + "; read the statement before you use it");
    }
    if (!problem.description().samples().isEmpty()
        && contents.tests().stream().noneMatch(test -> test.sample())) {
      notes.add(
          "none of these inputs is one of the model's samples, so the package shows no sample");
    }
    if (solutions.stream().noneMatch(Submission::right)) {
      notes.add(
          List.of(
              "the package has no solution"
                  + (format.isIcpc() ? ", and the ICPC tools require one" : ""),
              Remedy.of("; add one with ", Control.SOLUTION, " FILE")));
    }
    PackageFiles files =
        switch (format) {
          case ICPC -> IcpcLayout.current(contents);
          case ICPC_LEGACY -> IcpcLayout.legacy(contents);
          case DOMJUDGE -> IcpcLayout.domjudge(contents);
          case OJ -> OjLayout.of(contents);
          case DMOJ -> DmojLayout.of(contents);
        };
    long byReference = contents.tests().stream().filter(PackagedTest::byReference).count();
    if (byReference > 0) {
      files.text("trueodds-answers.txt", sources(contents.tests(), set.manifest().reference()));
    }
    return new ContestPackage(
        format, files.build(), contents.tests().size(), byReference, List.copyOf(notes));
  }

  private static String sources(List<PackagedTest> tests, Manifest.@Nullable Reference reference) {
    return """
        Where each test's answer comes from.
        exact: the model's own answer.
        reference: printed by the setter's solution. The model has not checked it.
        The solution's SHA-256: %s

        """
            .formatted(
                reference == null
                    ? "unknown"
                    : UserText.escape(String.valueOf(reference.sha256()), 100))
        + tests.stream()
            .map(
                test ->
                    test.name()
                        + " "
                        + (test.byReference() ? Manifest.Entry.REFERENCE : Manifest.Entry.EXACT)
                        + "\n")
            .collect(Collectors.joining());
  }

  /** The notes, and a warning if the tool will not take a folder of this name. */
  public List<Object> notesFor(Path folder) {
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    List<Object> all = new ArrayList<>(notes);
    if (format.isIcpc() && !name.matches("[a-z0-9]+")) {
      all.add(
          "the name of an ICPC package may have only a-z and 0-9, so rename the folder "
              + UserText.quote(name));
    }
    return List.copyOf(all);
  }

  /**
   * Writes the package in place of the one that the folder holds, all or nothing.
   *
   * @param inputs what the run has read, which is never replaced or removed
   */
  public void write(Path folder, boolean force, List<Path> inputs) {
    Map<String, byte[]> all = new TreeMap<>(files);
    all.put(Receipt.FILE, Receipt.of(files));
    FolderWriter.write(folder, all, () -> Receipt.read(folder, force), force, inputs);
  }
}
