import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

/** examples/Tennis.java as the rule book has it: deuce is not folded, so the score has no end. */
@Quantity(value = "win", min = 0, max = 1)
record RawTennis(@Range(min = 0, max = 1) BigFraction p) implements Model<RawTennis.Score> {
  record Score(int server, int receiver) {}

  @Override
  public Score start(Play play) {
    return new Score(0, 0);
  }

  @Override
  public Score step(Score score, Play play) {
    int lead = score.server - score.receiver;
    if (Math.max(score.server, score.receiver) >= 4 && Math.abs(lead) >= 2) {
      return play.end(lead > 0);
    }
    return play.chance(p)
        ? new Score(score.server + 1, score.receiver)
        : new Score(score.server, score.receiver + 1);
  }
}
