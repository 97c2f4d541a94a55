package dev.trueodds.explore;

import static java.util.Objects.requireNonNull;

import dev.trueodds.graph.Equations;
import dev.trueodds.graph.EquationsBuilder;
import dev.trueodds.graph.IntList;
import dev.trueodds.graph.LongIntMap;
import dev.trueodds.model.Model;
import dev.trueodds.problem.Instance;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Catches a {@code rules()} that fixes an input which the step reads, and so gives the answer to
 * another game. It is a spot check: on a few walks from the starts of a few inputs, an input's own
 * step must give the same equations as that of its rules.
 */
final class RulesCheck {
  private static final int WALKS = 8;
  private static final int STATES_PER_WALK = 4;
  private static final int LONGEST_WALK = 1000;

  private final Equations equations;
  private final ValueTable states;
  private final OddsCache odds;
  private final Scoring scoring;

  /** Numbers the states that outlines speak of, since a record's own equals is slow to link. */
  private final ValueTable mentioned = new ValueTable(new AtomicInteger()::getAndIncrement);

  RulesCheck(Equations equations, ValueTable states, OddsCache odds, Scoring scoring) {
    this.equations = equations;
    this.states = states;
    this.odds = odds;
    this.scoring = scoring;
  }

  /** Returns a state in which an input plays otherwise than its rules, or -1. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // the states come from these same models
  int differingState(List<Instance> family, int[] starts) {
    LongIntMap checked = new LongIntMap();
    for (int walk = 0; walk < WALKS; walk++) {
      int member = (int) ((family.size() - 1L) * walk / (WALKS - 1));
      Object own = family.get(member).model();
      Object rules = family.get(member).rules();
      // Rules of another class are the only place where their step is written.
      IntList path =
          own != rules && own.getClass() == rules.getClass()
              ? walk(starts[member], walk)
              : new IntList();
      for (int i = 0; i < STATES_PER_WALK && path.size() > 0; i++) {
        int node = path.get((path.size() - 1) * i / (STATES_PER_WALK - 1));
        long pair = ((long) member << 32) | node;
        if (checked.get(pair) < 0) {
          checked.put(pair, node);
          if (!agree(
              (Model<Object>) own, (Model<Object>) rules, requireNonNull(states.find(node)))) {
            return node;
          }
        }
      }
    }
    return -1;
  }

  /** The states on a pseudo-random path. */
  private IntList walk(int start, long seed) {
    IntList path = new IntList();
    int node = start;
    for (int step = 0; step < LONGEST_WALK; step++) {
      if (states.find(node) != null) {
        path.add(node);
      }
      int edges = equations.end(node) - equations.first(node);
      if (edges == 0) {
        break;
      }
      node =
          equations.target(
              equations.first(node) + Math.floorMod(Fingerprints.mix(seed << 32, step), edges));
    }
    return path;
  }

  private boolean agree(Model<Object> own, Model<Object> rules, Object state) {
    try {
      return Arrays.equals(outline(own, state), outline(rules, state));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      // The rules got through this state before, so any failure now is a difference.
      return false;
    }
  }

  /** All that one step writes: for each node its state, if it has one, and its equation. */
  private int[] outline(Model<Object> model, Object state) {
    EquationsBuilder rows = new EquationsBuilder(equations.coefficients());
    int root = rows.newNode();
    ValueTable next = new ValueTable(rows::newNode);
    Scoring unnamed =
        new Scoring(scoring.quantities(), scoring.quantity(), new StateNames(next, false, 0));
    new Replay(rows, next, odds, unnamed).expand(root, state, new Replay.Rules(model), false);
    Equations written = rows.build(false);
    IntList outline = new IntList();
    for (int node = 0; node < written.size(); node++) {
      Object successor = next.find(node);
      outline.add(successor == null ? -1 : mentioned.numberOf(successor));
      outline.add(written.isDecision(node) ? written.player(node).sign() : 0);
      outline.add(written.constant(node));
      outline.add(written.end(node) - written.first(node));
      for (int edge = written.first(node); edge < written.end(node); edge++) {
        outline.add(written.target(edge));
        outline.add(written.weight(edge));
      }
    }
    return outline.toArray();
  }
}
