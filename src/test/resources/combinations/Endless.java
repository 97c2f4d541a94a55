import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

@Quantity(value = "odd", min = 0, max = 1)
record Endless(@Range(min = 0, max = 1) BigFraction p) implements Model<Integer> {
  public Integer start(Play play) {
    return 1;
  }

  public Integer step(Integer tries, Play play) {
    return play.chance(p) ? play.end(tries % 2 == 1) : Integer.valueOf(tries + 1);
  }
}
