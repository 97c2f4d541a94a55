package dev.trueodds.source.prism;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.source.prism.Term.Numeric;
import dev.trueodds.source.prism.Term.Truth;
import dev.trueodds.source.prism.grammar.PrismParser.AtomContext;
import dev.trueodds.source.prism.grammar.PrismParser.BinaryContext;
import dev.trueodds.source.prism.grammar.PrismParser.CallContext;
import dev.trueodds.source.prism.grammar.PrismParser.ConditionalContext;
import dev.trueodds.source.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.source.prism.grammar.PrismParser.UnaryContext;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** Compiles expressions to terms. The renaming is that of the module that they stand in. */
final class Expressions {
  /** Formulas that use formulas can grow exponentially, so the expanded size has a limit. */
  private static final int MAX_TERMS = 5_000_000;

  private static final int MAX_DEPTH = 1000;

  private final Scope scope;
  private int terms;
  private int depth;
  private final BitSet mentioned = new BitSet();

  Expressions(Scope scope) {
    this.scope = scope;
  }

  /** Those of the variables that the terms compiled since the last call can read. */
  Variable[] takeMentioned(Collection<Variable> variables) {
    Variable[] read =
        variables.stream().filter(each -> mentioned.get(each.index())).toArray(Variable[]::new);
    mentioned.clear();
    return read;
  }

  Truth truth(ExprContext syntax, Map<String, String> renaming) {
    return Operators.truth(compile(syntax, renaming), syntax.start);
  }

  Numeric number(ExprContext syntax, Map<String, String> renaming) {
    return Operators.number(compile(syntax, renaming), syntax.start);
  }

  /** The value of an expression that must read no variable. */
  Rational constant(ExprContext syntax, Map<String, String> renaming) {
    return ((Numeric) fixed(number(syntax, renaming), syntax)).exact(Operators.NO_STATE);
  }

  int constantInt(ExprContext syntax, Map<String, String> renaming) {
    Rational value = constant(syntax, renaming);
    if (!value.isInteger() || value.numerator().bitLength() > 31) {
      String message =
          "expected an integer of at most 32 bits, but this is " + Decimals.abridged(value);
      throw value.isInteger()
          ? Syntax.tooLarge(syntax.start, message)
          : Syntax.error(syntax.start, message);
    }
    return value.intValue();
  }

  static Term fixed(Term term, ExprContext syntax) {
    if (term.reads() >= 0) {
      throw Syntax.error(syntax.start, "this must be constant, but it depends on a variable");
    }
    return term;
  }

  Term compile(ExprContext syntax, Map<String, String> renaming) {
    if (++terms > MAX_TERMS || ++depth > MAX_DEPTH) {
      throw Syntax.error(
          syntax.start,
          "with its formulas expanded, the model is past the limit of "
              + (terms > MAX_TERMS ? MAX_TERMS + " terms" : MAX_DEPTH + " levels of operators"));
    }
    Term term = Operators.folded(build(Syntax.bare(syntax), renaming));
    depth--;
    return term;
  }

  private Term build(ExprContext syntax, Map<String, String> renaming) {
    if (syntax instanceof AtomContext atom) {
      return atom(atom.token, renaming);
    }
    if (syntax instanceof BinaryContext binary) {
      String operator = binary.op.getText();
      if (!operator.equals("&") && !operator.equals("|")) {
        return Operators.binary(
            operator,
            compile(binary.expr(0), renaming),
            compile(binary.expr(1), renaming),
            binary.op);
      }
      List<Truth> parts = new ArrayList<>();
      for (ExprContext operand : Syntax.operands(binary, operator)) {
        parts.add(truth(operand, renaming));
      }
      return Operators.junction(parts, operator.equals("&"));
    }
    if (syntax instanceof UnaryContext unary) {
      return unary.op.getText().equals("!")
          ? Operators.not(truth(unary.expr(), renaming))
          : Operators.binary(
              "-", Numeric.of(Rational.ZERO, true), number(unary.expr(), renaming), unary.op);
    }
    if (syntax instanceof ConditionalContext choice) {
      return Operators.conditional(
          truth(choice.expr(0), renaming),
          compile(choice.expr(1), renaming),
          compile(choice.expr(2), renaming),
          choice.expr(2).start);
    }
    if (syntax instanceof CallContext call) {
      return call(call, renaming);
    }
    throw Syntax.unsupported(syntax.start, "a nested property");
  }

  private Term atom(Token token, Map<String, String> renaming) {
    String text = token.getText();
    if (text.equals("true") || text.equals("false")) {
      return Truth.of(text.equals("true"));
    }
    if (text.charAt(0) != '.' && !Character.isDigit(text.charAt(0))) {
      Term named = scope.resolve(text, token, renaming);
      if (named.reads() >= 0) {
        mentioned.set(named.reads());
      }
      return named;
    }
    try {
      return Numeric.of(
          NumberText.parse(text),
          text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0);
    } catch (NumberFormatException e) {
      throw Syntax.error(token, UserText.quote(text) + " " + e.getMessage());
    }
  }

  /**
   * A call's function and arguments; {@code func(floor, x)} is an old way to write {@code
   * floor(x)}.
   */
  private record Call(String function, List<ExprContext> arguments) {
    static Call of(CallContext call, Map<String, String> renaming) {
      int skipped = call.name.getText().equals("func") ? 1 : 0;
      String name = skipped == 1 ? call.expr(0).getText() : call.name.getText();
      return new Call(
          renaming.getOrDefault(name, name), call.expr().subList(skipped, call.expr().size()));
    }
  }

  private Term call(CallContext syntax, Map<String, String> renaming) {
    Call call = Call.of(syntax, renaming);
    int count = call.arguments.size();
    boolean fits =
        switch (call.function) {
          case "floor", "ceil", "round" -> count == 1;
          case "pow", "mod", "log" -> count == 2;
          case "min", "max" -> count >= 1;
          default ->
              throw Syntax.error(
                  syntax.name,
                  "unknown function "
                      + UserText.quote(call.function)
                      + ": "
                      + UserText.suggest(
                          call.function,
                          List.of("min", "max", "floor", "ceil", "round", "pow", "mod", "log")));
        };
    if (!fits) {
      throw Syntax.error(
          syntax.name, call.function + " cannot take " + UserText.count(count, "argument"));
    }
    boolean rounds = List.of("floor", "ceil", "round").contains(call.function);
    Call inner =
        rounds && Syntax.bare(call.arguments.get(0)) instanceof CallContext nested
            ? Call.of(nested, renaming)
            : null;
    if (inner != null && inner.function.equals("log") && inner.arguments.size() == 2) {
      return Operators.roundedLog(
          call.function,
          number(inner.arguments.get(0), renaming),
          number(inner.arguments.get(1), renaming),
          syntax.name);
    }
    Term result = number(call.arguments.get(0), renaming);
    for (ExprContext argument : call.arguments.subList(1, count)) {
      result = Operators.binary(call.function, result, number(argument, renaming), syntax.name);
    }
    return rounds ? Operators.rounded(call.function, (Numeric) result, syntax.name) : result;
  }
}
