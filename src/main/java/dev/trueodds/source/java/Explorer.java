package dev.trueodds.source.java;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.PayoffNodes;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.equations.Walks;
import dev.trueodds.model.Model;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.java.check.DirectCheck;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.replay.OddsCache;
import dev.trueodds.source.java.replay.Replay;
import dev.trueodds.source.java.replay.Scoring;
import dev.trueodds.source.java.replay.SharedRows;
import dev.trueodds.source.java.replay.StateNames;
import dev.trueodds.source.java.states.Imprint;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.source.states.Frontier;
import dev.trueodds.support.Heap;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Watch;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds every state that some starts can reach, breadth first, and writes its equation. It plays
 * the first member's step, and gives up as soon as that reads an input in which the family differs.
 */
final class Explorer {
  /**
   * Every branch is run twice until there have been so many, and after that those of one state in
   * so many.
   */
  private static final int CONFIRMED_BRANCHES = 4096;

  static final int CONFIRMED_SHARE = 64;

  /**
   * After so many branches, and with so many states waiting, {@link Stretch}es repay their start.
   */
  private static final int LONE_BRANCHES = 500_000;

  private static final int FEWEST_WAITING = 64;

  /** Of the states that stretches expand, one in so many is kept whole for the direct check. */
  private static final int KEPT_SHARE = 16;

  private static final int MAX_STATE_TEXT = 10_000;

  /** The first few steps are often unlike the rest. */
  private static final int STATES_BEFORE_GUESS = 2;

  private final Setup setup;
  final ModelCode.Copy copy;
  final Budget budget;
  final EquationsBuilder rows;
  final ValueTable states;
  final Replay.Stepping step;
  private final StateNames names;

  private final Scoring scoring;
  private final Replay replay;
  private final SharedRows.@Nullable Use shared;

  /** The branches of the steps that did not have to be replayed. */
  long restoredBranches;

  private long stretchedBranches;
  private long startBranches;
  private int expanded;
  private boolean discards;

  /** Whether stretches have had their turn, or may have none. */
  private boolean staysAlone;

  private final Members members;
  private final List<Instance> family;
  private final int[] starts;
  private int current = -1;

  /** The first node that is not expanded. */
  private int next;

  /** At so many states it next asks whether it may stop short; and if a limit stopped it, which. */
  private long horizon;

  private List<Object> limit = List.of();

  private final Model<Object> game;

  /**
   * What all explorations of one problem have in common.
   *
   * @param lists the quantities that have a length
   * @param infinite those for which endless play is worth Infinity
   * @param asked the quantity that the question is about
   * @param played the one that the players play for
   * @param detailed whether every reward is kept, rather than each row's mean
   */
  record Setup(
      List<String> quantities,
      Set<String> lists,
      Set<String> infinite,
      String asked,
      String played,
      boolean ranged,
      boolean detailed) {
    Setup inDetail() {
      return new Setup(quantities, lists, infinite, asked, played, ranged, true);
    }
  }

  /** How large a system is likely to be. It only saves copying. */
  record Size(int nodes, int edges) {
    static final Size SMALL = new Size(8, 8);
  }

  private Explorer(
      Setup setup,
      ModelCode.Copy copy,
      List<Instance> family,
      Budget budget,
      Size expected,
      boolean separatesTwins,
      @Nullable SharedRows store) {
    this.setup = setup;
    this.family = family;
    this.budget = budget;

    starts = new int[family.size()];
    game = ModelClass.game(family.get(0));
    members = new Members(family, budget.progress());
    this.copy = copy;
    step = new Replay.Stepping(game);
    staysAlone =
        store != null
            || separatesTwins
            || copy.effect() != null
            || budget.horizon() > 0
            || budget.wants(Budget.Want.LABELS);
    horizon = budget.horizon() > 0 ? budget.horizon() : Long.MAX_VALUE;
    Coefficients coefficients = store == null ? new Coefficients() : store.coefficients();
    rows = new EquationsBuilder(coefficients, expected.nodes, expected.edges);
    states =
        store != null
            ? ValueTable.over(store.atlas(), expected.nodes, separatesTwins, rows::newNode)
            : new ValueTable(expected.nodes, separatesTwins, rows::newNode);
    names = new StateNames(states, budget.wants(Budget.Want.LABELS), expected.nodes);
    scoring = scoring(rows);
    replay =
        new Replay(rows, states, new OddsCache(coefficients, copy, budget, null), scoring, budget);
    shared = store == null ? null : store.new Use(game, rows, states);
  }

  /** A guess at the next system, small enough that a wrong one costs little. */
  Size size() {
    return new Size(
        Math.min(rows.nodeCount(), 1 << 15),
        Math.min(rows.edgeCount() + rows.edgeCount() / 4, 1 << 18));
  }

