package dev.trueodds.source.prism;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.states.Frontier;
import dev.trueodds.source.states.StateStore;
import dev.trueodds.support.IntPages;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The reachable states of a model, each with its choices: one for every enabled command without an
 * action, and one for every combination of enabled commands that synchronise. The initial states
 * come first. A deadlock has one choice, a loop that no command made.
 */
final class StateSpace {
  static final int DEADLOCK = -1;
  private static final long MAX_INITIAL_TRIES = 500_000_000;

  final Coefficients coefficients = new Coefficients();
  final StateStore states;
  final int initialCount;

  /**
   * State s has the choices from {@code choiceStarts[s]} up to the next state's; edges likewise.
   */
  final IntPages choiceStarts = new IntPages();

  final IntPages edgeStarts = new IntPages();
  final IntPages targets = new IntPages();
  final IntPages weights = new IntPages();

  /** For each choice, the number of the first of its commands, or {@link #DEADLOCK}. */
  final IntPages makers = new IntPages();

  private final Modules modules;
  private final Groups groups;
  private final Budget budget;
  private int lastChecked;

  StateSpace(Modules modules, Budget budget) {
    this.modules = modules;
    this.budget = budget;
    states = new StateStore(modules.words(), 16);
    groups = new Groups(modules);
    findInitial();
    initialCount = states.size();
    Frontier.search(0, initialCount, Parallel.available(), () -> new Expander(this, groups));
    states.close();
    choiceStarts.add(makers.size());
    edgeStarts.add(targets.size());
  }

  /** Leaves only what it takes to name states and choices. */
  void dropEdges() {
    edgeStarts.clear();
    targets.clear();
    weights.clear();
  }

  /** The edges of all its choices run up to the next state's first. */
  int firstEdge(int state) {
    return edgeStarts.get(choiceStarts.get(state));
  }

  /** Null for a deadlock's loop. */
  @Nullable Rule maker(int choice) {
    return makers.get(choice) == DEADLOCK ? null : groups.rules.get(makers.get(choice));
  }

  /** The values of the variables, followed by whether the state is initial, and a deadlock. */
  int[] newValues() {
    return new int[modules.variables.size() + 2];
  }

  void read(int state, Variable[] wanted, int[] values) {
    for (Variable variable : wanted) {
      values[variable.index()] = value(state, variable);
    }
    values[values.length - 2] = state < initialCount ? 1 : 0;
    values[values.length - 1] = makers.get(choiceStarts.get(state)) == DEADLOCK ? 1 : 0;
  }

  private int value(int state, Variable variable) {
    return variable.unpack(states.word(state, variable.word()));
  }

  String name(int state) {
    return UserText.escape(
        modules.variables.stream()
            .map(variable -> variable.show(value(state, variable)))
            .collect(Collectors.joining(", ", "(", ")")),
        400);
  }

  Map<String, Long> fields(int state) {
    Map<String, Long> fields = new LinkedHashMap<>();
    modules.variables.forEach(
        variable -> fields.put(variable.name(), (long) value(state, variable)));
    return fields;
  }

  private void add(int[] values) {
    long[] state = new long[states.words()];
    for (Variable variable : modules.variables) {
      state[variable.word()] |= variable.pack(values[variable.index()]);
    }
    states.numberOf(state, 0, state.length, StateStore.hash(state, 0, state.length));
  }

  RefusedException inState(RefusedException error, int state) {
    String where = ", in state " + name(state);
    return error instanceof TooLargeException
        ? new TooLargeException(error, where)
        : new Refusal(error, where);
  }

  /** Backtracks over the variables, testing each conjunct as soon as its last variable is set. */
  private void findInitial() {
    int[] values = modules.firstValues.toArray();
    if (modules.initially.isEmpty() || values.length == 0) {
      if (satisfies(values, -1)) {
        add(values);
      }
      return;
    }
    long tries = 0;
    for (int at = satisfies(values, -1) ? 0 : -1; at >= 0; ) {
      boolean fits = satisfies(values, at);
      if (fits && at + 1 < values.length) {
        at++;
        values[at] = modules.variables.get(at).low();
        continue;
      }
      if (fits) {
        add(values);
        checkSize();
      }
      if (++tries > MAX_INITIAL_TRIES) {
        throw new TooLargeException(
            "init ... endinit has more than "
                + MAX_INITIAL_TRIES
                + " valuations to try; write it as a conjunction of conditions on few variables");
      }
      while (at >= 0 && values[at] == modules.variables.get(at).high()) {
        at--;
      }
      if (at >= 0) {
        values[at]++;
      }
    }
  }

  private boolean satisfies(int[] values, int lastSet) {
    for (Term.Truth conjunct : modules.initially) {
      if (conjunct.reads() == lastSet && !conjunct.holds(values)) {
        return false;
      }
    }
    return true;
  }

  void checkSize() {
    int work = states.size() + targets.size();
    if (work - lastChecked >= 4096 || budget.excess(states.size(), targets.size()) != null) {
      lastChecked = work;
      budget.check(states.size(), targets.size());
    }
  }
}
