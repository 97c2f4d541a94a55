import dev.trueodds.model.*;
import org.apache.commons.numbers.fraction.BigFraction;

@Statement(
    title = "Tennis",
    rules =
        """
    The server wins each point with probability p. A game takes four points and a lead of \
    two. Print the chance that the server wins the game.
    """)
@Sample(input = "3/5", answer = "29889/40625")
record Tennis(@Range(min = 0, max = 1) BigFraction p) implements Model<Tennis.Score> {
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
    if (score.server == 4 && score.receiver == 4) {
      return new Score(3, 3); // Deuce again.
    }
    return play.chance(p)
        ? new Score(score.server + 1, score.receiver)
        : new Score(score.server, score.receiver + 1);
  }
}