  /** A model that turns out to discard plays is explored again, in detail. */
  static Explorer explore(
      Setup setup,
      ModelCode.Copy copy,
      List<Instance> family,
      Budget budget,
      Size expected,
      boolean separatesTwins,
      @Nullable SharedRows store) {
    Explorer explorer = new Explorer(setup, copy, family, budget, expected, separatesTwins, store);
    boolean discards = Place.playing(explorer::place, explorer::run);
    return discards && !setup.detailed
        ? explore(setup.inDetail(), copy, family, budget, explorer.size(), separatesTwins, null)
        : explorer;
  }

  /** Returns whether some play was discarded. */
  private boolean run() {
    Replay.Step start = (model, play) -> ((Model<?>) model).start(play);
    for (int i = 0; i < starts.length; i++) {
      starts[i] = replay.expand(-1, family.get(i).model(), start, i % 64 == 0);
      members.started(rows.nodeCount());
    }
    names.adoptAtStart(rows.nodeCount());
    InputReads.take(game);
    try {
      expandAll();
    } catch (RuntimeException | ModelMistake | AssertionError | StackOverflowError e) {
      // A step that was given another member's state may fail for that reason alone.
      members.noteRead(InputReads.take(game));
      throw e;
    }
    requireUnchanged();
    members.requireNoAlias(states);
    return discards || replay.everDiscarded();
  }

  Scoring scoring(EquationsBuilder of) {
    return new Scoring(
        setup.quantities,
        setup.lists,
        setup.played,
        names,
        setup.detailed ? new PayoffNodes(of, setup.played) : null);
  }

  Scoring scoring() {
    return scoring;
  }

  /** With the texts of the named outcomes, if the totals are their numbers. */
  Explored explored(List<String> outcomes) {
    PayoffNodes payoffs = scoring.payoffs();
    Explored.Reading reading =
        payoffs == null
            ? new Explored.Plain()
            : new Explored.Detail(
                payoffs.payoffs(), setup.asked, setup.infinite.contains(setup.asked), outcomes);
    BitSet frontier = new BitSet();
    for (int node = next; node < rows.nodeCount(); node++) {
      if (states.has(node)) {
        frontier.set(node);
        rows.open();
        rows.end(Coefficients.ONE);
        rows.close(node);
      }
    }
    return new Explored(
        rows.build(setup.infinite.contains(setup.played)),
        starts,
        states.size(),
        names,
        frontier.isEmpty() ? reading : new Explored.Unfinished(reading, frontier, limit));
  }

  boolean hasExpanded(int node) {
    return node < next || !states.has(node);
  }

  DirectCheck check(Equations equations) {
    return new DirectCheck(equations, states, scoring, family, starts, this::hasExpanded);
  }

  long branches() {
    return replay.branches() + restoredBranches + stretchedBranches;
  }

  /** Offers the equations to later explorations, and frees what only the check needed. */
  void share(Equations equations) {
    states.close();
    if (shared != null) {
      shared.keep(equations, members.read);
    }
  }

  boolean mergedTwins() {
    return states.mergedTwins();
  }

  /** A step may also change a state other than its own, through a part that the two share. */
  private void requireUnchanged() {
    for (int node = 0; node < rows.nodeCount(); node++) {
      if (states.imprint(node) != Imprint.FROZEN) {
        current = node;
        requireUnchanged(requireNonNull(states.find(node)));
        Watch.current().beat();
      }
    }
  }

  private void requireUnchanged(Object state) {
    if (states.imprintOf(state) != states.imprint(current)) {
      throw new ModelMistake(
          "the step changed its state in place; build a new state and leave the old one as it is (a field that is only a cache may be marked transient)");
    }
  }

  private void expandAll() {
    startBranches = branches();
    while (next < rows.nodeCount() && !stopsShort()) {
      if (!staysAlone && branches() > LONE_BRANCHES && rows.nodeCount() - next >= FEWEST_WAITING) {
        staysAlone = true;
        expandInStretches();
      } else {
        expand(next++);
      }
    }
  }

  /** A condition needs every play, so a game that discards goes on to its limit. */
  private boolean stopsShort() {
    if (!limit.isEmpty() || expanded < horizon || replay.everDiscarded()) {
      return !limit.isEmpty();
    }
    horizon *= 2;
    return Walks.stayWithin(rows.build(false), starts[0], this::hasExpanded);
  }

  private void expand(int node) {
    Object state = states.find(node);
    if (state == null) {
      return;
    }
    current = node;
    long before = branches();
    boolean confirm =
        before - startBranches < CONFIRMED_BRANCHES || expanded % CONFIRMED_SHARE == 0;
    if (states.isPlain(state)) {
      expandPlain(state, confirm);
    } else {
      requireShort(state);
      expandGuarded(state, confirm);
      members.noteRead(InputReads.take(game));
    }
    finish(branches() - before);
  }

