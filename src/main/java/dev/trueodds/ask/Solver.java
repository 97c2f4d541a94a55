package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.MixedFamily;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers inputs of one problem, on every core, with one solve for each set of equal rules. */
public record Solver(Problem problem, Budget budget) {
  /** Binds an input, and refuses it if it fails the model's condition. */
  public Instance bind(Input input) {
    try {
      return problem.bind(input);
    } catch (IllegalInputException e) {
      throw new RefusedException(String.valueOf(e.getMessage()), e);
    }
  }

  public Explored explore(Input input) {
    return problem.explore(List.of(bind(input)), budget);
  }

  /** The equations of an input's plain mean, with the labels of decisions, for the named use. */
  public Explored exploreLabelled(Input input, Control use) {
    Explored explored = problem.explore(List.of(bind(input)), budget.with(Budget.Want.LABELS));
    if (!explored.isPlain()) {
      throw new Refusal(
          use,
          " takes the plain mean of one number, with no other question, no ",
          Control.OPTIMIZE,
          " and no discard");
    }
    return explored;
  }

  public Exact exact(Input input) {
    return exact(List.of(input), Method.TUNED).get(0).value();
  }

  /** Explores instances that share a graph. Nothing is solved until it is asked for. */
  public Prepared prepare(List<Instance> family, Method method, Budget each) {
    return Prepared.of(problem, family, method, each);
  }

  public List<Answer> exact(List<Input> inputs, Method method) {
    return map(inputs, method, true, Answer::exactly);
  }

  /** Uses each answer while its game is at hand. The result must not keep the answer's values. */
  public <T> List<T> map(List<Input> inputs, Function<Answer, T> use) {
    return map(inputs, Method.TUNED, false, use);
  }

  /** With {@code exactly}, all the fractions of a family come from one solve. */
  public <T> List<T> map(
      List<Input> inputs, Method method, boolean exactly, Function<Answer, T> use) {
    return byFamily(
        inputs,
        (family, each) -> {
          Prepared prepared = prepare(family, method, each);
          if (exactly) {
            prepared.solveAll(true);
          }
          List<T> results = new ArrayList<>();
          for (int member = 0; member < family.size(); member++) {
            try {
              results.add(use.apply(prepared.answer(member)));
            } catch (RefusedException e) {
              // Only a missing residue has this cause.
              throw e.getCause() instanceof ArithmeticException
                  ? new Refusal(e, "; the input is " + family.get(member).input().quoted())
                  : e;
            }
          }
          return results;
        });
  }

  /** Answers that keep only an enclosure, and solve their input again if that cannot decide. */
  public List<Answer> enclosed(List<Input> inputs) {
    return map(inputs, this::detached);
  }

  /** The answer without its game. */
  public Answer detached(Answer answer) {
    List<Input> input = List.of(answer.input());
    AtomicReference<@Nullable Answer> exact = new AtomicReference<>();
    List<Value> numbers = new ArrayList<>();
    for (Value number : answer.numbers()) {
      int index = numbers.size();
      numbers.add(
          number.detached(
              () ->
                  requireNonNull(
                          exact.updateAndGet(
                              known -> known != null ? known : exact(input, Method.TUNED).get(0)))
                      .numbers()
                      .get(index)
                      .exact()));
    }
    return new Answer(answer.input(), numbers, answer.states());
  }

  /** The same, or if there is a modulus the residues as whole numbers in their place. */
  public List<Answer> forJudging(List<Input> inputs, @Nullable BigInteger modulus) {
    return modulus == null ? enclosed(inputs) : map(inputs, answer -> answer.modulo(modulus));
  }

  /** Exact answers that rest on no enclosure, so that they can put enclosures to the test. */
  public List<Answer> independently(List<Input> inputs) {
    return byFamily(
        inputs,
        (family, each) -> {
          Prepared prepared = prepare(family, Method.TUNED, each);
          prepared.solveAll(false);
          return IntStream.range(0, family.size())
              .mapToObj(member -> prepared.answer(member).exactly())
              .toList();
        });
  }

  /** The model's own fast path, or if it has none the engine's solver in doubles. */
  public List<Double> fast(List<Input> inputs) {
    return byFamily(inputs, (family, each) -> Arrays.stream(fast(family, each)).boxed().toList());
  }

