package dev.trueodds.source.prism;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Payoff;
import dev.trueodds.equations.Player;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The equations of one property. A node is a state in one of its {@link Phases}, or a choice there.
 */
final class Translation {
  private final StateSpace space;
  private final Query question;
  private final Budget budget;
  private final Coefficients coefficients;
  private final EquationsBuilder rows;
  private final BitSet allowed;
  private final Phases phases;
  private final int[] values;

  /** The variables that the property and the rewards read. */
  private final Variable[] read;

  /** Each state's node in the first phase, or 0; and those of the other phases. */
  private final int[] firstNodes;

  private final LongIntMap nodes = new LongIntMap();

  private final NodeNames names;
  private final IntList choices = new IntList();
  private final int nothing;
  private final int reached;
  private int current = -1;

  /** Whether each reward must be paid for sure by a node. */
  private final boolean detailed;

  private final Map<Integer, Payoff> payoffs = new HashMap<>();
  private final int discarded;

  /** The state whose variables {@code values} holds for its rewards. */
  private int stateRead = -1;

  /** For each timed node, in order: the node, and the one whose value it has when time is up. */
  private final IntList lastValues = new IntList();

  Translation(StateSpace space, Query question, Variable[] read, boolean inDetail, Budget budget) {
    this.read = read;
    this.space = space;
    this.question = question;
    this.budget = budget;
    coefficients = space.coefficients;

    firstNodes = new int[space.states.size()];
    values = space.newValues();
    allowed = where(question.allowed);
    boolean probability =
        question.measure == Query.Measure.REACH || question.measure == Query.Measure.AVOID;
    detailed = inDetail || question.given != null;
    phases = phases(sets(question.goal, probability));
    names = new NodeNames(space, phases instanceof Phases.Counted && question.isBounded());
    rows = builder();
    nothing = ending(Coefficients.ZERO);
    reached =
        ending(
            coefficients.ratio(
                probability ? (question.measure == Query.Measure.REACH ? 1 : -1) : 0, 1));
    discarded = question.given == null ? nothing : noted(rows.newNode(), -1, 0);
    if (question.given != null) {
      rows.open();
      rows.end(Coefficients.ONE);
      rows.close(discarded);
      payoffs.put(discarded, new Payoff(List.of(), true));
    }
  }

  /** Only a use that needs every equation has a phase for each step. */
  private Phases phases(Phases.Sets sets) {
    if (question.given != null) {
      return new Phases.Conditional(sets, sets(question.given, true));
    }
    return question.isBounded() && !detailed && !budget.wants(Budget.Want.LABELS)
        ? new Phases.Swept(sets, question.earliest, question.latest)
        : new Phases.Counted(sets, question.earliest, question.latest);
  }

  /** With room for one phase of the states that are not cut off. */
  private EquationsBuilder builder() {
    int nodeCount = 8;
    int edgeCount = 8;
    for (int state = 0; state < space.states.size(); state++) {
      if (phases.enter(state, phases.first()) >= 0) {
        int first = space.choiceStarts.get(state);
        int end = space.choiceStarts.get(state + 1);
        int edges = space.edgeStarts.get(end) - space.edgeStarts.get(first);
        // An option needs a node of its own if it pays, or if it branches.
        int options = end - first == 1 || question.scheduler == null ? 0 : end - first;
        int own = question.rewards.isEmpty() ? Math.min(options, edges - options) : options;
        nodeCount += 1 + own;
        edgeCount += edges + own;
      }
    }
    return new EquationsBuilder(coefficients, nodeCount, edgeCount);
  }

  /** With {@code cutsOff}, the states from which the goal is out of reach are found. */
  private Phases.Sets sets(Term.Truth condition, boolean cutsOff) {
    BitSet goal = where(condition);
    if (!cutsOff) {
      return new Phases.Sets(allowed, goal, state -> 0);
    }
    if (question.latest == Query.NEVER) {
      BitSet reaching = new Reach(space, allowed).of(goal);
      return new Phases.Sets(allowed, goal, state -> reaching.get(state) ? 0 : Integer.MAX_VALUE);
    }
    int[] distance = new Reach(space, allowed).distances(goal);
    return new Phases.Sets(allowed, goal, state -> distance[state]);
  }

  private BitSet where(Term.Truth condition) {
    BitSet states = new BitSet();
    int count = space.states.size();
    boolean constant = condition.reads() < 0;
    for (int state = 0; state < (constant ? Math.min(1, count) : count); state++) {
      space.read(state, read, values);
      try {
        if (condition.holds(values)) {
          states.set(state, constant ? count : state + 1);
        }
      } catch (RefusedException e) {
        throw space.inState(e, state);
      }
    }
    return states;
  }

  private int ending(int reward) {
    rows.open();
    rows.reward(reward, Coefficients.ONE);
    rows.end(Coefficients.ONE);
    return noted(rows.close(), -1, 0);
  }

  /** Records what a node stands for, if it is new. */
  private int noted(int node, int state, int step) {
    if (node == names.stateOf.size()) {
      names.stateOf.add(state);
      names.stepOf.add(step);
      names.parentOf.add(current);
    }
    return node;
  }

  Explored equations() {
    int start = start();
    int expanded = 0;
    for (current = names.isState.nextSetBit(0);
        current >= 0;
        current = names.isState.nextSetBit(current + 1)) {
      expand(names.stateOf.get(current), names.stepOf.get(current));
      if (++expanded % 4096 == 0 || expanded > budget.maxStates()) {
        budget.check(
            phases instanceof Phases.Counted ? expanded : space.states.size(), rows.edgeCount());
      }
    }
    boolean infinite = question.measure == Query.Measure.REWARD_TO_GOAL;
    space.dropEdges();
    Explored.Horizon horizon = phases instanceof Phases.Swept ? horizon() : null;
    return new Explored(
        rows.build(infinite),
        new int[] {start},
        space.states.size(),
        names,
        detailed
            ? new Explored.Detail(payoffs, null, infinite, List.of())
            : horizon != null ? horizon : new Explored.Plain());
  }

