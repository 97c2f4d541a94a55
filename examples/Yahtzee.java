import dev.trueodds.model.*;
import java.util.ArrayList;
import java.util.List;

@Statement(
    title = "Yahtzee",
    rules =
        """
    Roll five dice, then twice reroll any of them. Print the best chance of five alike \
    (OEIS A096256).
    """)
@Sample(input = "", answer = "347897/7558272")
record Yahtzee() implements Model<Yahtzee.Hand> {
  record Hand(List<Integer> dice, int rerolls) {}

  @Override
  public Hand start(Play play) {
    return new Hand(play.pool(5, 6), 2);
  }

  @Override
  public Hand step(Hand hand, Play play) {
    if (hand.rerolls == 0) {
      return play.end(hand.dice.stream().distinct().count() == 1);
    }
    List<Integer> dice = new ArrayList<>();
    for (int die : hand.dice) {
      if (play.maximize("keep " + die, "reroll " + die).startsWith("keep")) {
        dice.add(die);
      }
    }
    dice.addAll(play.pool(5 - dice.size(), 6));
    return new Hand(dice.stream().sorted((a, b) -> b - a).toList(), hand.rerolls - 1);
  }
}
