package dev.trueodds.golden;

import dev.trueodds.arith.Rational;
import dev.trueodds.problem.Input;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A greedy covering array: every two fields meet at every two levels. A field of up to five values
 * has a level for each; a wider one has three bands.
 */
final class PairCover {
  private static final int TRIES = 40;
  private static final int INPUTS_PER_ROW = 6;

  private final InputSpace space;
  private final Random random;
  private final int[] levels;
  private final Set<List<Integer>> uncovered = new LinkedHashSet<>();

  PairCover(InputSpace space, Random random) {
    this.space = space;
    this.random = random;
    levels =
        IntStream.range(0, space.fields())
            .map(
                field ->
                    space.count(field).compareTo(BigInteger.valueOf(5)) <= 0
                        ? space.count(field).intValue()
                        : 3)
            .toArray();
    for (int a = 0; a < levels.length; a++) {
      for (int b = a + 1; b < levels.length; b++) {
        for (int pair = 0; pair < levels[a] * levels[b]; pair++) {
          uncovered.add(List.of(a, pair / levels[b], b, pair % levels[b]));
        }
      }
    }
  }

  /** Some inputs, any one of which is the next row; none when all pairs have had their row. */
  List<Input> next() {
    while (!uncovered.isEmpty()) {
      int[] row =
          IntStream.range(0, TRIES)
              .mapToObj(i -> greedyRow())
              .max(Comparator.comparingInt(this::gain))
              .orElseThrow();
      uncovered.removeIf(pair -> covers(row, pair));
      List<Input> inputs =
          IntStream.range(0, INPUTS_PER_ROW)
              .mapToObj(i -> space.random(random, InputSpace.Spread.UNIFORM, pins(row)))
              .flatMap(Optional::stream)
              .toList();
      if (!inputs.isEmpty()) {
        return inputs;
      }
    }
    return List.of();
  }

  /** Starts from an uncovered pair, and gives each other field its most useful level. */
  private int[] greedyRow() {
    List<Integer> seed = uncovered.iterator().next();
    int[] row = Arrays.stream(levels).map(count -> random.nextInt(Math.max(1, count))).toArray();
    row[seed.get(0)] = seed.get(1);
    row[seed.get(2)] = seed.get(3);
    for (int field = 0; field < row.length; field++) {
      for (int level = 0;
          level < levels[field] && field != seed.get(0) && field != seed.get(2);
          level++) {
        int[] tried = row.clone();
        tried[field] = level;
        row = gain(tried) > gain(row) ? tried : row;
      }
    }
    return row;
  }

  private int gain(int[] row) {
    return (int) uncovered.stream().filter(pair -> covers(row, pair)).count();
  }

  private static boolean covers(int[] row, List<Integer> pair) {
    return row[pair.get(0)] == pair.get(1) && row[pair.get(2)] == pair.get(3);
  }

  private Map<Integer, Rational> pins(int[] row) {
    Map<Integer, Rational> pins = new HashMap<>();
    for (int field = 0; field < row.length; field++) {
      if (levels[field] > 0) {
        BigInteger band = space.count(field).divide(BigInteger.valueOf(levels[field]));
        pins.put(
            field,
            space.at(
                field,
                band.multiply(BigInteger.valueOf(row[field]))
                    .add(new BigInteger(80, random).mod(band))));
      }
    }
    return pins;
  }
}
