package dev.trueodds.equations;

import dev.trueodds.number.Rational;

/**
 * Sums with one solution, such as a game's transpose. A node on a cycle has positive weights, and
 * the exit 1 less their sum, which may be negative. Any other has weights of either sign and no
 * exit. So errors can grow from node to node.
 */
public final class LinearSystem extends Equations {
  private LinearSystem(Coefficients coefficients, Nodes nodes, int[] target, int[] weight) {
    super(coefficients, nodes, target, weight);
  }

  static LinearSystem of(Coefficients numbers, Nodes nodes, int[] target, int[] weight) {
    LinearSystem system = new LinearSystem(numbers, nodes, target, weight);
    Components components = Components.of(system);

    for (int c = components.nextCycle(0); c >= 0; c = components.nextCycle(c + 1)) {
      for (int node : components.members(c)) {
        RunningSum sum = new RunningSum();
        for (int edge = system.first(node); edge < system.end(node); edge++) {
          sum.add(numbers.get(weight[edge]).numerator(), numbers.get(weight[edge]).denominator());
        }
        nodes.exit[node] = numbers.id(Rational.ONE.subtract(sum.total()));
      }
    }
    return system;
  }

  @Override
  public boolean endlessIsInfinite() {
    return false;
  }

  @Override
  Equations with(Nodes nodes, int[] target, int[] weight) {
    return new LinearSystem(coefficients(), nodes, target, weight);
  }
}
