package dev.trueodds.explore;

import dev.trueodds.graph.Budget;
import dev.trueodds.graph.Coefficients;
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
  private final Replay replay;
  private int current = -1;

  /** How large a system is likely to be, and how its states' keys differ. It only saves copying. */
  record Size(int nodes, int edges, long keyBits) {
    static final Size SMALL = new Size(8, 8, 0);
  }

  Explorer(
      List<String> quantities, String quantity, Budget budget, Size expected, SharedOdds odds) {
    this.budget = budget;
    Coefficients coefficients = new Coefficients();
    rows = new EquationsBuilder(coefficients, expected.nodes, expected.edges);
    states = new ValueTable(expected.nodes, expected.keyBits, rows::newNode);
    names = new StateNames(states, budget.labels(), expected.nodes);
    replay =
        new Replay(
            rows,
            states,
            new OddsCache(coefficients, odds),
            new Scoring(quantities, quantity, names));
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
        starts[i] = replay.expand(-1, family.get(i).model(), start, i % 64 == 0 ? start : null);
      }
      names.adoptAtStart(rows.nodeCount());
      // An input's own step must agree with its rules', or they have fixed an input that it reads.
      Object last = family.get(family.size() - 1).model();
      expandAll(
          new Replay.Rules(rules),
          new Replay.Rules(last.getClass() == rules.getClass() ? (Model<Object>) last : rules));
    } catch (RefusedException e) {
      throw e;
    } catch (ModelMistake e) {
      throw refusal(String.valueOf(e.getMessage()), e);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      throw refusal("the step threw " + RecordProblem.describe(e), e);
    }
    return new Explored(rows.build(endlessIsInfinite), starts, states.size(), names);
  }

  private void expandAll(Replay.Step step, Replay.Step twin) {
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
        replay.expand(node, state, step, confirm ? twin : null);
      } else {
        expandGuarded(state, step, confirm ? twin : null, expanded);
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
  private void expandGuarded(
      Object state, Replay.Step step, Replay.@Nullable Step twin, int expanded) {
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
        twin);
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

  private RefusedException refusal(String mistake, Throwable cause) {
    return new RefusedException(
        current < 0
            ? "in start: " + mistake
            : "in state " + names.name(current) + ": " + mistake + ". Path: " + names.path(current),
        cause);
  }
}
