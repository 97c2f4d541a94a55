package dev.trueodds.source.java.replay;

import dev.trueodds.equations.Budget;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Heap;
import dev.trueodds.support.Watch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts the ways of a draw from pools without listing a roll (Liu's method, AIIDE 2022). For each
 * face in turn it takes how many of the remaining dice or cards show it, and keeps only how many
 * remain and a state.
 */
final class FaceByFace {
  /**
   * Dice or cards of one kind.
   *
   * @param weights of each face in the order of their turns: a die's ways to show it, or a deck's
   *     copies
   */
  record Kind(int pool, int count, boolean dealt, List<BigInteger> weights) {}

  /** What the counts of one face do to a state, which is a number. */
  interface Step {
    /** So many dice and cards are gone, having shown an earlier face. */
    IntUnaryOperator after(int turn, List<Integer> counts, int gone);
  }

  /** One way to split what remains at a face. */
  private record Split(List<Integer> counts, List<Integer> left) {}

  private final int pools;
  private final int all;
  private final int needed;
  private final Budget budget;
  private List<Kind> kinds;

  /** By how many of each kind remain. */
  private Map<List<Integer>, Ways> layer = new LinkedHashMap<>();

  /** Once so many have shown their faces, the others make no difference. */
  FaceByFace(List<Kind> kinds, int pools, int needed, Budget budget) {
    this.kinds = kinds;
    this.pools = pools;
    this.budget = budget;
    all = kinds.stream().mapToInt(Kind::count).sum();
    this.needed = needed;
  }

  /** The ways of each last state. */
  Ways count(int faces, int start, Step step) {
    layer.put(kinds.stream().map(Kind::count).toList(), Ways.of(start));
    for (int turn = 0; turn < faces; turn++) {
      mergeKinds();
      Map<List<Integer>, Ways> next = new LinkedHashMap<>();
      long held = 0;
      for (Map.Entry<List<Integer>, Ways> each : layer.entrySet()) {
        int gone = all - each.getKey().stream().mapToInt(left -> left).sum();
        for (Map.Entry<Split, BigInteger> split : splits(each.getKey(), gone).entrySet()) {
          Ways into = next.computeIfAbsent(split.getKey().left, unused -> new Ways());
          held -= into.size();
          into.addAll(
              each.getValue(), step.after(turn, split.getKey().counts, gone), split.getValue());
          held += into.size();
          Watch.current().beat();
          requireRoom(held);
        }
      }
      budget.progress().advance("drawing a pool, face by face", turn + 1L, faces);
      layer = next;
      kinds =
          kinds.stream()
              .map(
                  kind ->
                      new Kind(
                          kind.pool,
                          kind.count,
                          kind.dealt,
                          kind.weights.subList(1, kind.weights.size())))
              .toList();
    }
    return layer.values().iterator().next();
  }

  private void requireRoom(long held) {
    if (held > budget.maxStates() || (held > 100_000 && Heap.isNearlyFull())) {
      throw new ModelMistake(
          held > budget.maxStates()
              ? budget
                  .progress()
                  .wording()
                  .of("a pool has ", Budget.moreThan(budget.maxStates(), "states after one face"))
              : Heap.tooSmallFor((int) held),
          true);
    }
  }

  /**
   * Dice of one pool that are alike on the remaining faces become one kind: a d12 that shows at
   * most 4 is a d4.
   */
  private void mergeKinds() {
    List<Kind> merged = new ArrayList<>();
    int[] places = new int[kinds.size()];
    BigInteger[] factors = new BigInteger[kinds.size()];
    for (int i = 0; i < places.length; i++) {
      Kind kind = kinds.get(i);
      BigInteger common =
          kind.dealt
              ? BigInteger.ONE
              : kind.weights.stream().reduce(BigInteger.ZERO, BigInteger::gcd).max(BigInteger.ONE);
      Kind least =
          new Kind(
              kind.pool,
              0,
              kind.dealt,
              kind.weights.stream().map(weight -> weight.divide(common)).toList());
      if (kind.dealt || !merged.contains(least)) {
        merged.add(least);
      }
      places[i] = merged.lastIndexOf(least);
      factors[i] = common;
    }
    if (merged.size() < kinds.size()
        || Stream.of(factors).anyMatch(factor -> !factor.equals(BigInteger.ONE))) {
      Map<List<Integer>, Ways> regrouped = new LinkedHashMap<>();
      layer.forEach(
          (left, ways) -> {
            int[] together = new int[merged.size()];
            BigInteger factor = BigInteger.ONE;
            for (int i = 0; i < places.length; i++) {
              together[places[i]] += left.get(i);
              factor = factor.multiply(factors[i].pow(left.get(i)));
            }
            regrouped
                .computeIfAbsent(listed(together), unused -> new Ways())
                .addAll(ways, state -> state, factor);
          });
      layer = regrouped;
    }
    kinds = merged;
  }

  private static List<Integer> listed(int[] numbers) {
    return IntStream.of(numbers).boxed().toList();
  }

  /** The ways to choose which show this face, one kind after the other. */
  private Map<Split, BigInteger> splits(List<Integer> left, int gone) {
    Map<Split, BigInteger> splits =
        Map.of(new Split(Collections.nCopies(pools, 0), left), BigInteger.ONE);
    List<BigInteger> later =
        kinds.stream()
            .map(kind -> kind.weights.stream().skip(1).reduce(BigInteger.ZERO, BigInteger::add))
            .toList();
    for (int i = 0; i < kinds.size(); i++) {
      Kind kind = kinds.get(i);
      Map<Split, BigInteger> more = new LinkedHashMap<>();
      BigInteger weight = kind.weights.get(0);
      BigInteger ways = BigInteger.ONE;
      for (int shown = 0; shown <= left.get(i) && ways.signum() > 0; shown++) {
        boolean restFits =
            kind.dealt
                ? later.get(i).compareTo(BigInteger.valueOf(left.get(i) - shown)) >= 0
                : later.get(i).signum() > 0 || shown == left.get(i);
        for (Map.Entry<Split, BigInteger> each :
            restFits ? splits.entrySet() : Set.<Map.Entry<Split, BigInteger>>of()) {
          more.merge(
              new Split(
                  adding(each.getKey().counts, kind.pool, shown),
                  adding(each.getKey().left, i, -shown)),
              each.getValue().multiply(ways),
              BigInteger::add);
        }
        // From C(copies, shown), or C(left, shown) weight^shown, to the next.
        ways =
            ways.multiply(
                    kind.dealt
                        ? weight.subtract(BigInteger.valueOf(shown))
                        : weight.multiply(BigInteger.valueOf(left.get(i) - shown)))
                .divide(BigInteger.valueOf(shown + 1L));
        requireRoom(more.size());
      }
      splits = more;
    }
    return needed >= all ? splits : settled(splits, needed - gone, later);
  }

  private static List<Integer> adding(List<Integer> numbers, int place, int amount) {
    List<Integer> changed = new ArrayList<>(numbers);
    changed.set(place, changed.get(place) + amount);
    return changed;
  }

  /**
   * The splits that give all that is still needed become one, in which the rest fall in any way.
   */
  private Map<Split, BigInteger> settled(
      Map<Split, BigInteger> splits, int wanted, List<BigInteger> later) {
    Map<Split, BigInteger> fewer = new LinkedHashMap<>();
    Split done = new Split(List.of(Math.max(0, wanted)), Collections.nCopies(kinds.size(), 0));
    splits.forEach(
        (split, ways) -> {
          boolean settles = split.counts.get(0) >= wanted;
          BigInteger rest = BigInteger.ONE;
          for (int i = 0; settles && i < kinds.size(); i++) {
            int left = split.left.get(i);
            rest =
                rest.multiply(
                    kinds.get(i).dealt ? choose(later.get(i), left) : later.get(i).pow(left));
          }
          fewer.merge(settles ? done : split, ways.multiply(rest), BigInteger::add);
        });
    return fewer;
  }

  private static BigInteger choose(BigInteger cards, int hand) {
    BigInteger ways = BigInteger.ONE;
    for (int i = 0; i < hand; i++) {
      ways =
          ways.multiply(cards.subtract(BigInteger.valueOf(i))).divide(BigInteger.valueOf(i + 1L));
    }
    return ways;
  }
}
