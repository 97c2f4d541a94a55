import dev.trueodds.model.*;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

@Statement(title = "Darts", rules = "Throw at each target in turn. Print the expected score.")
@Cases(max = 3)
@Output(prefix = "Case #{}: ", digits = 7)
@Quantity("score")
@Quantity("hits")
@Sample(input = "1\n1\n0.5 4", answer = "Case #1: 2.0000000")
record Darts(@Range(min = 1, max = 2) int n, @Length("n") List<Target> targets)
    implements Model<Integer> {
  record Target(
      @Range(min = 0, max = 1, step = "0.25") BigFraction chance,
      @Range(min = 1, max = 4) int points) {}

  @Override
  public Integer start(Play play) {
    return 0;
  }

  @Override
  public Integer step(Integer thrown, Play play) {
    if (thrown == n) {
      return play.end();
    }
    if (play.chance(targets.get(thrown).chance())) {
      play.reward(targets.get(thrown).points());
      play.reward("hits", 1);
    }
    return thrown + 1;
  }
}
