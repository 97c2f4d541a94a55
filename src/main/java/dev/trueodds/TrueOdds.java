package dev.trueodds;

import dev.trueodds.ask.Crossing;
import dev.trueodds.ask.CrossingSearch;
import dev.trueodds.ask.FormulaSearch;
import dev.trueodds.ask.LongRun;
import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Quantile;
import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.ask.Variance;
import dev.trueodds.candidate.JavaFunction;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.certify.Certifier;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.OneFree;
import dev.trueodds.inputs.Settings;
import dev.trueodds.inputs.Signature;
import dev.trueodds.judge.Judge;
import dev.trueodds.judge.TestCases;
import dev.trueodds.model.Model;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Simulation;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.source.Sources;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Watchdog;
import dev.trueodds.support.Wording;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The library's entry point: one question about one problem. Immutable and thread-safe. */
public final class TrueOdds {
  private final Problem problem;

  /** Null for a class of the caller's own, which runs on the caller's thread. */
  private final @Nullable Origin origin;

  private final List<String> settings;
  private final Tolerance tolerance;

  private TrueOdds(
      Problem problem, @Nullable Origin origin, List<String> settings, Tolerance tolerance) {
    this.problem = problem;
    this.origin = origin;
    this.settings = settings;
    this.tolerance = tolerance;
  }

  private static TrueOdds of(Problem problem, @Nullable Origin origin) {
    return new TrueOdds(problem, origin, List.of(), problem.description().tolerance());
  }

  /**
   * A built-in problem by name, or a model file by its path.
   *
   * @throws RefusedException if there is none, or it does not compile
   */
  public static TrueOdds problem(String nameOrPath) {
    return of(Sources.load(nameOrPath), Origin.of(nameOrPath));
  }

  /** A model on the class path. */
  public static TrueOdds model(Class<? extends Model<?>> type) {
    return of(RecordProblem.of(type.getSimpleName(), type), null);
  }

  /** A simulation on the class path. */
  public static TrueOdds simulation(Class<? extends Simulation<?>> type) {
    return of(RecordProblem.of(type.getSimpleName(), type), null);
  }

  /** The same model, asked for another of its quantities. */
  public TrueOdds quantity(String name) {
    return with(problem.withQuantity(name));
  }

  /** A PRISM-language model, asked for a property such as {@code P=? [ F s=5 ]}. */
  public TrueOdds property(String text) {
    if (origin == null) {
      throw new RefusedException("a property goes with a .prism, .pm or .nm file");
    }
    return with(Sources.load(origin.problem(), null, text, null, false, Wording.LIBRARY));
  }

  /** Asks for the variance of the total. */
  public TrueOdds variance() {
    return with(new Variance().putTo(problem));
  }

  /** Asks for the least total that is reached with at least this probability, such as "0.9". */
  public TrueOdds quantile(String probability) {
    return with(new Quantile(number(probability)).putTo(problem));
  }

  /** Asks for the average reward of a step in the long run. */
  public TrueOdds longRun() {
    return with(new LongRun().putTo(problem));
  }

  /** The same question, when the players play for another quantity. */
  public TrueOdds optimize(String quantity) {
    Problem played = NamedRewards.of(problem).optimizing(quantity);
    return with(Question.of(problem).putTo(played));
  }

  /** Judges and certifies only on the inputs that settings such as {@code "hp1=1..10"} allow. */
  public TrueOdds settings(String... ranges) {
    return new TrueOdds(problem, origin, List.of(ranges), tolerance);
  }

  /** Judges and certifies with another tolerance, such as {@code "1e-9"}. */
  public TrueOdds tolerance(String limit) {
    try {
      return new TrueOdds(
          problem, origin, settings, new Tolerance(number(limit), tolerance.measure()));
    } catch (IllegalArgumentException e) {
      throw new RefusedException(String.valueOf(e.getMessage()), e);
    }
  }

  /**
   * Solves an input exactly, and checks the result modulo a prime.
   *
   * @param input one input in the contest format, or settings with spaces between them
   * @throws RefusedException if the input is not legal, or the model has a mistake
   */
  public ExactValue solve(String input) {
    SeveralAnswers.refuse(problem, "solve, unlike solveAll,");
    return solveAll(input).get(0);
  }

  /** Every number of an input's answer, exactly. */
  public List<ExactValue> solveAll(String input) {
    return run(
        solver ->
            solver.exact(List.of(parse(input)), Method.TUNED).get(0).numbers().stream()
                .map(number -> new ExactValue(number.exact()))
                .toList());
  }

  /** A proven lower and upper bound, at most 10^-places apart, without the cost of the fraction. */
  public List<ExactValue> bounds(String input, int places) {
    return use(
        input, value -> value.ends(Value.bitsFor(places)).stream().map(ExactValue::new).toList());
  }

