package dev.trueodds.explore;

import dev.trueodds.graph.Budget;
import dev.trueodds.graph.Coefficients;
import dev.trueodds.graph.Equations;
import dev.trueodds.graph.EquationsBuilder;
import dev.trueodds.graph.Explored;
import dev.trueodds.graph.Heap;
import dev.trueodds.graph.TooLargeException;
import dev.trueodds.model.Model;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds every state that some starts can reach, breadth first, and writes its equation. */
final class Explorer {
  /** Every branch is run twice until there have been so many; after that, one state in 64 is. */
  private static final int CONFIRMED_BRANCHES = 4096;

  private static final int MAX_STATE_TEXT = 10_000;

  private final Budget budget;
  private final EquationsBuilder rows;
  private final ValueTable states;
  private final StateNames names;
  private final OddsCache odds;
  private final Scoring scoring;
  private final Replay replay;
  private int current = -1;

  /** How large a system is likely to be, and how its states' keys differ. It only saves copying. */
  record Size(int nodes, int edges, long keyBits) {
    static final Size SMALL = new Size(8, 8, 0);
  }

  Explorer(
      List<String> quantities, String quantity, Budget budget, Size expected, SharedOdds shared) {
    this.budget = budget;
    Coefficients coefficients = new Coefficients();
    rows = new EquationsBuilder(coefficients, expected.nodes, expected.edges);
    states = new ValueTable(expected.nodes, expected.keyBits, rows::newNode);
    names = new StateNames(states, budget.labels(), expected.nodes);
    odds = new OddsCache(coefficients, shared);
    scoring = new Scoring(quantities, quantity, names);
    replay = new Replay(rows, states, odds, scoring);
  }

  /** A guess at the next system, small enough that a wrong one costs little. */
  Size size() {
    return new Size(
        Math.min(rows.nodeCount(), 1 << 15),
        Math.min(rows.edgeCount() + rows.edgeCount() / 4, 1 << 18),
        Long.bitCount(states.varyingBits()) <= 16 ? states.varyingBits() : 0);
  }

  @SuppressWarnings("unchecked") // the states come from these same models
  Explored explore(List<Instance> family, boolean endlessIsInfinite) {
    Model<Object> rules = (Model<Object>) family.get(0).rules();
    int[] starts = new int[family.size()];
    try {
      Replay.Step start = (model, play) -> ((Model<?>) model).start(play);
      for (int i = 0; i < starts.length; i++) {
        starts[i] = replay.expand(-1, family.get(i).model(), start, i % 64 == 0);
      }
      names.adoptAtStart(rows.nodeCount());
      expandAll(new Replay.Rules(rules));
    } catch (RefusedException e) {
      throw e;
    } catch (ModelMistake e) {
      throw refusal(String.valueOf(e.getMessage()), e);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      throw refusal("the step threw " + RecordProblem.describe(e), e);
    }
    Equations equations = rows.build(endlessIsInfinite);
    current = new RulesCheck(equations, states, odds, scoring).differingState(family, starts);
    if (current >= 0) {
      throw refusal(
          "an input's own step plays otherwise than that of its rules(), which may fix only inputs that the step does not read",
          null);
    }
    return new Explored(equations, starts, states.size(), names);
  }

  private void expandAll(Replay.Step step) {
    long startBranches = replay.branches();
    int expanded = 0;
    for (int node = 0; node < rows.nodeCount(); node++) {
      Object state = states.find(node);
      if (state == null) {
        continue;
      }
      current = node;
      boolean confirm =
          replay.branches() - startBranches < CONFIRMED_BRANCHES || expanded % 64 == 0;
      if (states.isPlain(state)) {
        replay.expand(node, state, step, confirm);
      } else {
        expandGuarded(state, step, confirm, expanded);
      }
      names.adopt(rows.nodeCount(), node);
      String excess = budget.excess(states.size(), replay.branches());
      if (excess != null) {
        throw new TooLargeException(unbounded("the model has " + excess));
      }
      if (++expanded % 1024 == 0) {
        checkpoint(expanded);
      }
    }
  }

  /** A state that is not just numbers may be changed by its step, or grow ever larger. */
  private void expandGuarded(Object state, Replay.Step step, boolean confirm, int expanded) {
    if ((expanded < 256 || expanded % 64 == 0) && state.toString().length() > MAX_STATE_TEXT) {
      throw new RefusedException(
          unbounded("a state prints longer than the limit of " + MAX_STATE_TEXT + " characters"));
    }
    long key = states.key(state);
    replay.expand(
        current,
        state,
        (source, play) -> {
          Object next = step.run(source, play);
          if (states.key(state) != key) {
            throw new ModelMistake(
                "the step changed its state in place; build a new state and leave the old one as it is");
          }
          return next;
        },
        confirm);
  }

  private void checkpoint(int expanded) {
    budget.progress().advance("exploring states", expanded, -1);
    if (Heap.isNearlyFull()) {
      throw new RefusedException(unbounded(Heap.tooSmallFor(states.size())));
    }
  }

  private String unbounded(String limit) {
    String growing =
        names
            .growingField(current)
            .map(
                field ->
                    "; "
                        + (field.equals("state") ? "the state" : "the field '" + field + "'")
                        + " keeps changing, so if it grows without bound, cap it or make it a reward")
            .orElse("");
    return limit + growing + ". Path: " + names.path(current);
  }

  private RefusedException refusal(String mistake, @Nullable Throwable cause) {
    String message =
        current < 0
            ? "in start: " + mistake
            : "in state " + names.name(current) + ": " + mistake + ". Path: " + names.path(current);
    return cause == null ? new RefusedException(message) : new RefusedException(message, cause);
  }
}
