package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.OneFree;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Polynomial;
import dev.trueodds.number.Rational;
import dev.trueodds.number.RationalFunction;
import dev.trueodds.problem.HasUnknown;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Fitting;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds an answer as a rational function of one input. The source shows that the game does not
 * branch on that input, so all points have one graph, except where a chance is 0. A few
 * explorations give each coefficient as a function; the answer is then interpolated, and held to
 * the ordinary solvers at a random point and at a simple one.
 */
public final class FormulaSearch {
  /** Of the numerator and the denominator together. */
  public static final int MAX_DEGREE = 2000;

  private static final int MOST_SKIPPED = 20;
  private static final int MOST_SOLVED_EXCEPTIONS = 8;

  /** In which part of its range, in thousandths, the model is first tried. */
  private static final int[] TRIED = {500, 200, 20, 800, 980, 1};

  private final Solver solver;
  private final OneFree free;
  private final Interval range;
  private final Budget budget;
  private final SplittableRandom random = new SplittableRandom();
  private final List<Rational> simple = new ArrayList<>();
  private Rational generic;
  private BigInteger denominator;

  /** The problem must have the unknown among its inputs. */
  public FormulaSearch(Solver solver, OneFree free) {
    this.solver = solver;
    this.free = free;
    budget = solver.budget();
    range = new Interval(free.range().low(), free.range().high());
    generic = range.lower();
    denominator = Rational.of(100).divide(range.width()).ceiling();
  }

  /** With the name as an input, also if the model defines it. The question stays. */
  public static Problem freeing(Problem problem, String name) {
    return changed(problem, own -> own.freeing(name));
  }

  private static Problem changed(Problem problem, Function<HasUnknown, Problem> change) {
    Problem other = change.apply(problem.ability(HasUnknown.class).orElseThrow());
    return problem instanceof Asked asked ? asked.question().putTo(other) : other;
  }

  /** The formula, with at most so many of the equations behind it. */
  public ClosedForm find(int equations) {
    Problem problem = solver.problem();
    Threshold.refuse(problem, "a formula");
    SeveralAnswers.refuse(problem, "a formula");
    if (free.range().step().signum() != 0 || Question.of(problem) instanceof Quantile) {
      throw new Refusal(
          free.range().step().signum() != 0
              ? "a formula takes a rational input, but " + free.name() + " is a whole number"
              : "a quantile jumps, so it has no formula",
          HasUnknown.OTHERWISE);
    }
    Explored first = firstExploration(changed(problem, own -> own.watching(free.name())));
    if (first.equations().hasDecisions()) {
      throw new Refusal(
          "the best decisions may change with " + free.name() + ", so there is no one formula",
          HasUnknown.OTHERWISE);
    }
    if (equations > 0 && !first.isPlain()) {
      throw new Refusal(
          Control.EXPLAIN,
          " takes the plain mean of one number, with no other question and no discard");
    }
    Game game = first.isPlain() ? Game.ofStarts(first, Method.TUNED, budget.progress()) : null;
    Value atGeneric = game != null ? game.root(0) : prepared(generic, first);
    if (atGeneric.infinity() != null) {
      throw new RefusedException(
          "the answer is "
              + atGeneric.infinity()
              + " for nearly every "
              + free.name()
              + ", so it has no formula");
    }
    CoefficientFit written = new CoefficientFit(first.equations(), generic);
    CoefficientFit merged =
        game == null ? null : new CoefficientFit(game.components().equations(), generic);
    Map.Entry<Rational, Value> check = null;
    for (int index = 0, taken = 1;
        !written.isFixed() || (merged != null && !merged.isFixed());
        index++) {
      if (index - taken > MOST_SKIPPED || taken > MAX_DEGREE + 1) {
        throw taken > MAX_DEGREE
            ? tooHigh()
            : new RefusedException(
                "the game has another graph at each value of "
                    + free.name()
                    + " that was tried, so it has no formula");
      }
      Rational point = simple(index);
      Explored explored = explore(problem, point);
      if (written.add(explored.equations(), point)) {
        taken++;
        Game own = game == null ? null : Game.ofStarts(explored, Method.TUNED, budget.progress());
        merged =
            merged != null && own != null && merged.add(own.components().equations(), point)
                ? merged
                : null;
        check =
            check != null
                ? check
                : Map.entry(point, own != null ? own.root(0) : prepared(point, explored));
      }
    }
    Fitting.Samples samples =
        game == null
            ? bySolving(written)
            : merged != null
                ? Fitting.byResidues(game, merged::at)
                : Fitting.byResidues(game.asWritten(), written::at);
    RationalFunction function =
        Fitting.of(samples, MAX_DEGREE + 2, budget.progress()).orElseThrow(FormulaSearch::tooHigh);
    check(function, atGeneric, requireNonNull(check));
    List<Explanation.Equation> shown =
        equations == 0
            ? List.of()
            : Explanation.withUnknown(
                first, id -> written.function(id).text(free.name()), equations);
    return withExceptions(function, written.critical(), shown);
  }

