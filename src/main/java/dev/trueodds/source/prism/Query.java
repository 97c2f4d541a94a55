package dev.trueodds.source.prism;

import dev.trueodds.equations.Player;
import dev.trueodds.number.Rational;
import dev.trueodds.source.prism.Term.Truth;
import dev.trueodds.source.prism.grammar.PrismParser;
import dev.trueodds.source.prism.grammar.PrismParser.BoundContext;
import dev.trueodds.source.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.source.prism.grammar.PrismParser.FilterContext;
import dev.trueodds.source.prism.grammar.PrismParser.ModelContext;
import dev.trueodds.source.prism.grammar.PrismParser.PathContext;
import dev.trueodds.source.prism.grammar.PrismParser.QueryContext;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * A property, compiled to one form: play runs through {@code allowed} states until it is in a
 * {@code goal} state at a step from {@code earliest} to {@code latest}.
 */
final class Query {
  static final int NEVER = Integer.MAX_VALUE;

  /** What is measured. AVOID is 1 minus the chance of reaching the goal. */
  enum Measure {
    REACH,
    AVOID,
    REWARD_TO_GOAL,
    REWARD_TO_STEP,
    REWARD_AT_STEP,
    LONG_RUN
  }

  final QueryContext query;
  final Measure measure;
  final Truth allowed;
  final Truth goal;

  /** What play must reach for it to count; null if all play does. */
  final @Nullable Truth given;

  final int earliest;
  final int latest;
  final List<Rewards.Item> rewards;

  /** Who resolves the choices; null in a DTMC, where they are equally likely. */
  final @Nullable Player scheduler;

  /** The states to start from; null for the initial ones. */
  final @Nullable Truth from;

  /** Who picks among several starts; null if there may be only one. */
  final @Nullable Player picker;

  /** A path formula as "allowed until goal", or with {@code fails} as the failure of that. */
  private record Until(Truth allowed, Truth goal, boolean fails) {
    static Until of(String operator, Truth left, Truth right) {
      return switch (operator) {
        case "G" -> new Until(left, Operators.not(right), true);
        case "R" -> new Until(Operators.not(left), Operators.not(right), true);
        case "W" ->
            new Until(
                Operators.not(right),
                Operators.not(Operators.junction(List.of(left, right), false)),
                true);
        default -> new Until(left, right, false);
      };
    }
  }

  Query(ExprContext property, ModelContext model, Rewards structures, Expressions expressions) {
    query = query(property);
    PathContext path = query.asked;
    boolean negated = false;
    for (; path.inner != null; path = path.inner) {
      negated ^= path.negations.size() % 2 == 1;
    }
    String operator = path.op == null ? "" : path.op.getText();
    boolean probability = query.kind.getText().startsWith("P");
    boolean steady = query.kind.getType() == PrismParser.STEADY;
    if (!(steady
        ? operator.isEmpty()
        : probability ? isProbability(path) : !negated && isReward(path))) {
      throw Syntax.unsupported(
          path.start, query.kind.getText() + " over " + UserText.quote(Syntax.text(query.asked)));
    }
    // PRISM refuses this too: the usual definitions of W part ways once it has a lower bound.
    if (operator.equals("W") && path.bound() != null && !isUpper(path.bound())) {
      throw Syntax.unsupported(path.bound().start, "a lower bound on W");
    }
    Until until =
        Until.of(
            operator,
            path.left == null ? Truth.of(true) : expressions.truth(path.left, Map.of()),
            path.right == null ? Truth.of(false) : expressions.truth(path.right, Map.of()));
    allowed = until.allowed;
    goal = steady ? Truth.of(false) : until.goal;
    if (probability) {
      measure = until.fails != negated ? Measure.AVOID : Measure.REACH;
    } else {
      measure =
          switch (operator) {
            case "F" -> Measure.REWARD_TO_GOAL;
            case "C" -> Measure.REWARD_TO_STEP;
            case "I" -> Measure.REWARD_AT_STEP;
            default -> Measure.LONG_RUN;
          };
    }
    int[] steps =
        switch (operator) {
          case "" -> new int[] {0, steady ? NEVER : 0};
          case "X" -> new int[] {1, 1};
          default -> path.bound() == null ? new int[] {0, NEVER} : steps(path.bound(), expressions);
        };
    earliest = measure == Measure.REWARD_AT_STEP ? 0 : steps[0];
    latest = steps[1];
    rewards =
        steady
            ? List.of(
                new Rewards.Item(
                    null,
                    negated ? Operators.not(until.goal) : until.goal,
                    Term.Numeric.of(Rational.ONE, true)))
            : probability ? List.of() : structures.of(query);
    boolean dtmc =
        !model.modelType().isEmpty()
            && List.of("dtmc", "probabilistic").contains(model.modelType(0).getText());
    // A threshold must hold under every scheduler and in every start, so the worst of them counts.
    Player worst =
        query.relation == null
            ? null
            : query.relation.getText().startsWith(">") ? Player.MIN : Player.MAX;
    if (!dtmc && (measure == Measure.LONG_RUN || query.given != null)) {
      throw Syntax.unsupported(
          query.kind,
          "in an mdp, "
              + (query.given != null ? "a conditional property (||)" : "a long-run property"));
    }
    if (query.given != null && (negated || !isEventually(path) || !isEventually(query.given))) {
      throw Syntax.unsupported(
          query.given.start, "a conditional property of another form than F ... || F ...");
    }
    given = query.given == null ? null : expressions.truth(query.given.right, Map.of());
    scheduler = dtmc ? null : scheduler(worst);
    if (Syntax.bare(property) instanceof FilterContext filter) {
      if (query.from != null) {
        throw Syntax.unsupported(query.from.start, "a filter inside a filter");
      }
      from =
          filter.expr().size() > 1 ? expressions.truth(filter.expr(1), Map.of()) : Truth.of(true);
      picker = picker(filter.op, worst);
    } else {
      from = query.from == null ? null : expressions.truth(query.from, Map.of());
      if (query.picks.size() > 1) {
        throw Syntax.unsupported(query.picks.get(1), "a range of values");
      }
      picker = query.picks.isEmpty() || worst != null ? worst : picker(query.picks.get(0), null);
    }
  }

