import dev.trueodds.model.*;

/** A long mask as the state: paint a random cell of a ring and the next, until all are painted. */
record Covering(@Range(min = 2, max = 40) int n) implements Model<Covering.Ring> {
  record Ring(long painted) {}

  @Override
  public Ring start(Play play) {
    return new Ring(0);
  }

  @Override
  public Ring step(Ring ring, Play play) {
    if (Long.bitCount(ring.painted) == n) {
      return play.end();
    }
    play.reward(1);
    int cell = play.roll(n) - 1;
    return new Ring(ring.painted | 1L << cell | 1L << (cell + 1) % n);
  }
}
