package dev.trueodds.solve;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Names;
import dev.trueodds.equations.Player;
import dev.trueodds.support.IntList;
import java.util.Arrays;
import java.util.Random;

/** Seeded random systems of every shape. */
public final class RandomGames {

  private RandomGames() {}

  /** A small game, in which ties, free loops and endless play are all common. */
  public static Explored small(Random random) {
    return of(
        random,
        1 + random.nextInt(9),
        3,
        random.nextInt(3) * 0.3,
        0.15 + 0.4 * random.nextDouble(),
        random.nextInt(4) == 0);
  }

  public static Explored of(
      Random random,
      int size,
      int degree,
      double deciding,
      double ending,
      boolean endlessIsInfinite) {
    Coefficients pool = new Coefficients();
    EquationsBuilder builder = new EquationsBuilder(pool);
    int sign = random.nextInt(3) - 1;
    int scale = random.nextInt(4) == 0 ? 100_000_007 : 3;
    for (int node = 0; node < size; node++) {
      builder.newNode();
    }
    for (int node = 0; node < size; node++) {
      if (random.nextDouble() < deciding) {
        IntList options = new IntList();
        random.ints(2 + random.nextInt(2), 0, size).forEach(options::add);
        builder.decide(node, random.nextBoolean() ? Player.MAX : Player.MIN, options);
        continue;
      }
      boolean ends = random.nextDouble() < ending;
      long[] weights = random.longs(1 + random.nextInt(degree), 1, scale + 1).toArray();
      long total = Arrays.stream(weights).sum();
      builder.open();
      for (int i = 0; i < weights.length; i++) {
        int chance = pool.ratio(weights[i], total);
        if (ends && i == 0) {
          builder.reward(pool.ratio(random.nextInt(5) - 2, 1), chance);
          builder.end(chance);
        } else {
          builder.reward(
              pool.ratio(
                  random.nextInt(5) > 0 ? 0 : sign != 0 ? sign : random.nextInt(5) - 2,
                  1 + random.nextInt(2)),
              chance);
          builder.move(random.nextInt(size), chance);
        }
      }
      builder.close(node);
    }
    int[] starts = random.nextBoolean() ? Components.upTo(size) : new int[] {random.nextInt(size)};
    return new Explored(builder.build(endlessIsInfinite), starts, size, Names.DERIVED);
  }
}
