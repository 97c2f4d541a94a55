package dev.trueodds.source.prism;

import dev.trueodds.inputs.Field;
import dev.trueodds.source.prism.grammar.PrismParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/**
 * Shows from the text that a constant reaches only probabilities and rewards, and only through + -
 * * / and whole powers.
 */
final class UnknownUses {
  /** The constant, and the constants and formulas that depend on it. */
  private final Set<String> dependent = new HashSet<>();

  private UnknownUses() {}

  /** The parts are the model, the declarations beside it, and the property. */
  static void requireArithmetic(String name, List<ParseTree> parts) {
    UnknownUses uses = new UnknownUses();
    uses.dependent.add(name);
    List<ParseTree> nodes = new ArrayList<>(parts);
    for (int i = 0; i < nodes.size(); i++) {
      ParseTree node = nodes.get(i);
      IntStream.range(0, node.getChildCount()).forEach(child -> nodes.add(node.getChild(child)));
    }
    for (int known = 0; known < uses.dependent.size(); ) {
      known = uses.dependent.size();
      nodes.forEach(uses::follow);
    }
  }

  private void follow(ParseTree node) {
    if (node instanceof PrismParser.RenamingContext renaming
        && dependent.contains(renaming.to.getText())) {
      dependent.add(renaming.from.getText());
    }
    if (!(node instanceof PrismParser.AtomContext atom) || !dependent.contains(atom.getText())) {
      return;
    }
    ParserRuleContext at = atom;
    while (passesOn(at, at.getParent())) {
      at = at.getParent();
    }
    ParserRuleContext user = at.getParent();
    if (user instanceof PrismParser.FormulaContext formula) {
      dependent.add(formula.ID().getText());
    } else if (user instanceof PrismParser.ConstantContext constant
        && Scope.typeOf(constant) == Field.Type.RATIONAL) {
      dependent.add(constant.ID().getText());
    } else if (!(user instanceof PrismParser.BranchContext
        || (user instanceof PrismParser.RewardContext reward && at.equals(reward.amount)))) {
      throw Syntax.error(
          atom.start,
          "the model compares or inspects "
              + atom.getText()
              + ", which depends on the unknown, so its game may change with it");
    }
  }

  /** Whether the whole is a rational function of this part, whatever the other parts are. */
  private static boolean passesOn(ParserRuleContext part, ParserRuleContext whole) {
    int place = whole.getRuleContexts(PrismParser.ExprContext.class).indexOf(part);
    if (whole instanceof PrismParser.BinaryContext binary) {
      return binary.op.getText().matches("[-+*/]")
          || (binary.op.getText().equals("^") && place == 0 && isWhole(binary.expr(1)));
    }
    if (whole instanceof PrismParser.CallContext call) {
      return call.name.getText().equals("pow")
          && place == 0
          && call.expr().size() == 2
          && isWhole(call.expr(1));
    }
    return whole instanceof PrismParser.GroupContext
        || (whole instanceof PrismParser.UnaryContext unary && unary.op.getText().equals("-"))
        || (whole instanceof PrismParser.ConditionalContext && place > 0);
  }

  /**
   * An exponent that is no whole number is refused when the model is explored at a random point, as
   * its power is not rational.
   */
  private static boolean isWhole(PrismParser.ExprContext exponent) {
    return !exponent.getText().matches(".*[./].*");
  }
}
