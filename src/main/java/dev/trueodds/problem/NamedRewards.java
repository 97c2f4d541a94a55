package dev.trueodds.problem;

import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import java.util.Optional;

/** All quantities are rewards of one game, so its players can play for any of them. */
public interface NamedRewards extends Problem.Ability {
  /** The quantity that they play for, if one was named. */
  Optional<String> optimized();

  Problem optimizing(String quantity);

  static NamedRewards of(Problem problem) {
    return problem
        .ability(NamedRewards.class)
        .orElseThrow(
            () ->
                new Refusal(
                    Control.OPTIMIZE,
                    " and ",
                    Control.LONG_RUN,
                    " are for Java models; a property says who plays for what, and S=? or R=? [ S ] asks about the long run"));
  }

  static Optional<String> optimized(Problem problem) {
    return problem.ability(NamedRewards.class).flatMap(rewards -> rewards.optimized());
  }

  /** Whether the game has another quantity than the one that is asked for. */
  static boolean hasOthers(Problem problem) {
    return problem.has(NamedRewards.class) && problem.description().quantities().size() > 1;
  }
}
