package dev.trueodds.ask;

import dev.trueodds.solve.Value;
import java.util.Arrays;
import java.util.List;

/** The expected total. */
record Mean() implements Question {
  @Override
  public String label() {
    return "mean";
  }

  @Override
  public String describe() {
    return "the mean";
  }

  @Override
  public List<Value> values(Chain chain) {
    int[] starts = chain.explored.starts();
    return Arrays.stream(starts).mapToObj(chain.game(chain.equations, starts)::value).toList();
  }
}
