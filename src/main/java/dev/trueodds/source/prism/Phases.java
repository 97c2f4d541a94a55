package dev.trueodds.source.prism;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * What a property must remember beside the state, as a small number. A state from which the outcome
 * is certain gets a negative code instead, so that it needs no equation.
 */
sealed interface Phases {
  int REACHED = -1;
  int NOTHING = -2;
  int DISCARDED = -3;

  /** The last step of the bound is at this state. */
  int TIME_UP = -4;

  /** The phase in which play starts. */
  default int first() {
    return 0;
  }

  /** The phase after one step. */
  default int after(int phase) {
    return phase;
  }

  /** The phase on entering a state, or a code. */
  int enter(int state, int phase);

  default boolean pays(int phase) {
    return true;
  }

  /**
   * The states that a path formula speaks of.
   *
   * @param distance at most the steps from a state to the goal; MAX_VALUE if it is out of reach
   */
  record Sets(BitSet allowed, BitSet goal, IntUnaryOperator distance) {}

  /** Each step up to the bound is a phase; with no bound there is just one. */
  record Counted(Sets sets, int earliest, int latest) implements Phases {
    @Override
    public int after(int phase) {
      return latest != Query.NEVER || phase < earliest ? phase + 1 : phase;
    }

    @Override
    public int enter(int state, int phase) {
      if (phase >= earliest && sets.goal.get(state)) {
        return REACHED;
      }
      int distance = sets.distance.applyAsInt(state);
      if (distance == Integer.MAX_VALUE || distance > latest - phase || !sets.allowed.get(state)) {
        return NOTHING;
      }
      return phase == latest ? TIME_UP : phase;
    }
  }

  /** A step bound has two phases, before and within its window, and the solver counts the steps. */
  record Swept(Sets sets, int earliest, int latest) implements Phases {
    static final int BEFORE = 0;
    static final int WINDOW = 1;

    @Override
    public int first() {
      return earliest == 0 ? WINDOW : BEFORE;
    }

    @Override
    public int enter(int state, int phase) {
      if (phase == WINDOW && sets.goal.get(state)) {
        return REACHED;
      }
      int distance = sets.distance.applyAsInt(state);
      // Before the window, a goal state that is not allowed counts if the window opens just then.
      return distance == Integer.MAX_VALUE
              || distance > latest
              || (phase == WINDOW && !sets.allowed.get(state))
          ? NOTHING
          : phase;
    }
  }

  /** Under a condition, the phase says which of the two goals have been met. */
  record Conditional(Sets asked, Sets given) implements Phases {
    private static final int GOAL_MET = 1;
    private static final int CONDITION_MET = 2;

    @Override
    public int enter(int state, int phase) {
      int met =
          phase
              | (asked.goal.get(state) ? GOAL_MET : 0)
              | (given.goal.get(state) ? CONDITION_MET : 0);
      if ((met & CONDITION_MET) == 0) {
        return given.distance.applyAsInt(state) == Integer.MAX_VALUE ? DISCARDED : met;
      }
      if ((met & GOAL_MET) != 0) {
        return REACHED;
      }
      return asked.distance.applyAsInt(state) == Integer.MAX_VALUE ? NOTHING : met;
    }

    @Override
    public boolean pays(int phase) {
      return (phase & GOAL_MET) == 0;
    }
  }
}
