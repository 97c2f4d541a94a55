import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

@Statement(
    title = "Retries",
    rules =
        """
        A request fails with probability p, and is sent until it succeeds, but no more than tries times. \
        Print the expected number of requests.""")
// 1 + 1/2 + 1/4
@Sample(input = "0.5 3", answer = "7/4")
record Retry(
    @Range(min = 0, max = 1, step = "0.01") BigFraction p, @Range(min = 1, max = 8) int tries)
    implements Model<Integer> {

  @Override
  public Integer start(Play play) {
    return tries;
  }

  @Override
  public Integer step(Integer left, Play play) {
    play.reward(1);
    if (left > 1 && play.chance(p)) {
      return left - 1;
    }
    return play.end();
  }
}
