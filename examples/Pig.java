import dev.trueodds.model.*;

@Statement(
    title = "Pig",
    rules =
        """
    On your turn roll at least once: 2 to 6 adds to the turn's total, and 1 loses it and ends \
    the turn; holding banks it. The first to reach the goal wins. Print the chance that the \
    first player wins when both play best (Neller and Presser).
    """)
@Sample(input = "10", answer = "7776/10961")
@Sample(input = "20", answer = "15116544/24557443")
record Pig(@Range(min = 1, max = 100) int goal) implements Model<Pig.Turn> {
  /** Who is to move, that player's score, the other's, and the total of this turn. */
  record Turn(boolean first, int mine, int theirs, int total) {}

  @Override
  public Turn start(Play play) {
    return new Turn(true, 0, 0, 0);
  }

  @Override
  public Turn step(Turn turn, Play play) {
    if (turn.total > 0) {
      String move = turn.first ? play.maximize("roll", "hold") : play.minimize("roll", "hold");
      if (move.equals("hold")) {
        return new Turn(!turn.first, turn.theirs, turn.mine + turn.total, 0);
      }
    }
    int die = play.roll(6);
    if (die == 1) {
      return new Turn(!turn.first, turn.theirs, turn.mine, 0);
    }
    if (turn.mine + turn.total + die >= goal) {
      return play.end(turn.first);
    }
    return new Turn(turn.first, turn.mine, turn.theirs, turn.total + die);
  }
}
