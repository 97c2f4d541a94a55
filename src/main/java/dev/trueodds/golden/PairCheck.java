package dev.trueodds.golden;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Mark;
import dev.trueodds.mark.Rule;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.support.Control;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds the answer files of a folder with no manifest against the exact answers. */
final class PairCheck {
  private final Folder.OnDisk folder;
  private final OutputFormat format;
  private final @Nullable Tolerance tolerance;
  private final Tolerance usual;
  private final Wording wording;
  private final List<TestFiles> tests;
  private final Map<String, InputFile> files = new HashMap<>();
  private final Map<String, String> unreadable = new HashMap<>();
  private final Map<Input, Answer> answers = new HashMap<>();

  PairCheck(
      Solver solver,
      Folder.OnDisk folder,
      @Nullable BigInteger modulus,
      @Nullable Tolerance tolerance) {
    this.folder = folder;
    this.tolerance = tolerance;
    format = solver.problem().description().output().modulo(modulus);
    wording = solver.budget().progress().wording();
    usual = solver.problem().description().tolerance();
    tests = TestFiles.in(folder);
    Set<Input> inputs = new LinkedHashSet<>();
    for (TestFiles test : tests) {
      try {
        files.put(test.input(), folder.file(test.input(), solver.problem()));
        inputs.addAll(files.get(test.input()).inputs());
      } catch (RefusedException e) {
        unreadable.put(test.input(), String.valueOf(e.getMessage()));
      }
    }
    solver
        .forJudging(List.copyOf(inputs), format.modulus())
        .forEach(answer -> answers.put(answer.input(), answer));
  }

  /** One for each input, and then one for each answer file that has none. */
  List<Recomputed> cases() {
    List<Recomputed> cases = new ArrayList<>(tests.stream().map(this::check).toList());
    Set<String> used =
        tests.stream().flatMap(test -> test.answers().stream()).collect(Collectors.toSet());
    for (String name : folder.names()) {
      if (name.matches(".*\\.(ans|out)|(.*/)?\\d+\\.a")
          && !used.contains(name)
          && !TestFiles.isPassedOver(name)) {
        cases.add(
            new Recomputed(name, List.of(), "", List.of(name + " is extra: it has no .in file")));
      }
    }
    return cases;
  }

  private Recomputed check(TestFiles test) {
    InputFile file = files.get(test.input());
    if (file == null) {
      return new Recomputed(
          test.name(), List.of(), "", List.of(requireNonNull(unreadable.get(test.input()))));
    }
    Sheet sheet = new Sheet(format, file.inputs().stream().map(answers::get).toList());
    List<String> faults =
        new ArrayList<>(
            test.answers().isEmpty() ? List.of(test.name() + ".ans is missing") : List.of());
    String stored = "";
    for (String name : test.answers()) {
      stored =
          folder.text(name).orElseThrow().replace('\u00A0', ' ').replace('\u2212', '-').strip();
      fault(sheet, stored).ifPresent(fault -> faults.add(name + " " + fault));
    }
    return new Recomputed(test.name(), sheet.answers(), stored, faults);
  }

  private Optional<String> fault(Sheet sheet, String stored) {
    Mark mark =
        (tolerance != null
                ? new Rule(Rule.Kind.STORED, tolerance)
                : new Rule(Rule.Kind.ROUNDED, usual))
            .mark(sheet, stored);
    if (mark.isAccepted()) {
      return Optional.empty();
    }
    String error =
        mark.error() instanceof Rational ? "an error of " + Decimals.upward(mark.error()) : "";
    if (tolerance != null) {
      return Optional.of(
          "is wrong: "
              + mark.detail()
              + (error.isEmpty() ? "" : "; that is " + error + ", above " + tolerance));
    }
    if (mark.verdict() == Verdict.MALFORMED_OUTPUT) {
      return Optional.of(
          "holds "
              + UserText.quote(stored)
              + ", which is not one number for each answer: "
              + mark.detail());
    }
    boolean near = new Rule(Rule.Kind.STORED, usual).mark(sheet, stored).isAccepted();
    return Optional.of(
        error.isEmpty()
            ? mark.detail()
            : mark.detail()
                + " ("
                + error
                + (near
                    ? wording.of(
                        ", which ", Control.TOLERANCE, " " + usual.limitText() + " accepts)")
                    : ")"));
  }
}
