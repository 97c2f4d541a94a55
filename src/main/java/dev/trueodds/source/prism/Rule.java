package dev.trueodds.source.prism;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.source.prism.grammar.PrismParser.AssignmentContext;
import dev.trueodds.source.prism.grammar.PrismParser.CommandContext;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** One guarded command of a module, compiled. */
final class Rule {
  final Token at;
  final String module;

  /** Empty if the command does not synchronise. */
  final String action;

  final Term.Truth guard;

  /** All that its guard, its probabilities and its updates read. */
  final Variable[] reads;

  private final int words;
  private final Term.Numeric[] probabilities;
  private final Assignment[][] updates;

  /**
   * The ways in which the command can go in one state.
   *
   * @param weights the id of each branch's probability
   * @param changes for each branch and each word: the bits that it assigns, and their new values
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and never written after it is made
  record Branches(int[] weights, long[] changes) {}

  private record Assignment(Variable variable, Term value, Token at) {}

  Rule(
      CommandContext syntax,
      String module,
      Map<String, String> renaming,
      Expressions expressions,
      Map<String, Variable> variables,
      int words) {
    at = syntax.start;
    this.module = module;
    action =
        syntax.ID() == null
            ? ""
            : renaming.getOrDefault(syntax.ID().getText(), syntax.ID().getText());
    guard = expressions.truth(syntax.expr(), renaming);
    int count = Math.max(1, syntax.branch().size());
    this.words = words;
    probabilities = new Term.Numeric[count];
    updates = new Assignment[count][];
    for (int i = 0; i < count; i++) {
      probabilities[i] =
          syntax.update() != null
              ? Term.Numeric.of(Rational.ONE, true)
              : expressions.number(syntax.branch(i).expr(), renaming);
      List<Assignment> assignments = new ArrayList<>();
      for (AssignmentContext assignment :
          (syntax.update() != null ? syntax.update() : syntax.branch(i).update()).assignment()) {
        Variable variable =
            assigned(assignment.PRIMED().getSymbol(), renaming, variables, assignments);
        Term value = expressions.compile(assignment.expr(), renaming);
        assignments.add(
            new Assignment(
                variable,
                variable.isBoolean()
                    ? Operators.truth(value, assignment.expr().start)
                    : Operators.integer(value, assignment.expr().start),
                assignment.start));
      }
      updates[i] = assignments.toArray(new Assignment[0]);
    }
    reads = expressions.takeMentioned(variables.values());
  }

  private Variable assigned(
      Token primed,
      Map<String, String> renaming,
      Map<String, Variable> variables,
      List<Assignment> earlier) {
    String written = primed.getText().replace("'", "");
    String name = renaming.getOrDefault(written, written);
    Variable variable = variables.get(name);
    if (variable == null) {
      throw Syntax.error(
          primed, "unknown variable " + name + ": " + UserText.suggest(name, variables.keySet()));
    }
    if (variable.module().isEmpty() ? !action.isEmpty() : !variable.module().equals(module)) {
      throw Syntax.error(
          primed,
          variable.module().isEmpty()
              ? "a command with an action cannot update the global variable " + name
              : "module "
                  + module
                  + " cannot update "
                  + name
                  + ", which belongs to "
                  + variable.module());
    }
    for (Assignment assignment : earlier) {
      if (assignment.variable.index() == variable.index()) {
        throw Syntax.error(primed, name + " is updated twice");
      }
    }
    return variable;
  }

  /** The branches in a state where the command can be taken, given its {@link #weights}. */
  Branches fire(int[] state, int[] weights) {
    long[] changes = new long[2 * words * weights.length];
    for (int i = 0; i < weights.length; i++) {
      for (int k = 0; k < updates[i].length && weights[i] != Coefficients.ZERO; k++) {
        Variable variable = updates[i][k].variable;
        int place = 2 * (i * words + variable.word());
        changes[place] |= variable.mask() << variable.shift();
        changes[place + 1] |= variable.pack(value(updates[i][k], state));
      }
    }
    return new Branches(weights, changes);
  }

  boolean hasFixedWeights() {
    return Arrays.stream(probabilities).allMatch(each -> each.reads() < 0);
  }

  int[] weights(int[] state, Coefficients coefficients) {
    int[] weights = new int[probabilities.length];
    int sum = Coefficients.ZERO;
    for (int i = 0; i < weights.length; i++) {
      Rational probability = probabilities[i].exact(state);
      if (probability.signum() < 0) {
        throw Syntax.error(
            at, "the probability " + Decimals.abridged(probability) + " is negative");
      }
      weights[i] = coefficients.id(probability);
      sum = coefficients.plus(sum, weights[i]);
    }
    if (sum != Coefficients.ONE) {
      throw Syntax.error(
          at,
          "the probabilities add to "
              + UserText.escape(coefficients.get(sum).toString(), 100)
              + ", not to exactly 1");
    }
    return weights;
  }

  private static int value(Assignment assignment, int[] state) {
    if (assignment.value instanceof Term.Truth truth) {
      return truth.holds(state) ? 1 : 0;
    }
    Term.Numeric number = (Term.Numeric) assignment.value;
    // Any value that a double cannot hold exactly is far out of range.
    long value =
        number instanceof Term.Narrow narrow
            ? narrow.at(state)
            : (long) number.exact(state).doubleValue();
    Variable variable = assignment.variable;
    if (value < variable.low() || value > variable.high()) {
      throw Syntax.error(
          assignment.at,
          "the update sets "
              + variable.name()
              + " to "
              + Decimals.abridged(number.exact(state))
              + ", out of its range "
              + variable.low()
              + ".."
              + variable.high());
    }
    return (int) value;
  }
}
