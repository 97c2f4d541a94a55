import dev.trueodds.model.*;

/** examples/Pig.java as a plain loop. */
record PigLoop(@Range(min = 1, max = 100) int goal) implements Simulation<Boolean> {
  @Override
  public Boolean run(Play play) {
    int[] scores = new int[2];
    for (int player = 0; ; player = 1 - player) {
      int total = 0;
      do {
        int die = play.roll(6);
        if (die == 1) {
          total = 0;
          break;
        }
        total += die;
        if (scores[player] + total >= goal) {
          return player == 0;
        }
      } while ((player == 0 ? play.maximize(0, 1) : play.minimize(0, 1)) == 0);
      scores[player] += total;
    }
  }
}
