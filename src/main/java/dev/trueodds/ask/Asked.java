package dev.trueodds.ask;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Progress;
import java.util.List;

/**
 * A problem with another question than the mean, which is what its samples and its fast path
 * answer.
 */
record Asked(Problem plain, Question question) implements Problem {
  @Override
  public Description description() {
    return plain.description().withoutSamples();
  }

  @Override
  public Signature signature() {
    return plain.signature();
  }

  @Override
  public String fingerprint() {
    return plain.fingerprint();
  }

  @Override
  public Problem withQuantity(String quantity) {
    return new Asked(plain.withQuantity(quantity), question);
  }

  @Override
  public Instance bind(Input input) {
    return plain.bind(input);
  }

  @Override
  public List<int[]> families(List<Instance> instances, Progress progress) {
    return plain.families(instances, progress);
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    return plain.explore(family, budget.with(Budget.Want.DETAIL));
  }

  @Override
  public List<Ability> abilities() {
    return plain.abilities().stream().filter(ability -> !(ability instanceof FastAnswers)).toList();
  }
}
