import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

record Loop(@Range(min = 0, max = 1) BigFraction p) implements Simulation<Integer> {
  public Integer run(Play play) {
    int tries = 1;
    while (!play.chance(p)) tries++;
    return tries;
  }
}
