package dev.trueodds.source.java.check;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Payoff;
import dev.trueodds.equations.PayoffNodes;
import dev.trueodds.model.Model;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.replay.Scoring;
import dev.trueodds.source.java.states.Fingerprints;
import dev.trueodds.source.java.states.Imprint;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.Watch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds the equations to the model, played directly. Each state is given a random residue as its
 * value, and a step's mean under those values must be that of the state's equation. A wrong chance,
 * reward, successor or option passes with a probability of about one in two billion.
 */
public final class DirectCheck {
  private static final int LONGEST_WALK = 1000;

  private final Equations equations;
  private final ValueTable states;
  private final List<Instance> family;
  private final int[] starts;
  private final IntPredicate expanded;
  private final DirectPlay play;
  private final @Nullable PayoffNodes payoffs;
  private final Watch watch = Watch.current();
  private final SplittableRandom random;

  /** What the last step that was checked can return, as it returned them. */
  private final List<Object> successors = new ArrayList<>();

  /** The input and the state (null for the start) that are being played. */
  public int member;

  public @Nullable Object state;

  /** The model and its equations differ at {@link #state}. */
  public static final class Disagreement extends Exception {
    private static final long serialVersionUID = 1;
  }

  public DirectCheck(
      Equations equations,
      ValueTable states,
      Scoring scoring,
      List<Instance> family,
      int[] starts,
      IntPredicate expanded) {
    this.expanded = expanded;
    this.equations = equations;
    this.states = states;
    this.family = family;
    this.starts = starts;
    play = new DirectPlay(scoring);
    payoffs = scoring.payoffs();
    random = new SplittableRandom(family.get(0).input().hashCode());
  }

  /** Spends about so many runs on random walks, from a start and from any state in turn. */
  public void sample(double runs) throws Disagreement {
    play.credit = (long) (runs + random.nextDouble());
    // A small game is covered long before the credit is spent.
    for (long steps = 4L * equations.size(), walk = random.nextInt(2);
        steps > 0 && play.credit > 0;
        walk++) {
      member = random.nextInt(family.size());
      check(walk % 2 == 0 ? null : keptNear(random.nextInt(equations.size())));
      steps--;
      for (int i = 0; i < LONGEST_WALK && steps > 0 && !successors.isEmpty(); i++, steps--) {
        check(successors.get(random.nextInt(successors.size())));
      }
    }
  }

  /** Of a large game's states, only some are kept as they were made. */
  private @Nullable Object keptNear(int node) {
    int at = node;
    while (at > 0 && states.has(node) && states.find(at) == null) {
      at--;
    }
    return states.find(at);
  }

  /** Checks the states in the opposite of the order in which they were explored. */
  public void backwards(long runs) throws Disagreement {
    play.credit = runs;
    for (int node = equations.size() - 1; node >= 0 && play.credit > 0; node--) {
      check(states.find(node));
    }
  }

  /**
   * Checks every reachable state and each of its twins. If that ends within so many runs, equality
   * is a bisimulation, and merging changed no value.
   */
  public boolean everyTwin(long runs) throws Disagreement {
    play.credit = runs;
    Set<Long> seen = new HashSet<>();
    Deque<Object> waiting = new ArrayDeque<>();
    for (int started = 0; started < family.size() || !waiting.isEmpty(); ) {
      boolean starting = started < family.size();
      member = starting ? started++ : member;
      if (!check(starting ? null : waiting.remove())) {
        return false;
      }
      for (Object next : successors) {
        if (seen.add(
            Fingerprints.mix(Fingerprints.mix(0, states.lookUp(next)), Imprint.of(next)))) {
          waiting.add(next);
        }
      }
    }
    return true;
  }

  /** Returns false if the credit did not suffice. */
  @SuppressWarnings("unchecked") // the states come from these same models
  private boolean check(@Nullable Object from) throws Disagreement {
    state = from;
    successors.clear();
    if (from != null && !expanded.test(states.lookUp(from))) {
      return true;
    }
    Instance instance = family.get(member);
    Model<Object> model =
        from == null ? (Model<Object>) instance.model() : ModelClass.game(instance);
    long played =
        play.mean(dice -> worth(from == null ? model.start(dice) : model.step(from, dice)));
    if (played < 0) {
      successors.clear();
      return false;
    }
    if (played != (from == null ? value(starts[member]) : mean(states.lookUp(from)))) {
      throw new Disagreement();
    }
    return true;
  }

  private long worth(@Nullable Object next) {
    watch.beat();
    if (next == null) {
      return 0;
    }
    successors.add(next);
    return madeUp(states.lookUp(next));
  }

  private static long madeUp(int node) {
    return Math.floorMod(Fingerprints.mix(Fingerprints.mix(7, node), 11), DirectPlay.PRIME);
  }

  private long value(int node) {
    return states.has(node) ? madeUp(node) : mean(node);
  }

  private long mean(int node) {
    if (equations.isDecision(node)) {
      Set<Long> options = new HashSet<>();
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        options.add(value(equations.target(edge)));
      }
      return DirectPlay.decision(equations.player(node).sign(), options);
    }
    long sum =
        payoffs == null
            ? residue(equations.constant(node))
            : worth(payoffs.payoffs().getOrDefault(node, Payoff.NONE));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      sum =
          (sum + residue(equations.weight(edge)) * value(equations.target(edge)))
              % DirectPlay.PRIME;
    }
    return sum;
  }

  /** The prime divides no denominator of the step's own numbers, so it divides none of these. */
  private long residue(int coefficient) {
    Coefficients numbers = equations.coefficients();
    if (numbers.denominator(coefficient) != 0) {
      return play.ratio(numbers.numerator(coefficient), numbers.denominator(coefficient));
    }
    Rational value = numbers.get(coefficient);
    return play.residue(value.numerator(), value.denominator());
  }

  private long worth(Payoff payoff) {
    long sum = payoff.discards() ? play.worth("", -1) : 0;
    for (Payoff.Item item : payoff.items()) {
      long amount = play.residue(item.amount().numerator(), item.amount().denominator());
      sum = (sum + amount * play.worth(item.quantity(), item.index())) % DirectPlay.PRIME;
    }
    return sum;
  }
}
