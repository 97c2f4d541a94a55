package dev.trueodds.cases;

import static java.util.Objects.requireNonNull;

import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.InputText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts chosen inputs into files. Where a file holds several, large and small ones alternate. */
public final class CaseFiles {
  private static final int USUAL_CASES = 5;
  private static final int MOST_CASES = 200;

  private CaseFiles() {}

  /** A file, and why it is among the tests. */
  public record Chosen(InputFile file, String reason) {}

  /** One file for each choice, which leads it; a published sample stays as it was published. */
  public static List<Chosen> of(Problem problem, Domain domain, List<Choice> choices) {
    Signature signature = problem.signature();
    Signature.CaseList cases = signature.cases();
    if (cases == null) {
      return choices.stream()
          .map(
              choice ->
                  new Chosen(InputFile.of(signature, List.of(choice.input())), choice.reason()))
          .toList();
    }
    InputSpace space = problem.space(domain);
    Map<Input, Double> sizes = new HashMap<>();
    Map<Input, Integer> bytes = new HashMap<>();
    for (Choice choice : choices) {
      sizes.put(choice.input(), space.size(choice.input()));
      bytes.put(choice.input(), bytesAlone(signature, choice.input()));
    }
    List<Input> rising =
        choices.stream()
            .map(Choice::input)
            .sorted(Comparator.comparing(input -> requireNonNull(sizes.get(input))))
            .toList();
    List<Chosen> files = new ArrayList<>();
    for (Description.Published sample : problem.description().samples()) {
      List<Input> inputs = signature.parseFile(sample.input());
      if (inputs.stream().allMatch(sizes::containsKey) && files.size() < choices.size()) {
        files.add(new Chosen(InputFile.of(signature, inputs), "published sample"));
      }
    }
    int turn = 0;
    for (Choice choice : choices.subList(files.size(), choices.size())) {
      // The last file is as long as the format allows, and one in five has a single case.
      int count =
          Math.min(
              cases.max(),
              files.size() == choices.size() - 1
                  ? MOST_CASES
                  : files.size() % 5 == 1 ? 1 : USUAL_CASES);
      List<Input> inputs = new ArrayList<>(List.of(choice.input()));
      // A file is no longer than its cases' own files together, and must be short enough to read.
      long room = (long) InputText.MAX_BYTES - requireNonNull(bytes.get(choice.input()));
      Rational share = signature.share(choice.input());
      for (; inputs.size() < count; turn++) {
        int rank = turn / 2 % ((rising.size() + 1) / 2);
        Input next = rising.get(inputs.size() % 2 == 1 ? rising.size() - 1 - rank : rank);
        room -= requireNonNull(bytes.get(next));
        share = share.add(signature.share(next));
        if (room < 0 || share.compareTo(Rational.ONE) > 0) {
          break;
        }
        inputs.add(next);
      }
      files.add(
          new Chosen(
              InputFile.of(signature, inputs),
              choice.reason().replace("published sample", "a case of a sample")
                  + (inputs.size() > 1 ? "; then large and small cases in turn" : "")));
    }
    return files;
  }

  /** The length of a file that holds just this input. */
  static int bytesAlone(Signature signature, Input input) {
    return InputFile.of(signature, List.of(input)).bytes().length;
  }
}