  /**
   * The guard stops any write to a static field, and the model and the states are immutable, so
   * steps share nothing that they could change.
   */
  private void expandInStretches() {
    if (!Anatomy.isImmutable(game) || !Anatomy.isImmutable(family.get(0).model())) {
      return;
    }
    OddsCache.Shared odds = new OddsCache.Shared();
    InputReads.assume(game, ~members.varying);
    // While it waits for the others, this thread is in no step.
    Watch.current().leave();
    try {
      Frontier.search(
          next,
          rows.nodeCount(),
          Parallel.available(),
          () -> new Stretch(this, members.varying, odds));
    } catch (Stretch.HandedBack expected) {
      // This thread meets the same state next.
    } finally {
      Place.enter(this::place);
    }
    members.noteRead(InputReads.take(game));
  }

  /** Notes that a stretch has defined a state's node. */
  void tookOver(int node, int itsBranches) {
    current = node;
    stretchedBranches += itsBranches;
    if (expanded % CONFIRMED_SHARE == 0 && !states.isPlain(requireNonNull(states.find(node)))) {
      requireShort(requireNonNull(states.find(node)));
    }
    finish(itsBranches);
    if (expanded % KEPT_SHARE != 1 && !members.startMade(node)) {
      states.forget(node);
    }
  }

  void mergedUpTo(int node, boolean discarded) {
    next = node;
    discards |= discarded;
  }

  private void finish(long itsBranches) {
    names.adopt(rows.nodeCount(), current);
    List<Object> excess = budget.excess(states.size(), branches());
    if (excess != null) {
      limit = List.of("the model has ", excess, unbounded(""));
      if (budget.horizon() == 0 || replay.everDiscarded()) {
        throw new TooLargeException(limit);
      }
    }
    if (expanded >= STATES_BEFORE_GUESS
        && budget.looksTooLarge((states.size() - expanded) * itsBranches)) {
      throw new TooLargeException("the model has too many transitions for a generated input");
    }
    if (++expanded % 1024 == 0) {
      checkpoint();
    }
  }

  private void expandPlain(Object state, boolean confirm) {
    int restored = shared == null ? 0 : shared.restore(current);
    restoredBranches += restored;
    long inputs;
    if (shared != null && restored > 0) {
      inputs = shared.read(current);
    } else {
      long before = replay.branches();
      replay.expand(current, state, step, confirm);
      inputs = InputReads.take(game);
      if (shared != null) {
        shared.replayed(current, inputs, (int) (replay.branches() - before));
      }
    }
    members.noteRead(inputs);
  }

  /** A state that is not just numbers may grow ever larger. */
  private void requireShort(Object state) {
    if ((expanded < 256 || expanded % CONFIRMED_SHARE == 0)
        && state.toString().length() > MAX_STATE_TEXT) {
      throw new TooLargeException(
          unbounded("a state prints longer than the limit of " + MAX_STATE_TEXT + " characters"));
    }
  }

  /** Such a state may also be changed by its step. */
  private void expandGuarded(Object state, boolean confirm) {
    if (states.imprint(current) == Imprint.FROZEN) {
      replay.expand(current, state, step, confirm);
      return;
    }
    requireUnchanged(state);
    replay.expand(
        current,
        state,
        (source, play) -> {
          Object successor = step.run(source, play);
          requireUnchanged(state);
          return successor;
        },
        confirm);
  }

  private void checkpoint() {
    budget.progress().advance("exploring states", expanded, -1);
    if (Heap.isNearlyFull()) {
      throw new TooLargeException(unbounded(Heap.tooSmallFor(states.size())));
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
                        + " keeps changing, so if it grows without bound, make it a reward"
                        + (setup.ranged || budget.horizon() > 0
                            ? ""
                            : ", or give the quantity a min and a max, for an answer by bounds")
                        + "; to cap it changes the answer")
            .orElse("");
    return limit + growing + ". Path: " + names.path(current);
  }

  private Place place() {
    return current < 0 ? new Place(members.starting(), null, "") : placeAt(current);
  }

  Place placeAt(int node) {
    return new Place(members.startingAt(names.origin(node)), names.name(node), names.path(node));
  }

  /** The place of a state that was found, or with null of a member's start. */
  Place placeOf(@Nullable Object state, int member) {
    int node = state == null ? -1 : states.lookUp(state);
    return node < 0
        ? new Place(family.get(member).input(), null, "")
        : new Place(
            members.startingAt(names.origin(node)),
            UserText.escape(String.valueOf(state), 160),
            names.path(node));
  }
}
