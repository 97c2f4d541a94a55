package dev.trueodds.equations;

import dev.trueodds.support.Control;
import dev.trueodds.support.Heap;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Remedy;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one exploration and solve may spend, and who watches.
 *
 * @param generatedStates the limit for an input that nobody asked for by name
 * @param optional whether the input can be passed over, so that a guess that it is too large will
 *     do
 * @param horizon from so many states on, a source may stop where play seems seldom to go further; 0
 *     for never
 * @param wants what is wanted of an exploration beyond the plain equations
 */
public record Budget(
    int maxStates,
    int generatedStates,
    Set<Want> wants,
    boolean optional,
    int horizon,
    Progress progress) {
  /** Each costs some time or memory. */
  public enum Want {
    /** The labels of decisions. */
    LABELS,
    /** Every reward, rather than each row's mean. */
    DETAIL,
    /** That named outcomes count as numbers, for a caller that names them again. */
    OUTCOMES,
    /** That equations are kept for the many explorations that follow. */
    REUSE
  }

  public static final Budget DEFAULT =
      new Budget(10_000_000, 200_000, Set.of(), false, 0, Progress.NONE);
  private static final int TRANSITIONS_PER_STATE = 20;

  public Budget with(Want want) {
    Set<Want> more = EnumSet.of(want);
    more.addAll(wants);
    return new Budget(maxStates, generatedStates, more, optional, horizon, progress);
  }

  public boolean wants(Want want) {
    return wants.contains(want);
  }

  /** For one of many solves, whose caller reports the progress. */
  public Budget quiet() {
    return new Budget(maxStates, generatedStates, wants, optional, horizon, progress.quiet());
  }

  /** This budget, with at most so many states. */
  public Budget atMost(int states) {
    return new Budget(
        Math.min(states, maxStates),
        Math.min(states, generatedStates),
        wants,
        optional,
        horizon,
        progress);
  }

  /** With the user's own limit, which holds for generated inputs too. */
  public Budget withStates(int states) {
    return new Budget(states, states, wants, optional, horizon, progress);
  }

  public Budget stoppingFrom(int states) {
    return new Budget(maxStates, generatedStates, wants, optional, states, progress);
  }

  public Budget watchedBy(Progress watcher) {
    return new Budget(maxStates, generatedStates, wants, optional, horizon, watcher);
  }

  /** For an input that nobody asked for by name. */
  public Budget generated() {
    int most = Math.min(maxStates, generatedStates);
    return new Budget(most, most, wants, true, horizon, progress.quiet());
  }

  /** The most branches that may be followed in all. */
  long maxTransitions() {
    return Math.min(1_000_000_000, Math.max(1_000_000, (long) TRANSITIONS_PER_STATE * maxStates));
  }

  /** Reports an exploration's progress, and refuses it if it is past a limit or the heap. */
  public void check(int states, long transitions) {
    progress.advance("exploring states", states, -1);
    List<Object> excess = excess(states, transitions);
    if (excess != null) {
      throw new TooLargeException("the model has ", excess);
    }
    if (Heap.isNearlyFull()) {
      throw new TooLargeException(Heap.tooSmallFor(states));
    }
  }

  /** Whether to give up on an input that can be passed over, given a guess at its branches. */
  public boolean looksTooLarge(long expectedTransitions) {
    return optional && expectedTransitions > 2 * maxTransitions();
  }

  /** Says which limit these counts are past, if any. */
  public @Nullable List<Object> excess(int states, long transitions) {
    if (states > maxStates) {
      return moreThan(maxStates, "states");
    }
    return transitions > maxTransitions() ? moreThan(maxTransitions(), "transitions") : null;
  }

  /** Words a limit that grows with {@link #maxStates}. */
  public static List<Object> moreThan(long limit, String what) {
    return List.of(
        "more than " + limit + " " + what + " (the limit",
        Remedy.of("; raise it with ", Control.MAX_STATES),
        ")");
  }
}
