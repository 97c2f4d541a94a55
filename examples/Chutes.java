import dev.trueodds.model.*;
import java.util.List;

@Statement(
    title = "Chutes and Ladders",
    rules =
        """
    From square 0, move by a die; a roll past 100 is wasted. Landing on a ladder or a chute \
    takes you to its other end. Print the expected moves to land on 100 (Althoen, King and \
    Schilling, 1993).
    """)
@Sample(
    input = "",
    answer =
        "225837582538403273407117496273279920181931269186581786048583"
            + "/5757472998140039232950575874628786131130999406013041613400")
record Chutes() implements Model<Integer> {
  static final List<Integer> FROM =
      List.of(1, 4, 9, 21, 28, 36, 51, 71, 80, 16, 47, 49, 56, 62, 64, 87, 93, 95, 98);
  static final List<Integer> TO =
      List.of(38, 14, 31, 42, 84, 44, 67, 91, 100, 6, 26, 11, 53, 19, 60, 24, 73, 75, 78);

  @Override
  public Integer start(Play play) {
    return 0;
  }

  @Override
  public Integer step(Integer square, Play play) {
    if (square == 100) {
      return play.end();
    }
    play.reward(1);
    int landing = square + play.roll(6);
    if (landing > 100) {
      return square;
    }
    return FROM.contains(landing) ? TO.get(FROM.indexOf(landing)) : landing;
  }
}
