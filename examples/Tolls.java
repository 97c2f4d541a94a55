import dev.trueodds.model.*;

@Statement(
    title = "Tolls",
    rules =
        """
    A road has n gates. At gate i you roll a die with k sides, and pay i coins if it shows 1. \
    Print the expected number of coins that you pay.
    """)
@Output(modulus = 998244353)
@Sample(input = "3 2", answer = "3")
record Tolls(@Range(min = 1, max = 1_000_000_000) int n, @Range(min = 1, max = 1000) int k)
    implements Model<Integer> {
  @Override
  public Integer start(Play play) {
    return 1;
  }

  @Override
  public Integer step(Integer gate, Play play) {
    play.reward(play.chance(1, k) ? gate : 0);
    return gate == n ? play.end() : Integer.valueOf(gate + 1);
  }
}
