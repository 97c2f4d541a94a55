import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

record Steps(@Range(min = 0, max = 1) BigFraction p) implements Model<Integer> {
  public Integer start(Play play) {
    return 0;
  }

  public Integer step(Integer state, Play play) {
    play.reward(1);
    return play.chance(p) ? play.end() : state;
  }
}
