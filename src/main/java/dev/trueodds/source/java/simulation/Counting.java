package dev.trueodds.source.java.simulation;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Incoming;
import dev.trueodds.equations.Player;
import dev.trueodds.source.java.check.DirectPlay;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Watch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Decides whether the counters that an exploration paid as rewards add up to what the code returns.
 * They do if no sum can overflow or round, and no play that has counted can go on for ever.
 */
public final class Counting {
  public enum Finding {
    SAME,
    /** A loop lets the total grow without bound, so it is added exactly. */
    UNBOUNDED,
    /** The same, and play may go round that loop for ever. */
    ENDLESS,
    /** The counters must be kept as state. */
    DOUBTFUL
  }

  private final Stepper stepper;
  private final Equations equations;
  private final ValueTable states;
  private final Components components;
  private final int[] componentOf;

  private Counting(Stepper stepper, Equations equations, ValueTable states) {
    this.stepper = stepper;
    this.equations = equations;
    this.states = states;
    components = Components.of(equations);
    componentOf = new int[equations.size()];
    for (int c = 0; c < components.count(); c++) {
      for (int at = components.from(c); at < components.to(c); at++) {
        componentOf[components.member(at)] = c;
      }
    }
  }

  /**
   * The states must all be there. With {@code paid}, the equations' rewards include the counters.
   */
  public static Finding of(Stepper stepper, Equations equations, ValueTable states, boolean paid) {
    if (stepper.mostAtPause == 0) {
      return Finding.SAME;
    }
    Counting counting = new Counting(stepper, equations, states);
    boolean endless = counting.canStay(node -> true);
    if ((stepper.discards && equations.hasDecisions())
        || (endless
            && counting.canStay(
                node ->
                    !paid
                        || !(equations.pays(node, Player.MAX)
                            || equations.pays(node, Player.MIN))))) {
      return Finding.DOUBTFUL;
    }
    Finding loops = counting.inLoops();
    if (loops != Finding.SAME) {
      return endless && loops == Finding.UNBOUNDED ? Finding.ENDLESS : loops;
    }
    // The factor covers the rounding of this product, and of the sums behind it.
    double size = (stepper.mostAtPause * (counting.longestPath() + 1) + stepper.mostAtEnd) * 1.001;
    return endless || stepper.rounds() || size >= stepper.safeSize()
        ? Finding.DOUBTFUL
        : Finding.SAME;
  }

  /** The name of a counter that was not 0. */
  public static String name(Stepper stepper) {
    return requireNonNull(stepper.counter).name();
  }

  /**
   * Whether play can stay among some nodes for ever. Those that are bound to leave are struck off,
   * backwards from the others.
   */
  private boolean canStay(IntPredicate allowed) {
    int[] options = new int[equations.size()];
    IntList leaving = new IntList();
    for (int node = 0; node < options.length; node++) {
      options[node] =
          !allowed.test(node) || equations.ends(node)
              ? 0
              : equations.isDecision(node) ? equations.end(node) - equations.first(node) : 1;
      if (options[node] == 0) {
        leaving.add(node);
      }
    }
    Incoming incoming = new Incoming(equations, node -> options[node] > 0);
    for (int i = 0; i < leaving.size(); i++) {
      for (int slot = incoming.first(leaving.get(i)); slot < incoming.end(leaving.get(i)); slot++) {
        if (--options[incoming.source(slot)] == 0) {
          leaving.add(incoming.source(slot));
        }
      }
    }
    return leaving.size() < options.length;
  }

  /** Plays the states of the cycles until one counts on a branch that stays in its cycle. */
  private Finding inLoops() {
    DirectPlay play = new DirectPlay(null);
    AtomicBoolean counts = new AtomicBoolean();
    for (int c = components.nextCycle(0); c >= 0; c = components.nextCycle(c + 1)) {
      int cycle = c;
      for (int node : components.members(c)) {
        Object state = states.find(node);
        play.credit = Long.MAX_VALUE;
        boolean played =
            state == null
                || play.mean(
                        dice -> {
                          Object next = stepper.step(state, dice);
                          Watch.current().beat();
                          counts.compareAndSet(
                              false, stepper.mass > 0 && componentOf[states.lookUp(next)] == cycle);
                          return 0;
                        })
                    >= 0;
        if (counts.get() || !played) {
          return counts.get() ? Finding.UNBOUNDED : Finding.DOUBTFUL;
        }
      }
    }
    return Finding.SAME;
  }

  /** In components, each of which comes after those that it leads to. */
  private int longestPath() {
    int[] lengths = new int[components.count()];
    for (int at = 0; at < components.reached(); at++) {
      int node = components.member(at);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        int next = componentOf[equations.target(edge)];
        lengths[componentOf[node]] =
            Math.max(lengths[componentOf[node]], next == componentOf[node] ? 0 : lengths[next] + 1);
      }
    }
    return IntStream.of(lengths).max().orElse(0);
  }
}
