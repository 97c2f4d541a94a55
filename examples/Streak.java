import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

@Statement(
    title = "A streak breaker",
    rules =
        """
    Attack number n since the last hit hits with chance min(1, n * c). In the long run, what \
    share of the attacks hit?
    """)
record Streak(@Range(min = 0, max = 1) BigFraction c) implements Model<Integer> {
  @Override
  public Integer start(Play play) {
    return 1;
  }

  @Override
  public Integer step(Integer attack, Play play) {
    BigFraction chance = c.multiply(attack);
    if (chance.compareTo(BigFraction.ONE) >= 0 || play.chance(chance)) {
      play.reward(1);
      return 1;
    }
    return c.signum() == 0 ? attack : attack + 1;
  }
}
