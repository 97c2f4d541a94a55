package dev.trueodds.ask;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.KnownRange;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.solve.BoundedValue;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answers of a family of inputs, each of which is worked out only as far as it is asked. */
public final class Prepared {
  private final Explored explored;
  private final List<Instance> family;
  private final IntFunction<List<Value>> numbers;

  /** The game whose starts' values are the answers, if the question is that plain. */
  private final @Nullable Game plain;

  static Prepared of(Problem problem, List<Instance> family, Method method, Budget budget) {
    KnownRange range = problem.ability(KnownRange.class).orElse(null);
    if (range == null) {
      return new Prepared(problem, family, problem.explore(family, budget), method, budget);
    }
    Deepening search = new Deepening(problem, range, family.get(0), method, budget);
    Explored explored = search.begin();
    return explored.reading() instanceof Explored.Unfinished
        ? new Prepared(family, explored, search.value(explored))
        : new Prepared(problem, family, explored, method, budget);
  }

  private Prepared(List<Instance> family, Explored explored, Value value) {
    this.family = family;
    this.explored = explored;
    numbers = member -> List.of(value);
    plain = null;
  }

  Prepared(
      Problem problem, List<Instance> family, Explored explored, Method method, Budget budget) {
    this.family = family;
    this.explored = explored;
    Question question = Question.of(problem);
    int[] starts = explored.starts();
    if (explored.isPlain()) {
      Game game = Game.ofStarts(explored, method, budget.progress());
      plain = game;
      numbers = member -> List.of(game.root(member));
    } else if (explored.reading() instanceof Explored.Horizon) {
      plain = null;
      Map<Integer, Value> values = new HashMap<>();
      numbers =
          member ->
              List.of(
                  values.computeIfAbsent(
                      starts[member],
                      start -> new BoundedValue(explored, start, method, budget.progress())));
    } else {
      plain = null;
      List<Input> inputs = family.stream().map(Instance::input).toList();
      numbers = ask(problem, question, chain(problem, explored, inputs, method, budget), family);
    }
    if (NamedRewards.hasOthers(problem)
        && NamedRewards.optimized(problem).isEmpty()
        && explored.equations().hasDecisions()) {
      String played = UserText.escape(problem.description().quantity(), 60);
      String advice =
          budget.progress().wording().of(Control.OPTIMIZE, " QUANTITY makes them play for another");
      budget.progress().note("the players played for " + played + "; " + advice);
    }
  }

  /** Refuses a question for which "best play" would not be the best for what is asked. */
  static Chain chain(
      Problem problem, Explored explored, List<Input> inputs, Method method, Budget budget) {
    Equations equations = explored.equations();
    boolean longRun = Question.of(problem) instanceof LongRun;
    boolean picksOnlyAStart =
        longRun
            && ((Explored.Detail) explored.reading()).quantity() == null
            && IntStream.range(0, equations.size())
                .noneMatch(node -> equations.isDecision(node) && explored.names().isState(node));
    if (equations.hasDecisions() && NamedRewards.optimized(problem).isEmpty() && !picksOnlyAStart) {
      Object what =
          longRun
              ? Control.LONG_RUN
              : problem.has(SeveralAnswers.class)
                  ? "an answer of several numbers"
                  : Chain.discards(((Explored.Detail) explored.reading())) ? "discard" : null;
      if (what != null) {
        throw new Refusal(
            what,
            " with decisions is not supported, unless ",
            Control.OPTIMIZE,
            " names the quantity that the players play for",
            NamedRewards.hasOthers(problem)
                ? ""
                : Remedy.of(
                    ", as in ",
                    Control.OPTIMIZE,
                    " " + UserText.escape(problem.description().quantity(), 60)));
      }
    }
    Chain chain = new Chain(explored, inputs, picksOnlyAStart, method, budget);
    if (chain.openDecision().isPresent()) {
      String open =
          "at "
              + chain.openDecision().get()
              + " the total that the players play for is infinite whatever they choose, so it does not fix their play";
      if (longRun) {
        throw new RefusedException(
            open + "; playing for the best long-run average is not supported");
      }
      budget.progress().note(open + "; the answer is for one of the best policies");
    }
    return chain;
  }

  private static IntFunction<List<Value>> ask(
      Problem problem, Question question, Chain chain, List<Instance> family) {
    if (question instanceof Mean && problem.has(SeveralAnswers.class)) {
      return member ->
          Visits.ofEachIndex(
              chain,
              chain.explored.starts()[member],
              SeveralAnswers.count(problem, family.get(member).input()));
    }
    SeveralAnswers.refuse(problem, question.describe());
    List<Value> values = question.values(chain);
    return member -> List.of(values.get(member));
  }

  public Answer answer(int member) {
    return new Answer(family.get(member).input(), numbers.apply(member), explored.states());
  }

  /**
   * Readies all the fractions by one solve; without {@code pruning}, by one that trusts no
   * enclosure.
   */
  void solveAll(boolean pruning) {
    if (plain != null) {
      plain.solveRoots(pruning);
    }
  }

  /** Whether an input's double is the same as it would be alone. In a cycle it is not. */
  boolean roundsAsIfAlone() {
    return family.size() == 1
        || (plain != null
            && plain.asWritten().components().count() == plain.asWritten().components().reached());
  }

  /** About how many steps the first input's game lasts; 0 where that is not at hand. */
  public double steps() {
    if (plain == null || plain.finiteRoots().length == 0) {
      return 0;
    }
    Game game = plain.asWritten();
    return game.visits(game.likelyPolicy(), explored.names()::isState);
  }

  /** The nodes and edges of its equations. */
  public long size() {
    Equations all = explored.equations();
    return IntStream.range(0, all.size())
        .mapToLong(node -> 1 + all.end(node) - all.first(node))
        .sum();
  }
}
