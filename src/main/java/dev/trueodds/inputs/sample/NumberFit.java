package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Condition;
import dev.trueodds.inputs.Span;
import dev.trueodds.inputs.Tree;
import dev.trueodds.inputs.Values;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Moves the numbers of a list until they meet its conditions, keeping their order of size. */
final class NumberFit {
  private NumberFit() {}

  /** Refuses, before any number is drawn, if no list of this length meets the conditions. */
  static void requireRoom(int count, Values values, List<Condition> conditions, Bindings known) {
    long apart = conditions.contains(new Condition.Distinct()) ? count - 1 : 0;
    if (count > 0 && values.count().compareTo(BigInteger.valueOf(apart)) <= 0) {
      throw new RefusedException("there are too few different numbers");
    }
    for (Condition condition : count > 0 ? conditions : List.<Condition>of()) {
      if (condition instanceof Condition.Sum sum) {
        Span grid = values.spans().get(0).grid();
        Rational spread = grid.step().multiply(Rational.of(apart * count / 2));
        Rational least = grid.low().multiply(Rational.of(count)).add(spread);
        Rational most =
            values
                .get(values.count().subtract(BigInteger.ONE))
                .multiply(Rational.of(count))
                .subtract(spread);
        Rational total = sum.total().value(known);
        if (total.compareTo(least) < 0 || (sum.exact() && total.compareTo(most) > 0)) {
          throw new RefusedException("no such numbers have that sum");
        }
      }
    }
  }

  /**
   * Works on the numbers' indices in rising order. Taking its rank from each of some distinct
   * indices leaves a list that only has to rise, so one scaling serves every sum.
   */
  static void fit(
      List<Tree> items, Values values, List<Condition> conditions, Bindings known, Random random) {
    int count = items.size();
    int gap = conditions.contains(new Condition.Distinct()) ? 1 : 0;
    BigInteger top = values.count().subtract(BigInteger.valueOf(1 + gap * (count - 1L)));

    List<Integer> places = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(places, random);
    places.sort(Comparator.comparing(place -> items.get(place).number()));
    BigInteger[] rising = new BigInteger[count];
    for (int rank = 0; rank < count; rank++) {
      BigInteger index = values.indexOf(items.get(places.get(rank)).number());
      rising[rank] =
          index
              .subtract(BigInteger.valueOf((long) gap * rank))
              .min(top)
              .max(rank == 0 ? BigInteger.ZERO : rising[rank - 1]);
    }
    Rational offGrid = Rational.ZERO;
    for (Condition condition : conditions) {
      if (condition instanceof Condition.Sum sum) {
        Span grid = values.spans().get(0).grid();
        Rational steps =
            sum.total()
                .value(known)
                .subtract(grid.low().multiply(Rational.of(count)))
                .divide(grid.step());
        BigInteger wanted =
            steps.floor().subtract(BigInteger.valueOf(gap * (count - 1L) * count / 2));
        wanted = wanted.min(top.multiply(BigInteger.valueOf(count)));
        if (sum(rising).compareTo(wanted) > 0) {
          lower(rising, wanted);
        } else if (sum.exact()) {
          mirror(rising, top);
          lower(rising, top.multiply(BigInteger.valueOf(count)).subtract(wanted));
          mirror(rising, top);
        }
        offGrid =
            sum.exact()
                ? steps.subtract(Rational.of(steps.floor())).multiply(grid.step())
                : offGrid;
      }
    }
    boolean sorted = conditions.contains(new Condition.Sorted());
    for (int rank = 0; rank < count; rank++) {
      Rational number = values.get(rising[rank].add(BigInteger.valueOf((long) gap * rank)));
      items.set(
          sorted ? rank : places.get(rank),
          new Tree.Scalar(rank == count - 1 ? number.add(offGrid) : number));
    }
  }

  private static BigInteger sum(BigInteger[] numbers) {
    return Arrays.stream(numbers).reduce(BigInteger.ZERO, BigInteger::add);
  }

  /** Scales down, and gives what rounding lost to the greatest. None passes what it was. */
  private static void lower(BigInteger[] rising, BigInteger wanted) {
    BigInteger sum = sum(rising).max(BigInteger.ONE);
    Arrays.setAll(rising, i -> rising[i].multiply(wanted).divide(sum));
    for (int lost = wanted.subtract(sum(rising)).intValue(); lost > 0; lost--) {
      rising[rising.length - lost] = rising[rising.length - lost].add(BigInteger.ONE);
    }
  }

  private static void mirror(BigInteger[] rising, BigInteger top) {
    Collections.reverse(Arrays.asList(rising));
    Arrays.setAll(rising, i -> top.subtract(rising[i]));
  }
}
