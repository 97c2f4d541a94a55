package dev.trueodds.ask;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import java.util.Arrays;
import java.util.List;

/** The least total x such that play ends with at most x with this probability or more. */
public record Quantile(Rational share) implements Question {
  static final String LABEL = "quantile ";

  public Quantile {
    if (share.signum() <= 0 || share.compareTo(Rational.ONE) > 0) {
      throw new Refusal(
          Control.QUANTILE,
          " " + Decimals.natural(share) + " is out of range: it must be above 0 and at most 1");
    }
  }

  @Override
  public String label() {
    return LABEL + Decimals.natural(share);
  }

  @Override
  public String describe() {
    return "the " + Decimals.natural(share) + " quantile";
  }

  @Override
  public List<Value> values(Chain chain) {
    return Arrays.stream(chain.explored.starts())
        .mapToObj(start -> Value.of(new Totals(chain, start).quantile(share)))
        .toList();
  }
}
