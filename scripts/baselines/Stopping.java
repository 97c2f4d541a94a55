import dev.trueodds.model.*;

/** Decisions: turn red cards worth 1 and black ones worth -1, and stop when it is best. */
record Stopping(@Range(min = 1, max = 5000) int each) implements Model<Stopping.Deck> {
  record Deck(int red, int black) {}

  @Override
  public Deck start(Play play) {
    return new Deck(each, each);
  }

  @Override
  public Deck step(Deck deck, Play play) {
    if (deck.red == 0 || play.maximize("stop", "turn").equals("stop")) {
      return play.end();
    }
    boolean red = play.chance(deck.red, deck.red + deck.black);
    play.reward(red ? 1 : -1);
    return red ? new Deck(deck.red - 1, deck.black) : new Deck(deck.red, deck.black - 1);
  }
}