  boolean isBounded() {
    return earliest > 0 || latest != NEVER;
  }

  /** Whether a property asks about the long run. */
  static boolean isLongRun(ExprContext property) {
    QueryContext query = query(property);
    return query.kind.getType() == PrismParser.STEADY
        || (query.asked.op != null && query.asked.op.getType() == PrismParser.STEADY);
  }

  private static boolean isEventually(PathContext path) {
    return path.op != null && path.op.getText().equals("F") && path.bound() == null;
  }

  private static boolean isUpper(BoundContext bound) {
    return bound.op.getText().startsWith("<");
  }

  private boolean isProbability(PathContext path) {
    return query.structure == null
        && switch (path.op == null ? "" : path.op.getText()) {
          case "", "F", "G", "U", "W", "R" -> true;
          case "X" -> path.bound() == null;
          default -> false;
        };
  }

  private static boolean isReward(PathContext path) {
    String bound = path.bound() == null ? "" : path.bound().op.getText();
    return switch (path.op == null ? "" : path.op.getText()) {
      case "F", "S", "LRA" -> bound.isEmpty();
      case "C" -> bound.isEmpty() || bound.equals("<=");
      case "I" -> bound.equals("=");
      default -> false;
    };
  }

  /** The P, R or T operator of a property, inside its filter if it has one. */
  static QueryContext query(ExprContext property) {
    ExprContext inner =
        Syntax.bare(property) instanceof FilterContext filter
            ? Syntax.bare(filter.expr(0))
            : Syntax.bare(property);
    if (inner instanceof QueryContext query) {
      if (query.goal != null && !List.of("min", "max").contains(query.goal.getText())) {
        throw Syntax.error(query.goal, "expected min or max");
      }
      return query;
    }
    throw Syntax.unsupported(
        inner.start,
        "a nested property, or one that is not a single P, R, S or T operator, as in "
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

  private static @Nullable Player picker(Token filter, @Nullable Player worst) {
    String operator = filter.getText();
    Player picker =
        switch (operator) {
          case "min" -> worst == null ? Player.MIN : null;
          case "max" -> worst == null ? Player.MAX : null;
          case "forall", "&" -> worst;
          case "exists", "|" -> worst == null ? null : worst.opponent();
          default -> null;
        };
    if (picker == null && !operator.equals("state")) {
      throw Syntax.unsupported(
          filter,
          "filter(" + operator + ", ...) over " + (worst == null ? "a number" : "a threshold"));
    }
    return picker;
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
}
