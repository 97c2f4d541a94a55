import dev.trueodds.model.*;

record Rolls(@Range(min = 1, max = 9) int count, @Range(min = 1, max = 99) int sides)
    implements Simulation<Integer> {
  @Override
  public Integer run(Play play) {
    int total = 0;
    for (int i = 0; i < count; i++) {
      total += play.roll(sides);
    }
    return total;
  }
}
