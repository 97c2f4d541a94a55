package dev.trueodds.judge;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.CaseChooser;
import dev.trueodds.cases.CaseFiles;
import dev.trueodds.cases.Choice;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Printed;
import dev.trueodds.cases.stored.ReferenceAnswers;
import dev.trueodds.cases.stored.TestFiles;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Interval;
import dev.trueodds.number.NumberText;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ways to come by cases for a judge. No answer file is trusted but those that trueodds carries,
 * and a reference solution's, which are marked so.
 */
public record TestCases(Solver solver, OutputFormat format) {
  public TestCases(Solver solver) {
    this(solver, solver.problem().description().output());
  }

  /** One file for each input, named by its index. */
  public List<TestCase> ofInputs(List<Input> inputs, IntFunction<String> name) {
    return ofFiles(
        inputs.stream()
            .map(input -> InputFile.of(solver.problem().signature(), List.of(input)))
            .toList(),
        name);
  }

  public List<TestCase> ofFiles(List<InputFile> files, IntFunction<String> name) {
    List<Input> inputs = files.stream().flatMap(file -> file.inputs().stream()).distinct().toList();
    Map<Input, Answer> answers = new HashMap<>();
    solver
        .forJudging(inputs, format.modulus())
        .forEach(answer -> answers.put(answer.input(), answer));
    return IntStream.range(0, files.size())
        .mapToObj(
            i ->
                new TestCase(
                    name.apply(i),
                    files.get(i),
                    files.get(i).inputs().stream().map(answers::get).toList()))
        .toList();
  }

  /**
   * A file of generated inputs, unless one is too large, or too near a tie to be rounded fairly.
   */
  Optional<TestCase> ifFeasible(List<Input> inputs, String name, Edge edge) {
    if (!solver.problem().signature().fitTogether(inputs)) {
      return Optional.empty();
    }
    try {
      TestCases modest =
          new TestCases(new Solver(solver.problem(), solver.budget().generated()), format);
      return Optional.of(
              modest
                  .ofFiles(List.of(InputFile.of(solver.problem().signature(), inputs)), i -> name)
                  .get(0))
          .filter(
              test ->
                  !format.exact()
                      || test.answers().stream()
                          .flatMap(answer -> answer.numbers().stream())
                          .noneMatch(number -> number.isNearTie(format.digits())));
    } catch (RefusedException e) {
      if (!(e instanceof TooLargeException) && !edge.isShort()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** The tests of a folder, with their own bytes. */
  public List<TestCase> inFolder(Folder.OnDisk folder) {
    List<TestFiles> tests = TestFiles.in(folder);
    ReferenceAnswers stored = new ReferenceAnswers(folder, solver.problem(), format);
    List<TestCase> referenced = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<InputFile> files = new ArrayList<>();
    for (TestFiles test : tests) {
      InputFile file = folder.file(test.input(), solver.problem());
      Optional<Printed> printed = stored.of(test.name(), file);
      if (printed.isPresent()) {
        referenced.add(TestCase.of(test.name(), file, printed.get()));
      } else {
        names.add(test.name());
        files.add(file);
      }
    }
    return Stream.concat(ofFiles(files, names::get).stream(), referenced.stream()).toList();
  }

  /**
   * The golden cases: the set that the jar carries if there is one, and otherwise a fresh choice.
   */
  public List<TestCase> golden(Edge edge, Optional<Folder> bundled, long seed) {
    if (bundled.isEmpty()) {
      List<Choice> choices = new CaseChooser(edge, seed).choose(OptionalInt.empty());
      return ofFiles(
          CaseFiles.of(solver.problem(), edge.whole().domain(), choices).stream()
              .map(CaseFiles.Chosen::file)
              .toList(),
          i -> "golden-" + (i + 1));
    }
    List<Manifest.Entry> entries = bundled.get().manifest().orElseThrow().cases();
    List<InputFile> files =
        entries.stream()
            .map(entry -> bundled.get().file(entry.name() + ".in", solver.problem()))
            .toList();
    return format.modulus() != null
        ? ofFiles(files, i -> entries.get(i).name())
        : IntStream.range(0, files.size())
            .mapToObj(i -> stored(bundled.get(), entries.get(i), files.get(i)))
            .toList();
  }

  private TestCase stored(Folder folder, Manifest.Entry entry, InputFile file) {
    Input input = file.inputs().get(0);
    Manifest.LargeFraction large = entry.largeFraction();
    Value value =
        large == null
            ? Value.of(
                NumberText.parseReduced(folder.text(entry.name() + ".frac").orElseThrow().strip()))
            : Value.within(
                new Interval(NumberText.parse(large.lower()), NumberText.parse(large.upper())),
                () -> solver.exact(input));
    return new TestCase(entry.name(), file, List.of(new Answer(input, List.of(value), 0)));
  }
}
