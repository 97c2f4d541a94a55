package dev.trueodds.source.java.check;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.Pool;
import dev.trueodds.source.java.states.Imprint;
import dev.trueodds.support.Watch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The direct check's own way to draw from pools, in residues. Nothing is merged but equal states. A
 * hand with c cards of a face that has w copies has the weight C(w, c) there, and dice have w^c /
 * c!; at the end the weights are scaled to add to 1.
 */
public final class DirectPools {
  /** So many steps of a fold cost one run's credit. */
  private static final int STEPS_PER_RUN = 400;

  private record Share(int pool, Pool.Part part, Map<Integer, Long> faces) {}

  private record Partial(Object state, long imprint, List<Integer> left, List<Integer> counts) {}

  private DirectPools() {}

  /** The faces that a part can show, each with its chance or its copies. */
  private static SortedMap<Integer, Long> faces(Pool.Part part) {
    SortedMap<Integer, Long> faces = new TreeMap<>();
    Experiment<Integer> die = part.die();
    if (die != null) {
      DirectPlay play = new DirectPlay(null);
      play.credit = Long.MAX_VALUE;
      play.mean(
          dice -> {
            faces.put(die.run(dice), 0L);
            return 0;
          });
      faces.replaceAll(
          (face, unused) -> {
            Watch.current().beat();
            return play.mean(dice -> face.equals(die.run(dice)) ? 1 : 0);
          });
    } else {
      IntStream.range(0, part.sides() > 0 ? 0 : part.copies().size())
          .filter(face -> part.copies().get(face) > 0)
          .forEach(face -> faces.put(face, (long) part.copies().get(face)));
      IntStream.rangeClosed(1, part.sides()).forEach(face -> faces.put(face, 1L));
    }
    return faces;
  }

  /**
   * Any roll that can happen: for each face that can be shown, in an order, how often each pool
   * shows it.
   */
  public static SortedMap<Integer, int[]> roll(
      List<Pool> pools, Comparator<Integer> order, SplittableRandom random) {
    SortedMap<Integer, int[]> shown = new TreeMap<>(order);
    for (int pool = 0; pool < pools.size(); pool++) {
      for (Pool.Part part :
          pools.get(pool).parts().stream().filter(each -> each.count() > 0).toList()) {
        Map<Integer, Long> copies = faces(part);
        List<Integer> left = new ArrayList<>(copies.keySet());
        left.forEach(face -> shown.putIfAbsent(face, new int[pools.size()]));
        for (int i = 0; i < part.count(); i++) {
          Integer face = left.get(random.nextInt(left.size()));
          requireNonNull(shown.get(face))[pool]++;
          if (part.sides() == 0 && part.die() == null && copies.merge(face, -1L, Long::sum) == 0) {
            left.remove(face);
          }
        }
      }
    }
    return shown;
  }

  /** How many were kept so far, and their total. */
  public static Pool.Fold<List<Integer>> keeping(int keep) {
    return (sum, face, counts) -> {
      int taken = Math.min(counts[0], keep - sum.get(0));
      return List.of(sum.get(0) + taken, sum.get(1) + taken * face);
    };
  }

  /** The chance of each last state. */
  @SuppressWarnings("unchecked") // its states come from this same fold
  static <S> List<Map.Entry<S, Long>> fold(
      DirectPlay play, S start, Pool.Fold<S> step, List<Pool> pools, Comparator<Integer> order) {
    List<Share> shares = new ArrayList<>();
    for (int pool = 0; pool < pools.size(); pool++) {
      for (Pool.Part part : pools.get(pool).parts()) {
        if (part.count() > 0) {
          shares.add(new Share(pool, part, faces(part)));
        }
      }
    }
    List<Integer> none = Collections.nCopies(pools.size(), 0);
    Map<Partial, Long> weights =
        Map.of(
            new Partial(
                start,
                Imprint.of(start),
                shares.stream().map(share -> share.part.count()).toList(),
                none),
            1L);
    for (int face :
        shares.stream()
            .flatMap(share -> share.faces.keySet().stream())
            .distinct()
            .sorted(order)
            .toList()) {
      for (int i = 0; i < shares.size(); i++) {
        weights =
            shares.get(i).faces.containsKey(face)
                ? shown(play, weights, shares.get(i), i, face, order)
                : weights;
      }
      Map<Partial, Long> stepped = new LinkedHashMap<>();
      weights.forEach(
          (before, weight) -> {
            S next =
                step.next(
                    (S) before.state,
                    face,
                    before.counts.stream().mapToInt(count -> count).toArray());
            stepped.merge(
                new Partial(next, Imprint.of(next), before.left, none), weight, DirectPools::plus);
          });
      weights = stepped;
    }
    long all = weights.values().stream().reduce(0L, DirectPools::plus);
    return weights.entrySet().stream()
        .map(each -> Map.entry((S) each.getKey().state, play.ratio(each.getValue(), all)))
        .toList();
  }

  private static long plus(long a, long b) {
    return (a + b) % DirectPlay.PRIME;
  }

  private static Map<Partial, Long> shown(
      DirectPlay play,
      Map<Partial, Long> weights,
      Share share,
      int place,
      int face,
      Comparator<Integer> order) {
    boolean dealt = share.part.sides() == 0 && share.part.die() == null;
    long own = requireNonNull(share.faces.get(face));
    long room =
        share.faces.entrySet().stream()
            .filter(each -> order.compare(each.getKey(), face) > 0)
            .mapToLong(each -> dealt ? each.getValue() : Integer.MAX_VALUE)
            .sum();
    long cost = 1 + weights.size() * (1L + share.part.count()) / STEPS_PER_RUN;
    // A fold that is cut short checks nothing, so it stops once the later faces look too costly.
    long later =
        share.faces.keySet().stream().filter(each -> order.compare(each, face) > 0).count();
    play.spend(own < 0 || cost * later / 2 > play.credit ? Long.MAX_VALUE / 2 : cost);
    Map<Partial, Long> after = new LinkedHashMap<>();
    weights.forEach(
        (before, start) -> {
          int left = before.left.get(place);
          long weight = start;
          for (int count = 0; count <= left && (!dealt || count <= own); count++) {
            if (left - count <= room) {
              List<Integer> rest = new ArrayList<>(before.left);
              List<Integer> counts = new ArrayList<>(before.counts);
              rest.set(place, left - count);
              counts.set(share.pool, counts.get(share.pool) + count);
              after.merge(
                  new Partial(before.state, before.imprint, rest, counts),
                  weight,
                  DirectPools::plus);
            }
            weight = play.ratio(weight * (dealt ? own - count : own), count + 1L);
          }
        });
    return after;
  }
}