  /** The answer's numerator times its denominator's inverse, without the cost of the fraction. */
  public long residue(String input, long modulus) {
    if (modulus < 2) {
      throw new RefusedException("a modulus must be at least 2");
    }
    Exact residue = use(input, value -> value.residue(BigInteger.valueOf(modulus)).value());
    if (residue instanceof Rational whole) {
      return whole.numerator().longValue();
    }
    throw new RefusedException("the answer is " + residue + ", which has no residue");
  }

  /**
   * The answer as a rational function of one input.
   *
   * @param others a setting such as {@code "n=5"} for each other input
   */
  public ExactFormula formula(String name, String... others) {
    Problem free = FormulaSearch.freeing(problem, name);
    return new ExactFormula(
        with(free)
            .run(
                solver ->
                    new FormulaSearch(solver, OneFree.of(free.signature(), List.of(others), name))
                        .find(0)));
  }

  /**
   * A value of one input, to so many decimal places, at which the answer crosses a value such as
   * {@code "1/2"}.
   *
   * @param inputs a setting for each other input, and perhaps a range such as {@code "p=0..1"} for
   *     this one
   * @throws RefusedException if none is found, which does not prove that there is none
   */
  public Bracket find(String name, String equals, int places, String... inputs) {
    if (places < 0 || places > Decimals.MAX_PLACES) {
      throw new RefusedException("the places must be 0 to " + Decimals.MAX_PLACES);
    }
    Problem free = FormulaSearch.freeing(problem, name);
    Crossing found =
        with(free)
            .run(
                solver ->
                    new CrossingSearch(
                            solver,
                            OneFree.of(free.signature(), List.of(inputs), name),
                            number(equals),
                            places)
                        .find());
    return new Bracket(
        found.value(),
        found.lower().point().toBigFraction(),
        found.upper().point().toBigFraction(),
        found.seen());
  }

  /** Judges a function on the golden cases. It is called from one thread at a time. */
  public Judgement judge(ToDoubleFunction<Inputs> solution) {
    return judge(solution, 0);
  }

  /** Judges a function on the golden cases, and then on so many more inputs. */
  public Judgement judge(ToDoubleFunction<Inputs> solution, int stress) {
    JavaFunction function = function(solution);
    Domain domain = Settings.domain(problem.signature(), settings);
    Optional<Folder> golden =
        origin != null && settings.isEmpty() && problem.has(FastAnswers.class)
            ? Folder.Bundled.golden(origin)
            : Optional.empty();
    return run(
        solver -> {
          TestCases source = new TestCases(solver);
          Edge edge = new Edge(solver, domain);
          return new Judgement(
              new Judge(source, edge, tolerance, function, false)
                  .judge(source.golden(edge, golden, 1), stress, 1));
        });
  }

  /** Holds a function to the tolerance on every input. It is called from one thread at a time. */
  public Certification certify(ToDoubleFunction<Inputs> solution) {
    JavaFunction function = function(solution);
    return run(
        solver ->
            new Certification(
                new Certifier(
                        solver,
                        Settings.domain(problem.signature(), settings),
                        tolerance,
                        null,
                        function,
                        null)
                    .run(),
                problem.signature()));
  }

  private JavaFunction function(ToDoubleFunction<Inputs> solution) {
    Threshold.refuse(problem, "a function");
    SeveralAnswers.refuse(problem, "a function");
    return new JavaFunction(
        input -> solution.applyAsDouble(new Inputs(problem.signature(), input)),
        problem.description().output());
  }

  private TrueOdds with(Problem other) {
    return new TrueOdds(other, origin, settings, tolerance);
  }

  private static Rational number(String text) {
    try {
      return NumberText.parse(text);
    } catch (NumberFormatException e) {
      throw new RefusedException(UserText.quote(text) + " " + e.getMessage(), e);
    }
  }

  private Input parse(String text) {
    Signature signature = problem.signature();
    List<String> words = List.of(text.strip().split("\\s+"));
    if (!(text.isBlank() && signature.fields().stream().noneMatch(Field::needed))
        && signature.names().stream().noneMatch(name -> words.get(0).startsWith(name + "="))) {
      return signature.parse(text);
    }
    Domain domain = Settings.complete(signature, text.isBlank() ? List.of() : words);
    domain.requireAtMost(1, "solve");
    Input input = domain.inputs().iterator().next();
    signature.check(input);
    return input;
  }

  private <T> T use(String input, Function<Value, T> use) {
    SeveralAnswers.refuse(problem, "this method");
    return run(
        solver ->
            solver.map(List.of(parse(input)), answer -> use.apply(answer.numbers().get(0))).get(0));
  }

  /** A model file's code may hang, so it is watched. */
  private <T> T run(Function<Solver, T> work) {
    Solver solver = new Solver(problem, Budget.DEFAULT);
    return origin == null || BuiltIns.NAMES.contains(origin.problem())
        ? work.apply(solver)
        : Watchdog.run(Watchdog.DEFAULT_SECONDS, () -> work.apply(solver));
  }
}
