package dev.trueodds.solve.reference;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.order.EliminationOrder;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.game.StrategyIteration;
import dev.trueodds.solve.game.Valuation;
import dev.trueodds.support.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Solves the equations as one would by hand: from the end, isolating and substituting. */
public final class PlainSolver<T> implements Valuation {
  private static final int INEXACT_ROUNDS = 200;

  private final Arithmetic<T> arithmetic;
  private final Equations equations;
  private final Map<Integer, T> coefficients;
  private final T zero;
  private final List<@Nullable T> values;
  private final int[] choices;
  private final Part.Cutter cutter;

  /** {@code x = constant + sum of weight * unknown}; the weights add to {@code 1 - leaving}. */
  private final class Row {
    final TreeMap<Integer, T> unknowns = new TreeMap<>();
    T constant = zero;
    T leaving = zero;
  }

  private PlainSolver(Arithmetic<T> arithmetic, Equations equations, Map<Integer, T> coefficients) {
    this.arithmetic = arithmetic;
    this.equations = equations;
    this.coefficients = coefficients;
    zero = arithmetic.of(Rational.ZERO);
    values = new ArrayList<>(Collections.nCopies(equations.size(), null));
    choices = StrategyIteration.firstOptions(equations);
    cutter = new Part.Cutter(equations);
  }

  /** Solves the components of a {@link FiniteGame}. */
  public static <T> PlainSolver<T> solve(
      Components components, Arithmetic<T> arithmetic, Progress progress) {
    return new PlainSolver<>(arithmetic, components.equations(), new HashMap<>())
        .solveAll(components, progress);
  }

  public T value(int node) {
    return requireNonNull(values.get(node));
  }

  /** The exact value of what was computed; empty if that is not a finite number. */
  public Optional<Rational> exact(int node) {
    return arithmetic.exact(value(node));
  }

  /** The edge taken at each decision. */
  public int[] policy() {
    return choices;
  }

  @Override
  public int compare(int first, int second) {
    return arithmetic.compare(value(first), value(second));
  }

  @Override
  public int signum(int node) {
    return arithmetic.compare(value(node), zero);
  }

  private PlainSolver<T> solveAll(Components components, Progress progress) {
    for (int c = 0; c < components.count(); c++) {
      int node = components.member(components.from(c));
      if (values.get(node) != null) {
        continue;
      }
      switch (components.kind(c)) {
        case SUM -> values.set(node, row(node, Map.of()).constant);
        case CHOICE -> values.set(node, best(node));
        case GAME -> solveGame(cutter.cut(components.members(c)));
        case CLOSED ->
            Arrays.stream(components.members(c)).forEach(member -> values.set(member, zero));
        case CYCLE ->
            eliminate(EliminationOrder.of(components, c, cutter, Double.MAX_VALUE).nodes());
      }
      progress.advance("solving plainly", components.to(c), components.reached());
    }
    return this;
  }

  private T best(int node) {
    for (int edge = equations.first(node) + 1; edge < equations.end(node); edge++) {
      if (equations.player(node).sign()
              * compare(equations.target(edge), equations.target(choices[node]))
          > 0) {
        choices[node] = edge;
      }
    }
    return value(equations.target(choices[node]));
  }

  /**
   * The node's equation, with the known values put in and the unknowns numbered by {@code rank}.
   */
  private Row row(int node, Map<Integer, Integer> rank) {
    Row row = new Row();
    row.constant = coefficient(equations.constant(node));
    row.leaving = coefficient(equations.exit(node));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      T weight = coefficient(equations.weight(edge));
      Integer unknown = rank.get(equations.target(edge));
      if (unknown != null) {
        row.unknowns.put(unknown, weight);
      } else {
        row.constant =
            arithmetic.add(
                row.constant, arithmetic.multiply(weight, value(equations.target(edge))));
        row.leaving = rank.isEmpty() ? zero : arithmetic.add(row.leaving, weight);
      }
    }
    return row;
  }

  private void eliminate(int[] order) {
    Map<Integer, Integer> rank = new HashMap<>();
    for (int node : order) {
      rank.put(node, rank.size());
    }
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < order.length; i++) {
      Row row = row(order[i], rank);
      while (!row.unknowns.isEmpty() && row.unknowns.firstKey() < i) {
        Map.Entry<Integer, T> term = row.unknowns.pollFirstEntry();
        substitute(row, term.getValue(), rows.get(term.getKey()));
      }
      if (row.unknowns.remove(i) != null) {
        isolate(row);
      }
      rows.add(row);
    }
    for (int i = order.length - 1; i >= 0; i--) {
      T value = rows.get(i).constant;
      for (Map.Entry<Integer, T> term : rows.get(i).unknowns.entrySet()) {
        value =
            arithmetic.add(
                value, arithmetic.multiply(term.getValue(), value(order[term.getKey()])));
      }
      values.set(order[i], value);
    }
  }

  private void substitute(Row row, T weight, Row solved) {
    row.constant = arithmetic.add(row.constant, arithmetic.multiply(weight, solved.constant));
    row.leaving = arithmetic.add(row.leaving, arithmetic.multiply(weight, solved.leaving));
    solved.unknowns.forEach(
        (unknown, its) ->
            row.unknowns.merge(unknown, arithmetic.multiply(weight, its), arithmetic::add));
  }

  /** Turns x = c + p x into x = c / (1 - p). Summing the rest gives 1 - p with no cancellation. */
  private void isolate(Row row) {
    T rest = row.unknowns.values().stream().reduce(row.leaving, arithmetic::add);
    row.constant = arithmetic.divide(row.constant, rest);
    row.leaving = arithmetic.divide(row.leaving, rest);
    row.unknowns.replaceAll((unknown, weight) -> arithmetic.divide(weight, rest));
  }

  private void solveGame(Part part) {
    int[] policy = StrategyIteration.firstOptions(part.equations());
    PlainSolver<T> best =
        new StrategyIteration(part.equations(), policy)
            .run(
                linear -> {
                  PlainSolver<T> trial =
                      new PlainSolver<>(arithmetic, linear.equations(), coefficients);
                  for (int node = part.inner(); node < part.size(); node++) {
                    trial.values.set(node, value(part.original(node)));
                  }
                  return trial.solveAll(linear, Progress.NONE);
                },
                arithmetic.isExact() ? Long.MAX_VALUE : INEXACT_ROUNDS);
    part.exportPolicy(policy, choices);
    for (int node = 0; node < part.inner(); node++) {
      values.set(part.original(node), best.value(node));
    }
  }

  private T coefficient(int id) {
    return coefficients.computeIfAbsent(
        id, key -> arithmetic.of(equations.coefficients().get(key)));
  }
}
