package dev.trueodds.source.builtin;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.UserText;
import java.util.List;

/** The problems that come with the product. */
public final class BuiltIns {
  public static final List<String> NAMES = List.of("orange-juice", "dice-gamble", "hey-kakao");

  private BuiltIns() {}

  public static Problem named(String name) {
    return switch (name) {
      case "orange-juice" -> RecordProblem.of(name, OrangeJuice.class);
      case "dice-gamble" -> RecordProblem.of(name, DiceGamble.class);
      case "hey-kakao" -> RecordProblem.of(name, HeyKakao.class);
      default ->
          throw new RefusedException(
              "unknown problem '"
                  + UserText.escape(name, 300)
                  + "': "
                  + UserText.suggest(name, NAMES)
                  + " (or give a .java or .prism file)");
    };
  }
}
