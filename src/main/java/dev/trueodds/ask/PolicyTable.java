package dev.trueodds.ask;

import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Player;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solution;
import dev.trueodds.support.Control;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The best choice at every decision of an input, proved by exact values. */
public record PolicyTable(Answer answer, List<Row> rows) {
  /**
   * One decision.
   *
   * @param ties the other options of equal value. Taking one for ever need not be as good
   * @param margin how much worse the best option that does not tie is; null if all tie
   */
  public record Row(
      String state,
      Player player,
      String best,
      List<String> ties,
      Exact value,
      @Nullable Exact margin) {}

  public static PolicyTable of(Solver solver, Input input, Method method) {
    Explored explored = solver.exploreLabelled(input, Control.POLICY);
    Equations equations = explored.equations();
    int[] decisions = IntStream.range(0, equations.size()).filter(equations::isDecision).toArray();
    BitSet wanted = new BitSet();
    wanted.set(explored.starts()[0]);
    for (int node : decisions) {
      wanted.set(node);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        wanted.set(equations.target(edge));
      }
    }
    int[] nodes = wanted.stream().toArray();
    Solution solution = Solution.of(explored, nodes, method, solver.budget().progress());
    IntFunction<Exact> value = node -> solution.values().get(Arrays.binarySearch(nodes, node));
    List<Row> rows =
        Arrays.stream(decisions)
            .mapToObj(node -> row(explored, node, solution.choice(node), value))
            .toList();
    return new PolicyTable(
        new Answer(input, value.apply(explored.starts()[0]), explored.states()), rows);
  }

  private static Row row(Explored explored, int node, int choice, IntFunction<Exact> value) {
    Equations equations = explored.equations();
    int chosen = equations.edgeTo(node, choice);
    Exact best = value.apply(node);
    Exact runnerUp = null;
    List<String> ties = new ArrayList<>();
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      Exact other = value.apply(equations.target(edge));
      if (other.equals(best)) {
        if (edge != chosen) {
          ties.add(explored.names().option(node, edge - equations.first(node)));
        }
      } else if (runnerUp == null
          || equations.player(node).sign() * Exact.compare(other, runnerUp) > 0) {
        runnerUp = other;
      }
    }
    return new Row(
        explored.names().name(node),
        equations.player(node),
        explored.names().option(node, chosen - equations.first(node)),
        ties,
        best,
        runnerUp == null ? null : ErrorMeasure.ABSOLUTE.error(runnerUp, best));
  }
}
