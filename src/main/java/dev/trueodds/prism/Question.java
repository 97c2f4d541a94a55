package dev.trueodds.prism;

import dev.trueodds.arith.Rational;
import dev.trueodds.graph.Player;
import dev.trueodds.prism.Term.Truth;
import dev.trueodds.prism.grammar.PrismParser.BoundContext;
import dev.trueodds.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.prism.grammar.PrismParser.FilterContext;
import dev.trueodds.prism.grammar.PrismParser.ModelContext;
import dev.trueodds.prism.grammar.PrismParser.PathContext;
import dev.trueodds.prism.grammar.PrismParser.QueryContext;
import dev.trueodds.prism.grammar.PrismParser.RewardsContext;
import dev.trueodds.problem.UserText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A property, compiled to one form: play runs through {@code allowed} states until it is in a
 * {@code goal} state at a step from {@code earliest} to {@code latest}.
 */
final class Question {
  static final int NEVER = Integer.MAX_VALUE;

  /** What is measured. AVOID is 1 minus the chance of reaching the goal. */
  enum Measure {
    REACH,
    AVOID,
    REWARD_TO_GOAL,
    REWARD_TO_STEP
  }

  /** One item of a reward structure. The action is null for a reward in a state. */
  record Reward(@Nullable String action, Truth guard, Term.Numeric amount) {}

  final QueryContext query;
  final Measure measure;
  final Truth allowed;
  final Truth goal;
  final int earliest;
  final int latest;
  final List<Reward> rewards;

  /** Who resolves the choices; null in a DTMC, where they are equally likely. */
  final @Nullable Player scheduler;

  /** The states to start from; null for the initial ones. */
  final @Nullable Truth from;

  /** Who picks among several starts; null if there may be only one. */
  final @Nullable Player picker;

  Question(ExprContext property, ModelContext model, Expressions expressions) {
    query = query(property);
    PathContext path = query.path();
    String operator = path.op.getText();
    boolean probability = query.kind.getText().startsWith("P");
    BoundContext bound = path.bound();
    measure =
        probability
            ? (operator.matches("[GWR]") ? Measure.AVOID : Measure.REACH)
            : operator.equals("C") ? Measure.REWARD_TO_STEP : Measure.REWARD_TO_GOAL;
    boolean supported =
        probability
            ? !operator.matches("[CI]")
                && (bound == null || !operator.equals("X"))
                && query.structure == null
            : operator.equals("F")
                ? bound == null
                : operator.equals("C") && bound != null && bound.op.getText().equals("<=");
    if (!supported) {
      throw Syntax.unsupported(
          path.op, query.kind.getText() + " over " + UserText.quote(Syntax.text(path)));
    }
    Truth left = path.left == null ? Truth.of(true) : expressions.truth(path.left, Map.of());
    Truth right = path.right == null ? Truth.of(false) : expressions.truth(path.right, Map.of());
    // G b fails by F !b; a R b fails by !a U !b; a W b fails by !b U (!a & !b).
    allowed =
        operator.equals("W")
            ? Operators.not(right)
            : operator.equals("R") ? Operators.not(left) : left;
    goal =
        operator.equals("W")
            ? Operators.not(Operators.junction(List.of(left, right), false))
            : measure == Measure.AVOID ? Operators.not(right) : right;
    int[] steps =
        operator.equals("X")
            ? new int[] {1, 1}
            : bound == null ? new int[] {0, NEVER} : steps(bound, expressions);
    earliest = steps[0];
    latest = steps[1];
    rewards = probability ? List.of() : rewards(model, expressions);
    boolean dtmc =
        !model.modelType().isEmpty()
            && List.of("dtmc", "probabilistic").contains(model.modelType(0).getText());
    // A threshold must hold under every scheduler and in every start, so the worst of them counts.
    Player worst =
        query.relation == null
            ? null
            : query.relation.getText().startsWith(">") ? Player.MIN : Player.MAX;
    scheduler = dtmc ? null : scheduler(worst);
    FilterContext filter = Syntax.bare(property) instanceof FilterContext outer ? outer : null;
    from =
        filter == null
            ? null
            : filter.expr().size() > 1
                ? expressions.truth(filter.expr(1), Map.of())
                : Truth.of(true);
    picker = filter == null ? worst : picker(filter, worst);
  }