  private Explored.@Nullable Horizon horizon() {
    Explored.Horizon window =
        question.latest == Query.NEVER
            ? null
            : stage(Phases.Swept.WINDOW, question.latest - question.earliest, null);
    return question.earliest == 0 ? window : stage(Phases.Swept.BEFORE, question.earliest, window);
  }

  private Explored.Horizon stage(int phase, int steps, Explored.@Nullable Horizon rest) {
    int[] last = new int[rows.nodeCount()];
    Arrays.fill(last, -1);
    for (int i = 0; i < lastValues.size(); i += 2) {
      if (names.stepOf.get(lastValues.get(i)) == phase) {
        last[lastValues.get(i)] = lastValues.get(i + 1);
      }
    }
    return new Explored.Horizon(steps, last, rest);
  }

  private int start() {
    IntList options = new IntList();
    (question.from == null ? IntStream.range(0, space.initialCount) : where(question.from).stream())
        .forEach(
            state -> {
              names.starts.add(state);
              options.add(node(state, phases.first()));
            });
    Player picker = question.picker;
    if (options.size() == 0 || (options.size() > 1 && picker == null)) {
      throw Syntax.error(
          question.query.start,
          "the property starts from "
              + options.size()
              + " states"
              + (options.size() == 0
                  ? ""
                  : ", and a range of values is not supported; ask for one value, as in filter(max, ..., \"init\")"));
    }
    int start = options.size() == 1 ? options.get(0) : noted(rows.newNode(), -1, 0);
    if (picker != null && options.size() > 1) {
      rows.decide(start, picker, options);
    }
    rows.open();
    rows.reward(
        question.measure == Query.Measure.AVOID ? Coefficients.ONE : Coefficients.ZERO,
        Coefficients.ONE);
    rows.move(start, Coefficients.ONE);
    return noted(rows.close(), -1, 0);
  }

  private int node(int state, int before) {
    int phase = phases.enter(state, before);
    return switch (phase) {
      case Phases.REACHED -> reached;
      case Phases.NOTHING -> nothing;
      case Phases.DISCARDED -> discarded;
      case Phases.TIME_UP -> whenTimeIsUp(state);
      default -> pair(state, phase);
    };
  }

  private int whenTimeIsUp(int state) {
    return question.measure == Query.Measure.REWARD_AT_STEP ? ending(reward(state, null)) : nothing;
  }

  private int pair(int state, int step) {
    long key = ((long) step << 32) | state;
    int node = step == 0 ? firstNodes[state] : nodes.get(key);
    if (node <= 0) {
      node = noted(rows.newNode(), state, step);
      if (step == 0) {
        firstNodes[state] = node;
      } else {
        nodes.put(key, node);
      }
      names.isState.set(node);
    }
    return node;
  }

  private void expand(int state, int phase) {
    int next = phases.after(phase);
    if (phases instanceof Phases.Swept) {
      lastValues.add(current);
      lastValues.add(
          phase == Phases.Swept.BEFORE ? node(state, Phases.Swept.WINDOW) : whenTimeIsUp(state));
    }
    int first = space.choiceStarts.get(state);
    int count = space.choiceStarts.get(state + 1) - first;
    boolean pays = question.measure != Query.Measure.REWARD_AT_STEP && phases.pays(phase);
    Player scheduler = count == 1 ? null : question.scheduler;
    int share = count == 1 ? Coefficients.ONE : coefficients.ratio(1, count);
    choices.truncate(0);
    rows.open();
    for (int choice = first; choice < first + count && allowed.get(state); choice++) {
      Rule maker = space.maker(choice);
      int reward = pays ? reward(state, maker == null ? null : maker.action) : Coefficients.ZERO;
      if (scheduler == null && (count == 1 || !detailed)) {
        add(choice, next, reward, share);
        continue;
      }
      rows.open();
      add(choice, next, reward, Coefficients.ONE);
      int option = noted(rows.close(), state, phase);
      choices.add(option);
      if (scheduler == null) {
        rows.move(option, share);
      }
    }
    if (scheduler != null && choices.size() > 0) {
      rows.discard();
      rows.decide(current, scheduler, choices);
    } else {
      rows.end(allowed.get(state) ? Coefficients.ZERO : Coefficients.ONE);
      rows.close(current);
    }
  }

  private void add(int choice, int phase, int reward, int share) {
    for (int edge = space.edgeStarts.get(choice); edge < space.edgeStarts.get(choice + 1); edge++) {
      rows.move(
          node(space.targets.get(edge), phase), coefficients.times(share, space.weights.get(edge)));
    }
    rows.reward(reward, share);
  }

  /** The id of what a state pays, together with the action taken there if it is not null. */
  private int reward(int state, @Nullable String action) {
    if (!question.rewards.isEmpty() && state != stateRead) {
      space.read(state, read, values);
      stateRead = state;
    }
    int total = Coefficients.ZERO;
    try {
      for (Rewards.Item item : question.rewards) {
        if ((item.action() == null || item.action().equals(action)) && item.guard().holds(values)) {
          total =
              coefficients.plus(
                  total,
                  item.amount() instanceof Term.Narrow narrow
                      ? coefficients.ratio(narrow.at(values), 1)
                      : coefficients.id(item.amount().exact(values)));
        }
      }
    } catch (RefusedException e) {
      throw space.inState(e, state);
    }
    return total;
  }
}
