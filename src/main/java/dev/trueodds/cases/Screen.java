package dev.trueodds.cases;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Prepared;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Parallel;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Cheap facts about candidate inputs, from enclosures. They guide a choice, and decide nothing. */
public final class Screen {

  private static final long LONGEST_FRACTION_BITS = 34_000;

  private final Solver solver;
  private final OutputFormat format;
  private final Map<Input, Finding> known = new LinkedHashMap<>();

  /** Whether an input that the model fails on, in any way, is taken to be too large for it. */
  private final boolean forgives;

  sealed interface Finding {}

  /**
   * An input that the model does not solve.
   *
   * @param costly whether it is past a limit, and did not just fail
   */
  record Beyond(String cause, boolean costly) implements Finding {}

  record NearTie() implements Finding {}

  /**
   * What an input's game is like.
   *
   * @param steps the expected length of the game
   * @param size the nodes and edges of its equations
   * @param drift the error of the model's fast path, if it has one
   */
  record Facts(double answer, double steps, double drift, long size) implements Finding {
    /** Large when the answer is far from both 0 and 1, so that printing either one fails. */
    double interest() {
      return Double.isFinite(answer)
          ? Math.min(0.25, Math.min(Math.abs(answer), Math.abs(answer - 1)))
          : 0;
    }
  }

  Screen(Solver solver, boolean forgives) {
    this.forgives = forgives;
    this.solver = solver;
    format = solver.problem().description().output();
  }

  /**
   * The inputs that are small enough to solve and can be rounded safely, without repeats and in
   * their order.
   */
  List<Input> feasible(List<Input> inputs) {
    List<Input> distinct = List.copyOf(new LinkedHashSet<>(inputs));
    List<Input> fresh = distinct.stream().filter(input -> !known.containsKey(input)).toList();
    AtomicInteger done = new AtomicInteger(known.size());
    List<Finding> findings =
        Parallel.map(
            fresh.size(),
            i -> {
              Finding finding = examine(fresh.get(i));
              solver.budget().progress().advance("choosing cases", done.incrementAndGet(), -1);
              return finding;
            });
    for (int i = 0; i < fresh.size(); i++) {
      known.put(fresh.get(i), findings.get(i));
    }
    return distinct.stream().filter(input -> known.get(input) instanceof Facts).toList();
  }

  /** The facts about a feasible input. */
  Facts facts(Input input) {
    return (Facts) requireNonNull(known.get(input));
  }

  /** Why each candidate that was too large was so, in the order in which they were offered. */
  List<String> excesses() {
    return known.values().stream()
        .filter(Beyond.class::isInstance)
        .map(finding -> ((Beyond) finding).cause())
        .toList();
  }

  /** A limit may be met while solving as well as while exploring. */
  Finding examine(Input input) {
    if (CaseFiles.bytesAlone(solver.problem().signature(), input) > InputText.MAX_BYTES) {
      return new Beyond(
          "its file is larger than the limit of " + (InputText.MAX_BYTES >> 20) + " MB", true);
    }
    try {
      return measure(List.of(solver.bind(input)));
    } catch (RefusedException e) {
      if (!forgives && !(e instanceof TooLargeException)) {
        throw e;
      }
      return new Beyond(solver.budget().progress().wording().of(e), e instanceof TooLargeException);
    } catch (OutOfMemoryError e) {
      return new Beyond("the heap is too small for it", true);
    }
  }

  private Finding measure(List<Instance> instance) {
    Prepared prepared = solver.prepare(instance, Method.TUNED, solver.budget().generated());
    List<Value> numbers = prepared.answer(0).numbers();
    if (format.exact() && numbers.stream().anyMatch(number -> number.isNearTie(format.digits()))) {
      return new NearTie();
    }
    if (format.fraction()
        && numbers.stream()
            .anyMatch(number -> number.exactIfShort(LONGEST_FRACTION_BITS).isEmpty())) {
      return new Beyond("its fraction has over 10,000 digits", true);
    }
    Value value = numbers.isEmpty() ? Value.of(Rational.ZERO) : numbers.get(0);
    double answer = value.high();
    if (Double.isInfinite(answer)) {
      return new Facts(answer, 0, 0, prepared.size());
    }
    double steps = prepared.steps();
    double drift =
        solver.problem().has(FastAnswers.class)
            ? Math.abs(solver.fast(instance, solver.budget())[0] - answer - value.low())
                / Math.max(1, Math.abs(answer))
            : 0;
    return new Facts(answer, steps, drift, prepared.size());
  }
}