  private static RefusedException tooHigh() {
    return new TooLargeException(
        "the formula's degrees add up to more than the limit of " + MAX_DEGREE,
        HasUnknown.OTHERWISE);
  }

  private Explored explore(Problem problem, Rational point) {
    return problem.explore(
        List.of(new Solver(problem, budget).bind(free.at(point))),
        Question.of(problem).isMean() ? budget : budget.with(Budget.Want.DETAIL));
  }

  private Value prepared(Rational point, Explored explored) {
    return new Prepared(
            solver.problem(), List.of(solver.bind(free.at(point))), explored, Method.TUNED, budget)
        .answer(0)
        .numbers()
        .get(0);
  }

  /** At one of 2^56 points in a part of the range that the model accepts. */
  private Explored firstExploration(Problem watched) {
    RefusedException first = null;
    for (int thousandths : TRIED) {
      Rational share =
          Rational.of(thousandths, 1000)
              .add(Rational.dyadic(BigInteger.valueOf(1 + random.nextLong(1L << 56)), -66));
      generic = range.lower().add(range.width().multiply(share));
      try {
        return explore(watched, generic);
      } catch (TooLargeException e) {
        throw e;
      } catch (RefusedException e) {
        first = first != null ? first : e;
      }
    }
    throw String.valueOf(requireNonNull(first).getMessage()).contains("inspects")
        ? new Refusal(first, HasUnknown.OTHERWISE)
        : first;
  }

  /** Fractions with short terms near the random point, each with a prime denominator of its own. */
  private synchronized Rational simple(int index) {
    while (simple.size() <= index) {
      denominator = denominator.nextProbablePrime();
      Rational point =
          Rational.of(generic.multiply(Rational.of(denominator)).ceiling(), denominator);
      if (!point.isInteger()) {
        simple.add(point);
      }
    }
    return simple.get(index);
  }

  /** Any other question is answered afresh at each point. */
  private Fitting.Samples bySolving(CoefficientFit coefficients) {
    List<Polynomial> critical = coefficients.critical();
    Solver quiet = new Solver(solver.problem(), budget.quiet());
    Map<Integer, Exact> known = new ConcurrentHashMap<>();
    return new Fitting.Samples() {
      @Override
      public Rational point(int index) {
        return simple(index + MOST_SKIPPED);
      }

      @Override
      public OptionalLong residue(int index, BigInteger prime) {
        if (critical.stream().anyMatch(each -> each.at(point(index)).signum() == 0)) {
          return OptionalLong.empty();
        }
        if (!known.containsKey(index)) {
          known.put(index, quiet.exact(free.at(point(index))));
        }
        return OptionalLong.of(
            ((Rational) requireNonNull(known.get(index))).mod(prime).longValue());
      }
    };
  }

  private void check(
      RationalFunction function, Value atGeneric, Map.Entry<Rational, Value> atSimple) {
    BigInteger prime = BigInteger.valueOf(random.nextLong(1L << 60, 1L << 61)).nextProbablePrime();
    if (!function
            .at(generic)
            .map(value -> Value.of(value).residue(prime).value())
            .equals(Optional.of(atGeneric.residue(prime).value()))
        || !function.at(atSimple.getKey()).equals(Optional.of(atSimple.getValue().exact()))) {
      throw new IllegalStateException("a formula differs from the solver's answer");
    }
  }

  private ClosedForm withExceptions(
      RationalFunction function, List<Polynomial> critical, List<Explanation.Equation> equations) {
    NavigableSet<Rational> roots = new TreeSet<>();
    List<Polynomial> doubts = new ArrayList<>();
    for (Polynomial each : critical) {
      Stream.of(range.lower(), range.upper(), Rational.ZERO, Rational.ONE)
          .filter(end -> each.at(end).signum() == 0)
          .forEach(roots::add);
      Polynomial rest = each;
      for (Rational root : roots) {
        rest = rest.without(root);
      }
      if (rest.degree() == 1) {
        roots.add(rest.get(0).negate().divide(rest.get(1)));
      } else if (rest.mayVanishWithin(range)) {
        doubts.add(rest.primitive());
      }
    }
    List<Rational> inside = roots.stream().filter(range::contains).toList();
    List<ClosedForm.Differing> differing =
        IntStream.range(0, inside.size())
            .mapToObj(
                i ->
                    i < MOST_SOLVED_EXCEPTIONS
                        ? differing(function, inside.get(i))
                        : Optional.of(new ClosedForm.Differing(inside.get(i), "not known")))
            .flatMap(Optional::stream)
            .toList();
    return new ClosedForm(
        free.name(), function, range, differing, doubts.stream().distinct().toList(), equations);
  }

  private Optional<ClosedForm.Differing> differing(RationalFunction function, Rational point) {
    try {
      Exact answer = solver.exact(free.at(point));
      return function.at(point).equals(Optional.of(answer))
          ? Optional.empty()
          : Optional.of(new ClosedForm.Differing(point, Decimals.abridged(answer)));
    } catch (RefusedException e) {
      return Optional.of(new ClosedForm.Differing(point, "refused"));
    }
  }
}
