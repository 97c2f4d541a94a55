import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

record Named(@Range(min = 0, max = 1) BigFraction p) implements Simulation<String> {
  public String run(Play play) {
    return play.chance(p) ? "hit" : "miss";
  }
}
