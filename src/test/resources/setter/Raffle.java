import dev.trueodds.model.*;
import java.util.*;

@Statement(
    title = "Raffle",
    rules =
        "Person i holds some tickets. One ticket is drawn k times, and put back. Print the"
            + " expected number of different winners.")
@Sample(input = "2 2\n1 3", answer = "1.375")
record Raffle(
    @Range(min = 1, max = 100000) int n,
    @Range(min = 1, max = 1000000000) int k,
    @Length("n") @Distinct @Sum(atMost = "1000000 * 1000000") @Range(min = 1, max = 1000000000)
        List<Integer> tickets)
    implements Model<Raffle.Drawn> {
  record Drawn(int left, Set<Integer> winners) {}

  public Drawn start(Play play) {
    return new Drawn(k, Set.of());
  }

  public Drawn step(Drawn drawn, Play play) {
    if (drawn.left == 0) {
      play.reward(drawn.winners.size());
      return play.end();
    }
    Set<Integer> winners = new HashSet<>(drawn.winners);
    winners.add(play.weighted(tickets.stream().mapToLong(each -> each).toArray()));
    return new Drawn(drawn.left - 1, Set.copyOf(winners));
  }
}