  public double fast(Input input) {
    return fast(List.of(bind(input)), budget)[0];
  }

  /** As {@link #fast(List)}, for instances that share a graph. */
  public double[] fast(List<Instance> family, Budget each) {
    return problem
        .ability(FastAnswers.class)
        .map(own -> own.answers(family))
        .orElseGet(() -> standIn(prepare(family, Method.TUNED, each), family, each));
  }

  /** The engine's solver in doubles. An input gets the same double whatever company it is in. */
  public double[] standIn(Prepared prepared, List<Instance> family, Budget each) {
    Threshold.refuse(problem, "the engine's double solver");
    SeveralAnswers.refuse(problem, "the engine's double solver");
    return IntStream.range(0, family.size())
        .mapToDouble(
            i ->
                prepared.roundsAsIfAlone()
                    ? prepared.answer(i).numbers().get(0).inDoubles()
                    : fast(List.of(family.get(i)), each.quiet())[0])
        .toArray();
  }

  /**
   * Lists the totals up to a bound; with none, all, or until under a millionth is left. The chances
   * are exact.
   */
  public Distribution distribution(Input input, @Nullable Rational upTo, Method method) {
    return listing(input, new Distribution.Wanted(null, upTo, -1, false), method);
  }

  public Distribution listing(Input input, Distribution.Wanted wanted, Method method) {
    Threshold.refuse(problem, "a distribution");
    SeveralAnswers.refuse(problem, "a distribution");
    return new Listings(
            problem,
            bind(input),
            wanted,
            method,
            budget.with(Budget.Want.DETAIL).with(Budget.Want.OUTCOMES))
        .distribution();
  }

  public Solver asking(Question question) {
    return new Solver(question.putTo(problem), budget);
  }

  /** Applies a task to each family, and returns its results in the order of the inputs. */
  public <T> List<T> byFamily(
      List<Input> inputs, BiFunction<List<Instance>, Budget, List<T>> task) {
    List<Instance> instances = new ArrayList<>();
    for (Input input : inputs) {
      instances.add(bind(input));
    }
    List<T> results = new ArrayList<>(Collections.nCopies(inputs.size(), null));
    solveAll(
        instances, problem.families(instances, budget.progress()), task, results, new AtomicLong());
    return results;
  }

  /** Threads set different places of the results. */
  private <T> void solveAll(
      List<Instance> instances,
      List<int[]> families,
      BiFunction<List<Instance>, Budget, List<T>> task,
      List<T> results,
      AtomicLong done) {
    boolean alone = families.size() == 1;
    Consumer<int[]> solve =
        family -> {
          List<T> answers =
              task.apply(Instance.select(instances, family), alone ? budget : budget.quiet());
          for (int member = 0; member < family.length; member++) {
            results.set(family[member], answers.get(member));
          }
          if (!alone) {
            budget
                .progress()
                .advance("solving inputs", done.addAndGet(family.length), instances.size());
          }
        };
    Parallel.map(
        families.size(),
        i -> {
          inParts(families.get(i), solve, parts -> solveAll(instances, parts, task, results, done));
          return i;
        });
  }

  /**
   * Applies a task to the positions of a family, or to parts of it: if a step tells its members
   * apart, or if their states together pass the budget. The task must explore before it records
   * anything.
   */
  public static void inParts(int[] family, Consumer<int[]> task) {
    inParts(family, task, parts -> parts.forEach(part -> inParts(part, task)));
  }

  private static void inParts(int[] family, Consumer<int[]> task, Consumer<List<int[]>> regroup) {
    try {
      task.accept(family);
    } catch (MixedFamily e) {
      regroup.accept(
          e.parts().stream()
              .map(part -> Arrays.stream(part).map(i -> family[i]).toArray())
              .toList());
    } catch (TooLargeException e) {
      if (family.length == 1) {
        throw e;
      }
      // The first goes alone, so a game that is too large in itself is refused soon.
      task.accept(Arrays.copyOf(family, 1));
      int middle = family.length / 2 + 1;
      inParts(Arrays.copyOfRange(family, 1, middle), task, regroup);
      if (middle < family.length) {
        inParts(Arrays.copyOfRange(family, middle, family.length), task, regroup);
      }
    }
  }
}
