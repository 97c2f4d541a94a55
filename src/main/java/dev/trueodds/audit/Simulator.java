package dev.trueodds.audit;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Names;
import dev.trueodds.mark.ErrorMap;
import dev.trueodds.number.BinaryFormat;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.solve.FloatRun;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solution;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Solves one input's equations in floating point, and measures the result against the truth. */
final class Simulator {
  private static final int LISTED_DECISIONS = 200;

  /** Enclosures hold about 90 bits, so beyond this the states are solved exactly. */
  private static final int ENCLOSED_BITS = 64;

  private final Explored explored;
  private final Names names;
  private final Rational answer;
  private final Tolerance tolerance;
  private final Progress progress;
  private final Components components;
  private final Equations equations;
  private final Game game;
  private final int[] reached;

  Simulator(Explored explored, Rational answer, Tolerance tolerance, Progress progress) {
    this.explored = explored;
    this.names = explored.names();
    this.answer = answer;
    this.tolerance = tolerance;
    this.progress = progress;
    game = new Game(explored, explored.starts(), Method.TUNED, progress);
    components = game.components();
    equations = components.equations();

    reached = IntStream.range(0, components.reached()).map(components::member).toArray();
  }

  Simulation at(int bits) {
    FloatRun floats = game.inFloats(bits);
    int[] states = Arrays.stream(reached).filter(names::isState).toArray();
    List<Value> values = Arrays.stream(states).mapToObj(game::value).toList();
    // Tiny values are lost in a ball's allowance for underflow.
    boolean enclosed =
        bits <= ENCLOSED_BITS
            && values.stream()
                .allMatch(
                    value ->
                        value.radius() <= 0x1p-70 * Math.abs(value.high())
                            && Double.isFinite(value.high()));
    List<? extends Exact> truth =
        enclosed
            ? values.stream()
                .map(value -> Rational.from(value.high()).add(Rational.from(value.low())))
                .toList()
            : exact(states);
    double[] errors =
        IntStream.range(0, states.length)
            .mapToDouble(i -> error(floats, states[i], truth.get(i)).doubleValue())
            .toArray();
    Rational leastNormal =
        Rational.dyadic(BigInteger.ONE, BinaryFormat.withBits(bits).minExponent());
    int underflows =
        (int)
            truth.stream()
                .filter(
                    value ->
                        value.signum() != 0 && ((Rational) value).abs().compareTo(leastNormal) < 0)
                .count();
    List<Simulation.StateError> worstFirst =
        IntStream.range(0, states.length)
            .mapToObj(
                i ->
                    new Simulation.StateError(
                        names.name(states[i]), truth.get(i).doubleValue(), errors[i]))
            .sorted(Comparator.comparingDouble(Simulation.StateError::error).reversed())
            .toList();
    List<Mistake> mistakes = mistakes(floats.policy());
    List<Simulation.Width> precisions = precisions(bits);
    int lastFailure =
        precisions.stream()
            .filter(precision -> !precision.ok())
            .mapToInt(Simulation.Width::bits)
            .max()
            .orElse(0);
    return new Simulation(
        bits,
        error(floats, explored.starts()[0], answer),
        worstFirst,
        growth(states, errors),
        map(states, errors),
        mistakes.size(),
        Parallel.map(Math.min(mistakes.size(), LISTED_DECISIONS), i -> priced(mistakes.get(i))),
        underflows,
        precisions,
        precisions.stream()
            .mapToInt(Simulation.Width::bits)
            .filter(each -> each > lastFailure)
            .min());
  }

  private List<Exact> exact(int[] nodes) {
    return Solution.of(explored, nodes, Method.TUNED, progress).values();
  }

  private Exact error(FloatRun floats, int node, Exact truth) {
    return floats
        .computed(node)
        .map(value -> tolerance.measure().error(value, truth))
        .orElse(Infinity.POSITIVE);
  }

  private List<Simulation.Width> precisions(int asked) {
    int[] tried =
        IntStream.concat(IntStream.rangeClosed(2, 53), IntStream.of(64, 113, asked))
            .distinct()
            .sorted()
            .toArray();
    AtomicInteger done = new AtomicInteger();
    return Parallel.map(
        tried.length,
        i -> {
          Exact error = error(game.inFloats(tried[i]), explored.starts()[0], answer);
          progress.advance("trying precisions", done.incrementAndGet(), tried.length);
          return new Simulation.Width(tried[i], error, tolerance.allows(error));
        });
  }

