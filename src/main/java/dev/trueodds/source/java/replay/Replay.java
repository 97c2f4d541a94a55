package dev.trueodds.source.java.replay;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Payoff;
import dev.trueodds.equations.PayoffNodes;
import dev.trueodds.equations.Player;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.Watch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step once for each way its draws and choices can fall, and writes its equations.
 *
 * <p>The forks of the current branch form a stack. Each run follows the stack, then takes the first
 * outcome of every new fork. Only what happens past the stack's last fork is new, so only that is
 * recorded. Each option of a choice is a row of its own, nested in the row that led to the choice.
 */
public final class Replay {
  public static final int MAX_FORKS = 2_000;
  static final int MAX_BRANCHES = 20_000_000;

  /** A long step is looked at after every so many branches. */
  private static final int PACE = 1 << 16;

  /** Code to replay. It returns the next state, or null after ending the game. */
  public interface Step {
    @Nullable Object run(Object source, Play play);
  }

  /** The step of a model's rules. */
  public record Stepping(Model<Object> model) implements Step {
    @Override
    @SuppressWarnings("ReferenceEquality") // a model that is its own state is packed unread
    public @Nullable Object run(Object source, Play play) {
      Object next = model.step(source, play);
      if (next == model) {
        InputReads.readWhole(next);
      }
      return next;
    }
  }

  private final EquationsBuilder rows;
  private final Coefficients coefficients;
  private final ValueTable states;
  private final @Nullable Scoring scoring;
  private final Play play;
  private final Budget budget;
  private final Watch watch = Watch.current();

  // Whether the first quantity is one number, and whether it goes into the equations.
  private final boolean firstIsPlain;
  private final boolean firstCounts;

  private Fork[] forks = new Fork[0];
  private int depth;
  private int position;
  private long trace;
  private int probability;
  private boolean ended;
  private boolean confirming;
  private boolean apart;
  private int root;
  private boolean rootDecides;
  private long branches;

  /** In detail: what the run has paid since its last choice, and whether it was discarded. */
  private final List<Payoff.Item> paid = new ArrayList<>();

  private final @Nullable PayoffNodes payoffs;
  private boolean discarded;
  private boolean everDiscarded;

  /** Without {@code scoring} the step is an experiment, and may only draw. */
  public Replay(
      EquationsBuilder rows,
      ValueTable states,
      OddsCache odds,
      @Nullable Scoring scoring,
      Budget budget) {
    this.budget = budget;
    this.rows = rows;
    this.coefficients = rows.coefficients();
    this.states = states;
    this.scoring = scoring;
    firstIsPlain = scoring != null && !scoring.lists().contains(scoring.quantities().get(0));
    firstCounts = scoring != null && scoring.quantity().equals(scoring.quantities().get(0));
    this.payoffs = scoring == null ? null : scoring.payoffs();
    this.play = new ReplayedPlay(this, coefficients, odds);
  }

  /** The branches followed so far, in all steps. */
  public long branches() {
    return branches;
  }

  /**
   * Defines {@code node} by the step, or if it is -1 finds or makes a node. Returns the node.
   *
   * @param confirm whether to run each branch twice, to catch a step that does not repeat itself
   */
  public int expand(int node, Object source, Step step, boolean confirm) {
    root = node;
    rootDecides = false;
    probability = Coefficients.ONE;
    depth = 0;
    rows.open();
    long before = branches;
    do {
      int successor = run(source, step);
      if (confirm) {
        confirm(source, step, successor);
      }
      successor = payoffs == null ? successor : paying(payoffs, successor);
      if (successor < 0) {
        rows.end(probability);
      } else {
        rows.move(successor, probability);
      }
      if ((++branches - before) % PACE == 0) {
        pace(branches - before);
      }
    } while (backtrack());
    if (rootDecides) {
      rows.discard();
    } else if (node >= 0) {
      rows.close(node);
    } else {
      return rows.close();
    }
    return node;
  }

