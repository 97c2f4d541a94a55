package dev.trueodds.source.java;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Tree;
import dev.trueodds.model.Model;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.MixedFamily;
import dev.trueodds.source.java.check.DirectPlay;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.replay.Scoring;
import dev.trueodds.source.java.states.Imprint;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Watch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a family's one step to its members, and trusts neither the guard nor the noted reads. For
 * each input in which they differ, the members with its least and its greatest value are made in a
 * plain copy of the model, and played side by side with that step. Thread-safe.
 */
final class Backstop {
  /**
   * Each member's start and first step are played whatever the allowance, if they fit in so many
   * runs.
   */
  private static final int FIRST_STEP_RUNS = 10_000;

  private final ModelClass model;
  private volatile @Nullable Class<?> lastCopy;

  Backstop(ModelClass model) {
    this.model = model;
  }

  /**
   * Spends about so many runs, and returns how many it took.
   *
   * @param afresh whether each member gets a copy of its own
   * @throws MixedFamily if a member plays differently
   */
  long hold(List<Instance> family, Scoring scoring, long runs, boolean afresh, Progress progress) {
    Set<Integer> members = extremes(family);
    long spent = 0;
    for (int position : members) {
      Class<?> copy = lastCopy;
      if (copy == null || afresh) {
        copy = model.code().plainCopy();
        lastCopy = copy;
      }
      Instance member = family.get(position);
      Walk walk =
          new Walk(
              new Side(member.model(), ModelClass.game(family.get(0))),
              model.bind(copy, member.input()),
              scoring);
      if (!Place.playing(
          () -> new Place(member.input(), null, ""), () -> walk.agrees(runs / members.size()))) {
        String effect = "plays " + member.input().quoted() + " differently when it is alone";
        model.code().distrust(effect);
        throw new MixedFamily(Families.apart(family.size(), "the model " + effect, progress));
      }
      spent += walk.spent;
    }
    return spent;
  }

  @SuppressWarnings("ReferenceEquality") // neighbours mostly hold the very same values
  private Set<Integer> extremes(List<Instance> family) {
    Signature signature = model.inputs().signature();
    boolean flat = signature.isFlat();
    int fields = family.size() > 1 ? signature.fields().size() : 0;
    // For each input: the rank of its least and its greatest value, and a member that has each.
    double[] bounds = new double[2 * fields];
    int[] holders = new int[2 * fields];
    Tree[] last = new Tree[fields];
    double[] ranks = new double[fields];
    boolean[] differs = new boolean[fields];
    for (int i = 0; i < family.size() && fields > 0; i++) {
      Input input = family.get(i).input();
      List<? extends Tree> parts = flat ? input.words() : signature.tree(input).parts();
      for (int field = 0; field < fields; field++) {
        Tree value = parts.get(field);
        if (value != last[field]) {
          differs[field] = differs[field] || (i > 0 && !value.equals(last[field]));
          last[field] = value;
          ranks[field] = rank(value);
        }
        // The first least and the last greatest, so that two members often serve for all inputs.
        for (int at = 2 * field; at < 2 * field + 2; at++) {
          if (i == 0 || (at % 2 == 0 ? ranks[field] < bounds[at] : ranks[field] >= bounds[at])) {
            bounds[at] = ranks[field];
            holders[at] = i;
          }
        }
      }
    }
    return IntStream.range(0, holders.length)
        .filter(at -> differs[at / 2])
        .mapToObj(at -> holders[at])
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Lists and strings have no order of their own, so any will do. */
  private static double rank(Tree value) {
    if (value instanceof Tree.Scalar) {
      Rational number = value.number();
      return number.isInteger() ? number.numerator().longValue() : number.doubleValue();
    }
    return value.toString().hashCode();
  }

  /** A play in one copy of the model. */
  private static final class Side {
    final Object starter;
    final Model<Object> game;

    /** What the last step can return, by digest. */
    final Map<Long, Object> next = new LinkedHashMap<>();

    Side(Object starter, Model<Object> game) {
      this.starter = starter;
      this.game = game;
    }

    /** Plays on from one of those, or with null from the start. A state is worth its digest. */
    long mean(DirectPlay play, @Nullable Long digest) {
      Object state = next.get(digest);
      Watch watch = Watch.current();
      next.clear();
      return play.mean(
          dice -> {
            Object found =
                state == null ? ((Model<?>) starter).start(dice) : game.step(state, dice);
            watch.beat();
            if (found == null) {
              return 0;
            }
            long worth = Imprint.digest(found);
            next.putIfAbsent(worth, found);
            return Math.floorMod(worth, DirectPlay.PRIME);
          });
    }
  }

  private static final class Walk {
    final Side shared;
    final Side alone;
    final DirectPlay play;
    final SplittableRandom random;
    long spent;

    Walk(Side shared, Instance plain, Scoring scoring) {
      this.shared = shared;
      alone = new Side(plain.model(), ModelClass.game(plain));
      play = new DirectPlay(scoring);
      random = new SplittableRandom(plain.input().hashCode());
    }

    boolean agrees(long runs) {
      Long digest = null;
      for (int steps = 0; steps < 2 || spent < runs; steps++) {
        long credit = Math.max(FIRST_STEP_RUNS, runs);
        play.credit = credit;
        long expected = alone.mean(play, digest);
        spent += 2 * (credit - play.credit);
        play.credit = credit;
        if (expected >= 0 && shared.mean(play, digest) != expected) {
          return false;
        }
        List<Long> digests = expected < 0 ? List.of() : List.copyOf(shared.next.keySet());
        digest = digests.isEmpty() ? null : digests.get(random.nextInt(digests.size()));
      }
      return true;
    }
  }
}