  /** A state's distance from the end is the longest chain of states, counting a cycle as one. */
  private ErrorMap growth(int[] states, double[] errors) {
    int[] distance = new int[equations.size()];
    for (int c = 0; c < components.count(); c++) {
      int[] members = components.members(c);
      int below =
          Arrays.stream(members)
              .flatMap(node -> IntStream.range(equations.first(node), equations.end(node)))
              .map(edge -> distance[equations.target(edge)])
              .max()
              .orElse(0);
      int own = below + (Arrays.stream(members).anyMatch(names::isState) ? 1 : 0);
      Arrays.stream(members).forEach(node -> distance[node] = own);
    }
    ErrorMap growth =
        new ErrorMap(
            new ErrorMap.Axis(
                "steps from the end", 1, 1, Math.max(1, distance[explored.starts()[0]])),
            ErrorMap.Axis.NONE);
    for (int i = 0; i < states.length; i++) {
      growth.add(distance[states[i]], 0, errors[i]);
    }
    return growth;
  }

  /** Over the two whole-number fields of the state that range widest. */
  private ErrorMap map(int[] states, double[] errors) {
    List<Map<String, Long>> fields = Arrays.stream(states).mapToObj(names::fields).toList();
    Map<String, LongSummaryStatistics> ranges = new LinkedHashMap<>();
    fields.forEach(
        state ->
            state.forEach(
                (name, value) ->
                    ranges
                        .computeIfAbsent(name, key -> new LongSummaryStatistics())
                        .accept(value)));
    List<ErrorMap.Axis> axes = new ArrayList<>();
    ranges.forEach(
        (name, range) ->
            axes.add(
                new ErrorMap.Axis(
                    name,
                    (double) range.getMin(),
                    1,
                    (long) Math.min(1e15, 1.0 + range.getMax() - range.getMin()))));
    axes.removeIf(axis -> axis.values() < 2);
    axes.sort(Comparator.comparingLong(ErrorMap.Axis::values).reversed());
    axes.addAll(List.of(ErrorMap.Axis.NONE, ErrorMap.Axis.NONE));
    ErrorMap map = new ErrorMap(axes.get(0), axes.get(1));
    for (int i = 0; i < states.length; i++) {
      map.add(
          coordinate(fields.get(i), axes.get(0)),
          coordinate(fields.get(i), axes.get(1)),
          errors[i]);
    }
    return map;
  }

  private static double coordinate(Map<String, Long> fields, ErrorMap.Axis axis) {
    Long value = fields.get(axis.name());
    return value == null ? axis.low() : value.doubleValue();
  }

  private record Mistake(int node, int taken, int best, Exact margin) {}

  /** Exact values settle each decision unless enclosures prove that floating point chose well. */
  private List<Mistake> mistakes(int[] taken) {
    int[] doubtful =
        Arrays.stream(reached)
            .filter(
                node ->
                    equations.isDecision(node)
                        && IntStream.range(equations.first(node), equations.end(node))
                            .anyMatch(
                                edge ->
                                    equations.target(edge) != equations.target(taken[node])
                                        && !game.isWorse(node, edge)))
            .toArray();
    int[] wanted =
        Arrays.stream(doubtful)
            .flatMap(node -> IntStream.of(node, equations.target(taken[node])))
            .toArray();
    Solution solution = Solution.of(explored, wanted, Method.TUNED, progress);
    return IntStream.range(0, doubtful.length)
        .mapToObj(
            i ->
                new Mistake(
                    doubtful[i],
                    wanted[2 * i + 1],
                    solution.choice(doubtful[i]),
                    ErrorMeasure.ABSOLUTE.error(
                        solution.values().get(2 * i + 1), solution.values().get(2 * i))))
        .filter(mistake -> mistake.margin.signum() != 0)
        .sorted(Comparator.comparingDouble(mistake -> -mistake.margin.doubleValue()))
        .toList();
  }

  /** The loss is the margin times the expected number of visits, when play deviates only here. */
  private Simulation.WrongTurn priced(Mistake mistake) {
    int[] policy = game.likelyPolicy();
    policy[mistake.node] = equations.edgeTo(mistake.node, mistake.taken);
    Components visits = Components.of(equations.under(policy), explored.starts());
    boolean trapped =
        IntStream.range(0, visits.count())
            .anyMatch(
                c ->
                    visits.isClosed(c)
                        && Arrays.stream(visits.members(c)).anyMatch(node -> node == mistake.node));
    double cost =
        trapped
            ? Double.POSITIVE_INFINITY
            : mistake.margin.doubleValue() * game.visits(policy, node -> node == mistake.node);
    return new Simulation.WrongTurn(
        names.name(mistake.node),
        option(mistake.node, mistake.taken),
        option(mistake.node, mistake.best),
        mistake.margin,
        cost);
  }

  private String option(int node, int target) {
    return names.option(
        node, explored.equations().edgeTo(node, target) - explored.equations().first(node));
  }
}
