package dev.trueodds.source.java;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Question;
import dev.trueodds.source.java.declare.Declaration;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.support.Progress;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A {@link Problem} made from a record that implements {@link Model}. */
public final class RecordProblem implements Problem {
  private final ModelClass model;
  private final Declaration declared;
  private final String quantity;
  private final Question question;
  private final Explorer.Setup setup;
  private final Explorations explorations;
  private final FastPaths fastPaths;
  private final Generator generator;

  private RecordProblem(
      ModelClass model,
      Declaration declared,
      String quantity,
      Question question,
      boolean sharesRows) {
    this.model = model;
    this.declared = declared;
    this.quantity = quantity;
    this.question = question;
    String optimize = question.optimize();
    if (optimize != null && declared.lengths.containsKey(optimize)) {
      throw new RefusedException(
          "--optimize takes a quantity of one number, but " + optimize + " has a length");
    }
    setup =
        new Explorer.Setup(
            declared.quantities,
            Set.copyOf(declared.lengths.keySet()),
            declared.infinite,
            quantity,
            optimize == null ? quantity : declared.known(optimize),
            hasSeveralAnswers() || !question.isPlainMean());
    explorations = new Explorations(model, setup, sharesRows);
    generator = new Generator(model);
    fastPaths = new FastPaths(model);
  }

  public static RecordProblem of(String name, Class<?> type) {
    return of(name, type, null);
  }

  /** The hash is that of the file that the class was compiled from, if it is known. */
  public static RecordProblem of(String name, Class<?> type, @Nullable String fileHash) {
    ModelClass model = ModelClass.of(name, type, fileHash);
    Declaration declared = new Declaration(model);
    return new RecordProblem(model, declared, declared.quantities.get(0), Question.MEAN, false);
  }

  @Override
  public String name() {
    return model.name();
  }

  @Override
  public Description description() {
    return declared.description(quantity, question);
  }

  @Override
  public Signature signature() {
    return model.inputs().signature();
  }

  @Override
  public Problem withQuantity(String wanted) {
    return new RecordProblem(model, declared, declared.known(wanted), question, false);
  }

  @Override
  public Problem withQuestion(Question asked) {
    return new RecordProblem(model, declared, quantity, asked, false);
  }

  @Override
  public Question question() {
    return question;
  }

  @Override
  public boolean hasOtherRewards() {
    return declared.quantities.size() > 1;
  }

  @Override
  public boolean hasSeveralAnswers() {
    return declared.lengths.containsKey(quantity);
  }

  @Override
  public int answerLength(Input input) {
    Formula length = declared.lengths.get(quantity);
    return length == null ? -1 : length.length(signature().bindings(input), "the answer");
  }

  @Override
  public boolean generates() {
    return generator.exists();
  }

  @Override
  public Input generate(RandomGenerator random, int size) {
    return generator.run(random, size);
  }

  @Override
  public String fingerprint() {
    return model.fingerprint();
  }

  @Override
  public Instance bind(Input input) {
    return model.bind(input);
  }

  @Override
  public List<int[]> families(List<Instance> instances, Progress progress) {
    return Families.guess(model, instances, progress);
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    return explorations.explore(family, budget);
  }

  @Override
  public Problem forManyFamilies() {
    return new RecordProblem(model, declared, quantity, question, true);
  }

  @Override
  public boolean hasFastPath() {
    return quantity.equals(declared.quantities.get(0))
        && question.kind() == Question.Kind.MEAN
        && !hasSeveralAnswers()
        && setup.played().equals(quantity)
        && fastPaths.exists();
  }

  @Override
  public double[] fast(List<Instance> instances) {
    return fastPaths.answers(instances);
  }

  @Override
  public boolean fastIsPure() {
    return !hasFastPath() || fastPaths.isPure();
  }

  @Override
  public double[] fastAfresh(List<Instance> instances) {
    return fastPaths.afresh(instances);
  }
}
