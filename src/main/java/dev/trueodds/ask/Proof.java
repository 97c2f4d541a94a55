package dev.trueodds.ask;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solution;
import dev.trueodds.support.Control;

/**
 * What a stranger needs to check an answer: the equations as they were explored, and with decisions
 * every node's value and both players' policies.
 *
 * @param solution that of every node, or without decisions that of the start alone
 */
public record Proof(Answer answer, Explored explored, Solution solution) {
  public static Proof of(Solver solver, Input input, Method method) {
    Threshold.refuse(solver.problem(), Control.PROOF);
    Explored explored = solver.exploreLabelled(input, Control.PROOF);
    boolean game = explored.equations().hasDecisions();
    int[] wanted = game ? Components.upTo(explored.equations().size()) : explored.starts();
    Solution solution = Solution.of(explored, wanted, method, solver.budget().progress());
    return new Proof(
        new Answer(
            input, solution.values().get(game ? explored.starts()[0] : 0), explored.states()),
        explored,
        solution);
  }
}
