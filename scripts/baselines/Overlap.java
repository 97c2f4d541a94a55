import dev.trueodds.model.*;

/** A residue: shuffle n pairs of socks, and never have more than k singles lying on the table. */
@Output(modulus = 998244353)
record Overlap(@Range(min = 1, max = 5000) int n, @Range(min = 1, max = 5000) int k)
    implements Model<Overlap.Socks> {
  record Socks(int inBasket, int singles) {}

  @Override
  public Socks start(Play play) {
    return new Socks(2 * n, 0);
  }

  @Override
  public Socks step(Socks socks, Play play) {
    boolean fits = socks.singles <= k;
    if (!fits || socks.inBasket == 0) {
      return play.end(fits);
    }
    boolean matches = play.chance(socks.singles, socks.inBasket);
    return new Socks(socks.inBasket - 1, matches ? socks.singles - 1 : socks.singles + 1);
  }
}
