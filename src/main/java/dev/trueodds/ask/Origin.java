package dev.trueodds.ask;

import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to load a problem again.
 *
 * @param problem a built-in name, or the path of a model file
 * @param classpath the jars and folders that a model file may call
 * @param properties the path of a file of properties
 * @param optimize the quantity that the players play for, if it was named
 */
public record Origin(
    String problem,
    @Nullable String classpath,
    @Nullable String quantity,
    @Nullable String property,
    @Nullable String properties,
    Question question,
    @Nullable String optimize) {
  public static Origin of(String problem) {
    return new Origin(problem, null, null, null, null, Question.mean(), null);
  }

  public boolean isPlainMean() {
    return question.isMean() && optimize == null;
  }

  /** Picks the quantity of the loaded model, and asks the question. */
  public Problem select(Problem loaded) {
    Problem chosen = quantity == null ? loaded : loaded.withQuantity(quantity);
    return question.putTo(optimize == null ? chosen : NamedRewards.of(chosen).optimizing(optimize));
  }
}