  /** Reports on a long step, and names the limit as soon as the step seems bound to pass it. */
  private void pace(long done) {
    long limit = Math.max(MAX_BRANCHES, 2L * budget.maxStates());
    // The share of the tree of forks that is behind, were all its subtrees alike.
    double share = 1;
    for (int i = depth - 1; i >= 0; i--) {
      share = (forks[i].index + share) / forks[i].count;
    }
    long expected = (long) (done / share);
    List<Object> excess =
        List.of(
            Budget.moreThan(limit, "branches"),
            "; draw less in one step, or use pool, sum or an Experiment");
    if (done > limit || (expected > limit && budget.optional())) {
      throw new ModelMistake(budget.progress().wording().of("the step has ", excess), true);
    }
    if (expected > limit) {
      budget.progress().note(budget.progress().wording().of("a step seems to have ", excess));
    }
    budget.progress().advance("following the branches of one step", done, expected);
  }

  /** The successor, behind a node that pays what is due if anything is. */
  private int paying(PayoffNodes nodes, int successor) {
    int node =
        paid.isEmpty() && !discarded
            ? successor
            : nodes.before(new Payoff(List.copyOf(paid), discarded), successor);
    paid.clear();
    return node;
  }

  public boolean everDiscarded() {
    return everDiscarded;
  }

  /** Returns the node of the next state, or -1 if the game ended. */
  private int run(Object source, Step step) {
    position = 0;
    trace = 0;
    ended = false;
    if (payoffs != null) {
      paid.clear();
      discarded = false;
    }
    // Nearly all runs are of the rules. A call site of their own lets the JIT inline them.
    Object next = step instanceof Stepping rules ? rules.run(source, play) : step.run(source, play);
    watch.beat();
    if (position < depth || ended != (next == null)) {
      throw badReturn();
    }
    return next == null ? -1 : states.numberOf(next);
  }

  /** The forks of the branch that is being run. */
  Fork[] branch() {
    Fork[] branch = new Fork[depth];
    Arrays.setAll(branch, i -> forks[i].copy());
    return branch;
  }

  /** Runs an experiment along a branch that it took before. {@link #expand} must be done. */
  Object rerun(Experiment<?> experiment, Fork[] branch) {
    forks = branch;
    depth = branch.length;
    position = 0;
    trace = 0;
    confirming = true;
    return experiment.run(play);
  }

  private ModelMistake badReturn() {
    return position < depth
        ? ModelMistake.unrepeatable()
        : new ModelMistake(
            ended
                ? "the step called end but returned a state; write: return play.end(...)"
                : "the step returned null; return a state, or play.end(...)");
  }

  private void confirm(Object source, Step step, int successor) {
    long first = trace;
    confirming = true;
    if (run(source, step) != successor || trace != first) {
      throw ModelMistake.unrepeatable();
    }
    confirming = false;
  }

  /** Moves to the next branch, finishing the choices that it leaves. */
  private boolean backtrack() {
    for (; depth > 0; depth--) {
      Fork fork = forks[depth - 1];
      Player player = fork.player;
      if (player != null) {
        fork.options.add(rows.close());
      }
      if (advance(fork)) {
        return true;
      }
      if (player != null) {
        rows.decide(fork.node, player, fork.options);
      }
    }
    return false;
  }

  /** Takes the fork's next outcome, if it has one. */
  private boolean advance(Fork fork) {
    int weight = fork.next();
    if (weight == Coefficients.ZERO) {
      return false;
    }
    probability = coefficients.times(fork.before, weight);
    if (fork.player != null) {
      rows.open();
    }
    return true;
  }

  /** Whether a run is only checking that it repeats the one before. */
  boolean confirming() {
    return confirming;
  }

  /** Does work in which the step's own {@code Play} may not be used. */
  Odds apart(Supplier<Odds> work) {
    apart = true;
    try {
      return work.get();
    } finally {
      apart = false;
    }
  }

  /** Notes a call to {@code Play}, by a hash of its arguments. */
  private void note(long call) {
    if (ended || apart) {
      throw new ModelMistake(
          apart
              ? "a fold, or a die of a pool, uses the step's own Play"
              : "the step went on after it called end; write: return play.end(...)");
    }
    trace = trace * 0x9E3779B97F4A7C15L + call;
  }

