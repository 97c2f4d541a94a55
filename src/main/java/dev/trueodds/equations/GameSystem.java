package dev.trueodds.equations;

/**
 * The equations of a game. The weights of a sum are positive and add to {@code 1 - exit}: with
 * probability {@code exit} the game ends there. So a value moves no more than its successors' do.
 */
public final class GameSystem extends Equations {
  private final boolean endlessIsInfinite;

  GameSystem(
      Coefficients coefficients,
      boolean endlessIsInfinite,
      Nodes nodes,
      int[] target,
      int[] weight) {
    super(coefficients, nodes, target, weight);
    this.endlessIsInfinite = endlessIsInfinite;
  }

  @Override
  public boolean endlessIsInfinite() {
    return endlessIsInfinite;
  }

  @Override
  Equations with(Nodes nodes, int[] target, int[] weight) {
    return new GameSystem(coefficients(), endlessIsInfinite, nodes, target, weight);
  }
}
