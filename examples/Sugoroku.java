import dev.trueodds.model.*;
import java.util.List;

@Statement(
    title = "Sugoroku",
    rules =
        """
    From square 0, advance by a spin of 1 to m until square n or beyond. Each of k traps \
    sends you back to 0. Print the expected number of spins (AtCoder ABC189 F).
    """)
@Sample(input = "100000 2 2\n2997 92458", answer = "201932.2222")
@Sample(input = "100 6 10\n11 12 13 14 15 16 17 18 19 20", answer = "Infinity")
record Sugoroku(
    @Range(min = 1, max = 100_000) int n,
    @Range(min = 1, max = 100_000) int m,
    @Range(min = 0, max = 10) int k,
    @Length("k") @Range(min = 1, max = 99_999) List<Integer> traps)
    implements Model<Integer> {
  Sugoroku {
    Model.require(traps.stream().allMatch(trap -> trap < n), "every trap must be before n");
  }

  @Override
  public Integer start(Play play) {
    return 0;
  }

  @Override
  public Integer step(Integer square, Play play) {
    play.reward(1);
    int landing = square + play.roll(m);
    if (landing >= n) {
      return play.end();
    }
    return traps.contains(landing) ? 0 : landing;
  }
}
