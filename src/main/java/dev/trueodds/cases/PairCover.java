package dev.trueodds.cases;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Tree;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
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
  private static final int ROWS_PER_CASE = 4;

  /** With less interest than this, an answer hides most faults within the tolerance. */
  private static final double TELLING = 1e-3;

  private final InputSpace space;
  private final Screen screen;
  private final Random random;
  private final int[] levels;
  private final Set<List<Integer>> uncovered = new LinkedHashSet<>();

  PairCover(InputSpace space, Screen screen, Random random) {
    this.screen = screen;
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

  /** Counts a feasible input that was chosen for another reason, if its answer is telling. */
  void credit(Input input) {
    if (interest(input) >= TELLING) {
      int[] row = row(input);
      uncovered.removeIf(pair -> covers(row, pair));
    }
  }

  /** Inputs for the pairs that are left. A row with no feasible input is given up. */
  List<Input> complete() {
    List<Input> chosen = new ArrayList<>();
    while (!uncovered.isEmpty()) {
      Candidate best = candidate();
      for (int tried = 1;
          tried < ROWS_PER_CASE && best.input.isPresent() && best.interest < TELLING;
          tried++) {
        Candidate other = candidate();
        best = other.interest > best.interest ? other : best;
      }
      best.input.ifPresent(chosen::add);
      int[] row = best.row;
      uncovered.removeIf(pair -> covers(row, pair));
    }
    return chosen;
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Candidate(int[] row, Optional<Input> input, double interest) {}

  /** A row that covers the first uncovered pair, with the most telling of some inputs in it. */
  private Candidate candidate() {
    int[] row =
        IntStream.range(0, TRIES)
            .mapToObj(i -> greedyRow())
            .max(Comparator.comparingInt(this::gain))
            .orElseThrow();
    List<Input> inputs =
        IntStream.range(0, INPUTS_PER_ROW)
            .mapToObj(i -> space.random(random, InputSpace.Spread.UNIFORM, pins(row)))
            .flatMap(Optional::stream)
            .toList();
    Optional<Input> input =
        screen.feasible(inputs).stream().max(Comparator.comparingDouble(this::interest));
    return new Candidate(row, input, input.map(this::interest).orElse(-1.0));
  }

  private double interest(Input input) {
    return screen.facts(input).interest();
  }

  /** The level of each field; a list has that of its first number, or none. */
  private int[] row(Input input) {
    Tree tree = space.domain().signature().tree(input);
    int[] row = new int[levels.length];
    for (int field = 0; field < row.length; field++) {
      row[field] = -1;
      Optional<Rational> number = space.firstNumber(tree, field);
      if (number.isPresent()) {
        BigInteger index = space.domain().values().get(field).indexOf(number.get());
        row[field] = Math.min(levels[field] - 1, index.divide(band(field)).intValue());
      }
    }
    return row;
  }

  private BigInteger band(int field) {
    return space.count(field).divide(BigInteger.valueOf(levels[field]));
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
        BigInteger band = band(field);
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
