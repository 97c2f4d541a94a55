import dev.trueodds.model.*;

@Statement(
    title = "Craps",
    rules =
        """
    Roll two dice: 7 or 11 wins, and 2, 3 or 12 loses. Any other sum is the point, and rolling \
    goes on until the point wins or 7 loses.
    """)
@Quantity("win")
@Quantity("rolls")
@Sample(input = "", answer = "244/495")
@Sample(input = "", answer = "557/165", quantity = "rolls")
record Craps() implements Model<Integer> {
  static final int NO_POINT = 0;

  @Override
  public Integer start(Play play) {
    return NO_POINT;
  }

  @Override
  public Integer step(Integer point, Play play) {
    int sum = play.sum(2, 6);
    play.reward("rolls", 1);
    if (point != NO_POINT) {
      return sum == point || sum == 7 ? play.end(sum == point) : point;
    }
    return switch (sum) {
      case 7, 11 -> play.end(true);
      case 2, 3, 12 -> play.end(false);
      default -> sum;
    };
  }
}
