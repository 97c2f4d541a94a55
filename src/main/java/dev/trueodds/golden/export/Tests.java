package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Answer;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.golden.GoldenSet;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Turns the cases of a golden set into tests that a contest tool can judge by. */
final class Tests {
  private Tests() {}

  /** The cases with a finite answer, in order. There is at least one. */
  static List<PackagedTest> of(
      PackageFormat format,
      Problem problem,
      GoldenSet set,
      Judging judging,
      Consumer<String> notes) {
    List<Manifest.Entry> cases = set.manifest().cases();
    Optional<String> nameFault = nameFault(format, cases);
    List<List<Input>> samples =
        problem.description().samples().stream()
            .map(sample -> problem.signature().parseFile(sample.input()))
            .toList();
    boolean spellsInfinity = !judging.format().infinity().equals(OutputFormat.PLAIN.infinity());
    List<PackagedTest> tests = new ArrayList<>();
    List<Rational> sizes = new ArrayList<>();
    for (Manifest.Entry entry : cases) {
      List<Answer> answers = requireNonNull(set.answers().get(entry.name()));
      List<Value> numbers = answers.stream().flatMap(answer -> answer.numbers().stream()).toList();
      if (numbers.stream()
          .allMatch(
              number ->
                  number.infinity() == null
                      || (spellsInfinity && number.infinity() == Infinity.POSITIVE))) {
        List<Input> inputs = answers.stream().map(Answer::input).toList();
        numbers.stream()
            .filter(number -> number.infinity() == null)
            .forEach(number -> sizes.add((Rational) number.ends(60).get(1)));
        tests.add(
            new PackagedTest(
                nameFault.isEmpty()
                    ? entry.name()
                    : String.format(Locale.ROOT, "%05d", tests.size() + 1),
                samples.contains(inputs),
                entry.byReference(),
                problem.signature().fileText(inputs),
                new String(requireNonNull(set.files().get(entry.name() + ".ans")), UTF_8)));
      }
    }
    if (tests.isEmpty()) {
      throw new RefusedException("no case has a finite answer, so there is no test to export");
    }
    if (!judging.format().isExact()) {
      Precision.require(sizes, set.manifest().digits(), judging.tolerance());
    }
    if (tests.size() < cases.size()) {
      notes.accept(
          "left out "
              + UserText.count(cases.size() - tests.size(), "case")
              + " whose answer is infinite, which contest tools cannot compare");
    }
    nameFault.ifPresent(fault -> notes.accept("numbered the tests, since " + fault));
    return List.copyOf(tests);
  }

  /** Why the cases cannot keep their names. Some file systems do not tell capitals apart. */
  private static Optional<String> nameFault(PackageFormat format, List<Manifest.Entry> cases) {
    Set<String> taken = new HashSet<>();
    for (Manifest.Entry entry : cases) {
      String name = entry.name().toLowerCase(Locale.ROOT);
      if (!PackageFiles.isPortable(entry.name())) {
        return Optional.of("a name may have " + PackageFiles.PORTABLE_NAMES);
      }
      if (format.reservedNames().contains(name)) {
        return Optional.of("the format reserves the name " + name);
      }
      if (!taken.add(name)) {
        return Optional.of("two are named " + name + " but for their capitals");
      }
    }
    return Optional.empty();
  }
}