  /**
   * Returns the fork for this call if the branch already has it; if not, {@link #blank} is next.
   */
  @Nullable Fork known(long call) {
    note(call);
    if (position < depth) {
      Fork fork = forks[position++];
      if (fork.trace == trace) {
        if (payoffs != null && fork.player != null) {
          paid.clear();
        }
        return fork;
      }
    } else if (!confirming) {
      return null;
    }
    throw ModelMistake.unrepeatable();
  }

  /** A fork to describe, and then to pass to {@link #draw} or {@link #choose}. */
  Fork blank() {
    if (depth == forks.length) {
      addFork();
    }
    return forks[depth];
  }

  private void addFork() {
    if (depth >= MAX_FORKS) {
      throw new ModelMistake(
          "the step branches without end: one run made "
              + MAX_FORKS
              + " draws. Write a repeat as a return to a state, not as a loop in the step; give the loop of a die or an experiment a limit",
          true);
    }
    forks = Arrays.copyOf(forks, depth + 1);
    forks[depth] = new Fork();
  }

  Fork draw(Fork fork) {
    fork.before = probability;
    return push(fork);
  }

  Fork choose(Fork fork, Player player) {
    StateNames names = scoring("choose").names();
    if (depth == 0 && root >= 0 && rows.rowIsEmpty() && paid.isEmpty()) {
      rootDecides = true;
      fork.node = root;
    } else {
      fork.node = rows.newNode();
      rows.move(payoffs == null ? fork.node : paying(payoffs, fork.node), probability);
    }
    names.decision(fork, forks, depth);
    fork.player = player;
    fork.before = Coefficients.ONE;
    fork.options.truncate(0);
    return push(fork);
  }

  private Fork push(Fork fork) {
    fork.trace = trace;
    fork.index = -1;
    position = ++depth;
    advance(fork);
    return fork;
  }

  /** Adds to the named quantity, or with no name to the first. */
  void reward(@Nullable String quantity, long amount) {
    if (payoffs != null || rows.rowIsLong()) {
      reward(quantity, -1, Rational.of(amount));
    } else if ((quantity == null && firstIsPlain)
        ? isNew(Rational.hashOf(amount), -1, null) && firstCounts
        : counts(quantity, -1, Rational.hashOf(amount))) {
      rows.reward(coefficients.ratio(amount, 1), probability);
    }
  }

  /** The index is -1 for a quantity of one number. */
  void reward(@Nullable String quantity, int index, Rational amount) {
    boolean counts = counts(quantity, index, amount.hashCode());
    if (payoffs != null) {
      if (amount.signum() != 0) {
        paid.add(
            new Payoff.Item(
                quantity != null ? quantity : scoring("reward").quantities().get(0),
                Math.max(0, index),
                amount));
      }
    } else if (counts && rows.rowIsLong()) {
      rows.reward(amount, probability);
    } else if (counts) {
      rows.reward(coefficients.id(amount), probability);
    }
  }

  /** Whether a reward is new on this branch, and of the quantity that goes into the equations. */
  private boolean counts(@Nullable String named, int index, long amount) {
    Scoring score = scoring("reward");
    String quantity = named != null ? named : score.quantities().get(0);
    if (named != null && !score.quantities().contains(named)) {
      throw new ModelMistake(
          "the quantity '"
              + named
              + "' is not declared; add @Quantity(\""
              + named
              + "\") to the model");
    }
    if ((index >= 0) != (!score.lists().isEmpty() && score.lists().contains(quantity))
        && (index >= 0 || amount != Rational.hashOf(0))) {
      throw new ModelMistake(
          index >= 0
              ? "the quantity '" + quantity + "' has no length, so its rewards take no index"
              : "the quantity '"
                  + quantity
                  + "' has a length; write play.reward(\""
                  + quantity
                  + "\", index, amount)");
    }
    return isNew(amount, index, named) && score.quantity().equals(quantity);
  }

  private boolean isNew(long amount, int index, @Nullable String named) {
    note(31 * (31 * amount + index) + Objects.hashCode(named));
    return position == depth && !confirming;
  }

  void discard() {
    note(-2);
    end();
    discarded = true;
    everDiscarded = true;
  }

  void end() {
    scoring("end the game");
    note(-1);
    ended = true;
  }

  private Scoring scoring(String action) {
    if (scoring == null) {
      throw new ModelMistake("an experiment may only draw, not " + action);
    }
    return scoring;
  }
}
