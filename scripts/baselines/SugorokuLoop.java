import dev.trueodds.model.*;
import java.util.List;

/** examples/Sugoroku.java as a plain loop. */
record SugorokuLoop(
    @Range(min = 1, max = 100_000) int n,
    @Range(min = 1, max = 100_000) int m,
    @Range(min = 0, max = 10) int k,
    @Length("k") @Range(min = 1, max = 99_999) List<Integer> traps)
    implements Simulation<Integer> {
  @Override
  public Integer run(Play play) {
    int spins = 0;
    for (int square = 0; square < n; spins++) {
      square += play.roll(m);
      if (traps.contains(square)) {
        square = 0;
      }
    }
    return spins;
  }
}
