package dev.trueodds.source.java;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.HasUnknown;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.KnownRange;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Requires;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.WholePlays;
import dev.trueodds.source.java.declare.Declaration;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.declare.Requirements;
import dev.trueodds.source.java.simulation.SimulationCode;
import dev.trueodds.source.java.simulation.Stepper;
import dev.trueodds.support.Control;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Problem} made from a record that implements {@link Model} or {@link Simulation}. */
public final class RecordProblem implements Problem, NamedRewards, Requires, HasUnknown {
  private final ModelClass model;
  private final Declaration declared;
  private final String quantity;
  private final @Nullable String optimize;
  private final BiFunction<List<Instance>, Budget, Explored> explorations;

  /** Read once, if it is a simulation. */
  private final Supplier<SimulationCode> simulation;

  private final List<Ability> abilities = new ArrayList<>(List.of(this));

  private RecordProblem(
      ModelClass model,
      Declaration declared,
      Supplier<SimulationCode> simulation,
      String quantity,
      @Nullable String optimize) {
    this.simulation = simulation;
    this.model = model;
    this.declared = declared;
    this.quantity = quantity;
    this.optimize = optimize;
    if (optimize != null && declared.lengths.containsKey(optimize)) {
      throw new Refusal(
          Control.OPTIMIZE, " takes a quantity of one number, but " + optimize + " has a length");
    }
    Formula length = declared.lengths.get(quantity);
    String played = optimize == null ? quantity : declared.known(optimize);
    Explorer.Setup setup =
        new Explorer.Setup(
            declared.rewarded,
            Set.copyOf(declared.lengths.keySet()),
            declared.infinite,
            quantity,
            played,
            declared.ranges.containsKey(quantity),
            length != null || optimize != null);
    if (model.simulates()) {
      Simulations plays = new Simulations(model, setup, simulation);
      explorations = (family, budget) -> plays.explore(family.get(0).input(), budget);
      abilities.add(new WholePlays() {});
    } else {
      explorations = new Explorations(model, setup)::explore;
    }
    Interval range = declared.ranges.get(quantity);
    if (range != null) {
      abilities.add(new KnownRange(range, true));
    } else if (model.simulates()
        && quantity.equals(declared.rewarded.get(0))
        && declared.infinite.isEmpty()
        && simulation.get().isYesOrNo()) {
      abilities.add(new KnownRange(new Interval(Rational.ZERO, Rational.ONE), false));
    }
    if (length != null) {
      abilities.add(
          (SeveralAnswers) input -> length.length(signature().bindings(input), "the answer"));
    } else if (quantity.equals(declared.quantities.get(0))
        && played.equals(quantity)
        && FastPaths.exists(model.type())) {
      abilities.add(new FastPaths(model));
    }
    if (Generator.of(model.type()) != null) {
      abilities.add(new Generator(model));
    }
  }

  public static RecordProblem of(String name, Class<?> type) {
    return of(name, type, null);
  }

  /** The hash is that of the file that the class was compiled from, if it is known. */
  public static RecordProblem of(String name, Class<?> type, @Nullable String fileHash) {
    ModelClass model = ModelClass.of(name, type, fileHash);
    Declaration declared =
        new Declaration(
            model,
            Optional.of(Stepper.OUTCOME)
                .filter(unused -> model.simulates() && SimulationCode.isNamed(type)));
    return new RecordProblem(model, declared, readOnce(model), declared.quantities.get(0), null);
  }

  private static Supplier<SimulationCode> readOnce(ModelClass model) {
    Map<ModelClass, SimulationCode> read = new ConcurrentHashMap<>();
    return () -> read.computeIfAbsent(model, SimulationCode::new);
  }

  @Override
  public Problem freeing(String name) {
    return this;
  }

  @Override
  public Problem watching(String name) {
    ModelClass watched = model.watching(name);
    return new RecordProblem(watched, declared, readOnce(watched), quantity, optimize);
  }

  @Override
  public String name() {
    return model.name();
  }

  @Override
  public Description description() {
    return declared.description(quantity);
  }

  @Override
  public Signature signature() {
    return model.inputs().signature();
  }

  @Override
  public Problem withQuantity(String wanted) {
    return new RecordProblem(model, declared, simulation, declared.known(wanted), optimize);
  }

  @Override
  public Optional<String> optimized() {
    return Optional.ofNullable(optimize);
  }

  @Override
  public Problem optimizing(String played) {
    return new RecordProblem(model, declared, simulation, quantity, played);
  }

  @Override
  public List<String> conditionsInCode() {
    return Requirements.of(model);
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
    return model.simulates() || has(KnownRange.class)
        ? Families.singles(instances.size())
        : Families.guess(model, instances, progress);
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    try {
      return explorations.apply(family, budget);
    } catch (TooLargeException e) {
      throw has(KnownRange.class)
          ? new TooLargeException(
              e,
              ". Bounds on a game whose states never run out give only the decimals of a plain mean or of a distribution: no fraction, residue, condition or other question")
          : e;
    }
  }

  @Override
  public List<Ability> abilities() {
    return Collections.unmodifiableList(abilities);
  }
}