  /** The P, R or T operator of a property, inside its filter if it has one. */
  static QueryContext query(ExprContext property) {
    ExprContext inner =
        Syntax.bare(property) instanceof FilterContext filter
            ? Syntax.bare(filter.expr(0))
            : Syntax.bare(property);
    if (inner instanceof QueryContext query) {
      if (query.goal != null && !query.goal.getText().matches("min|max")) {
        throw Syntax.error(query.goal, "expected min or max");
      }
      return query;
    }
    throw Syntax.unsupported(
        inner.start,
        "a nested property, or one that is not a single P, R or T operator, as in "
            + UserText.quote(Syntax.text(inner))
            + ",");
  }

  private Player scheduler(@Nullable Player worst) {
    String name = query.kind.getText() + (query.goal == null ? "" : query.goal.getText());
    Player named = name.endsWith("min") ? Player.MIN : name.endsWith("max") ? Player.MAX : worst;
    if (named == null) {
      throw Syntax.error(
          query.kind, "an mdp has no single value: write " + name + "min=? or " + name + "max=?");
    }
    return named;
  }

  private static @Nullable Player picker(FilterContext filter, @Nullable Player worst) {
    String operator = filter.op.getText();
    if (operator.equals("state")) {
      return null;
    }
    if (worst == null && operator.matches("min|max")) {
      return operator.equals("min") ? Player.MIN : Player.MAX;
    }
    if (worst != null && operator.matches("forall|exists|&|\\|")) {
      return operator.matches("forall|&") ? worst : worst.opponent();
    }
    throw Syntax.unsupported(
        filter.op,
        "filter(" + operator + ", ...) over " + (worst == null ? "a number" : "a threshold"));
  }

  private static int[] steps(BoundContext bound, Expressions expressions) {
    int first = expressions.constantInt(bound.from, Map.of());
    int second = bound.to == null ? first : expressions.constantInt(bound.to, Map.of());
    int[] steps =
        switch (bound.op.getText()) {
          case "<=" -> new int[] {0, first};
          case "<" -> new int[] {0, first - 1};
          case ">=" -> new int[] {first, NEVER};
          case ">" -> new int[] {first + 1, NEVER};
          default -> new int[] {first, second};
        };
    if (first < 0 || second == NEVER || steps[0] > steps[1]) {
      throw Syntax.error(
          bound.start,
          "the step bound "
              + UserText.quote(Syntax.text(bound))
              + " is negative, empty or too large");
    }
    return steps;
  }

  private List<Reward> rewards(ModelContext model, Expressions expressions) {
    if (query.kind.getText().startsWith("T")) {
      return List.of(new Reward(null, Truth.of(true), Term.Numeric.of(Rational.ONE, true)));
    }
    List<String> names =
        model.rewards().stream()
            .map(each -> each.STRING() == null ? "" : each.STRING().getText())
            .toList();
    String wanted = query.structure == null ? "1" : query.structure.getText();
    int index =
        query.structure == null
            ? 0
            : wanted.startsWith("\"")
                ? names.indexOf(wanted)
                : expressions.constantInt(query.structure, Map.of()) - 1;
    if (index < 0 || index >= names.size()) {
      throw Syntax.error(
          query.kind,
          "the model has no reward structure "
              + UserText.escape(wanted, 60)
              + ": "
              + UserText.suggest(wanted, names));
    }
    return rewards(model.rewards(index), expressions);
  }

  static List<Reward> rewards(RewardsContext structure, Expressions expressions) {
    return structure.reward().stream()
        .map(
            item ->
                new Reward(
                    item.open == null ? null : item.ID() == null ? "" : item.ID().getText(),
                    expressions.truth(item.guard, Map.of()),
                    expressions.number(item.amount, Map.of())))
        .toList();
  }
}
