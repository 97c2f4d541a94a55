package dev.trueodds.prism;

import static java.util.Objects.requireNonNull;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.NumberText;
import dev.trueodds.arith.Rational;
import dev.trueodds.prism.Term.Numeric;
import dev.trueodds.prism.Term.Truth;
import dev.trueodds.prism.grammar.PrismParser.AtomContext;
import dev.trueodds.prism.grammar.PrismParser.BinaryContext;
import dev.trueodds.prism.grammar.PrismParser.CallContext;
import dev.trueodds.prism.grammar.PrismParser.ConditionalContext;
import dev.trueodds.prism.grammar.PrismParser.ConstantContext;
import dev.trueodds.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.prism.grammar.PrismParser.FormulaContext;
import dev.trueodds.prism.grammar.PrismParser.GroupContext;
import dev.trueodds.prism.grammar.PrismParser.LabelContext;
import dev.trueodds.prism.grammar.PrismParser.UnaryContext;
import dev.trueodds.problem.UserText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** The names of a model under one input, and the compiler of expressions that use them. */
final class Scope {
  /** Formulas that use formulas can grow exponentially, so the expanded size has a limit. */
  private static final int MAX_TERMS = 5_000_000;

  private static final int MAX_DEPTH = 1000;

  private final Map<String, Token> declared = new LinkedHashMap<>();
  private final Map<String, Term> known = new HashMap<>();
  private final Map<String, ConstantContext> constants = new HashMap<>();
  private final Map<String, ExprContext> definitions = new HashMap<>();
  private final Set<String> expanding = new LinkedHashSet<>();
  private boolean labelsVisible;
  private int terms;
  private int depth;

  /** Takes a name. Labels keep their quotes, and so have names of their own. */
  void declare(String name, Token at) {
    if (declared.put(name, at) != null) {
      throw Syntax.error(at, "the name " + name + " is declared twice");
    }
  }

  /** Gives a declared name its meaning. */
  void bind(String name, Term term) {
    known.put(name, term);
  }

  void add(
      List<ConstantContext> newConstants,
      List<FormulaContext> formulas,
      List<LabelContext> labels) {
    for (ConstantContext constant : newConstants) {
      declare(constant.ID().getText(), constant.ID().getSymbol());
      constants.put(constant.ID().getText(), constant);
    }
    for (FormulaContext formula : formulas) {
      define(formula.ID().getSymbol(), formula.expr());
    }
    for (LabelContext label : labels) {
      define(label.STRING().getSymbol(), label.expr());
    }
  }

  private void define(Token name, ExprContext body) {
    declare(name.getText(), name);
    definitions.put(name.getText(), body);
  }

  /**
   * Lets properties use labels, and compiles every definition, so that an unused one is checked.
   */
  void finish() {
    labelsVisible = true;
    declared.forEach(
        (name, at) -> {
          Term term = resolve(name, at, Map.of());
          if (name.startsWith("\"")) {
            Operators.truth(term, at);
          }
        });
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
      throw Syntax.error(
          syntax.start,
          "expected an integer of at most 32 bits, but this is " + Decimals.abridged(value));
    }
    return value.numerator().intValue();
  }

  static Term fixed(Term term, ExprContext syntax) {
    if (term.reads() >= 0) {
      throw Syntax.error(syntax.start, "this must be constant, but it depends on a variable");
    }
    return term;
  }

  /** The operands of a run of one operator, without recursion on its length. */
  static List<ExprContext> operands(ExprContext syntax, String operator) {
    List<ExprContext> operands = new ArrayList<>();
    ExprContext left = bare(syntax);
    for (;
        left instanceof BinaryContext binary && binary.op.getText().equals(operator);
        left = bare(binary.expr(0))) {
      operands.add(binary.expr(1));
    }
    operands.add(left);
    Collections.reverse(operands);
    return operands;
  }

  /** The expression without brackets round it. */
  static ExprContext bare(ExprContext syntax) {
    ExprContext inner = syntax;
    while (inner instanceof GroupContext group) {
      inner = group.expr();
    }
    return inner;
  }

  Term compile(ExprContext syntax, Map<String, String> renaming) {
    if (++terms > MAX_TERMS || ++depth > MAX_DEPTH) {
      throw Syntax.error(
          syntax.start,
          "with its formulas expanded, the model is past the limit of "
              + (terms > MAX_TERMS ? MAX_TERMS + " terms" : MAX_DEPTH + " levels of operators"));
    }
    Term term = Operators.folded(build(bare(syntax), renaming));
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
      for (ExprContext operand : operands(binary, operator)) {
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
      return resolve(text, token, renaming);
    }
    try {
      return Numeric.of(
          NumberText.parse(text),
          text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0);
    } catch (NumberFormatException e) {
      throw Syntax.error(token, UserText.quote(text) + " " + e.getMessage());
    }
  }

  /** A formula is expanded before its module is renamed, so the renaming reaches into it. */
  private Term resolve(String written, Token at, Map<String, String> renaming) {
    String name =
        definitions.containsKey(written) ? written : renaming.getOrDefault(written, written);
    if (name.startsWith("\"") && !labelsVisible) {
      throw Syntax.error(at, "the label " + name + " can be used only in a property");
    }
    Term term = known.get(name);
    if (term != null) {
      return term;
    }
    ExprContext body = definitions.get(name);
    ConstantContext constant = constants.get(name);
    if (body == null && constant == null) {
      throw Syntax.error(
          at,
          declared.containsKey(name)
              ? "this must be constant, but " + name + " is a variable"
              : "unknown name "
                  + UserText.escape(name, 60)
                  + ": "
                  + UserText.suggest(
                      declared.containsKey('"' + name + '"') ? '"' + name + '"' : name,
                      declared.keySet()));
    }
    if (!expanding.add(name)) {
      throw Syntax.error(
          at,
          "circular definition: "
              + UserText.escape(String.join(" -> ", expanding), 200)
              + " -> "
              + name);
    }
    term =
        body != null
            ? compile(body, name.equals(written) ? renaming : Map.of())
            : value(requireNonNull(constant));
    expanding.remove(name);
    return term;
  }

  private Term value(ConstantContext constant) {
    Term term = fixed(compile(constant.expr(), Map.of()), constant.expr());
    Token at = constant.expr().start;
    Term typed =
        switch (constant.type == null ? "int" : constant.type.getText()) {
          case "bool" -> Operators.truth(term, at);
          case "int" -> Operators.integer(term, at);
          default -> Numeric.of(Operators.number(term, at).exact(Operators.NO_STATE), false);
        };
    known.put(constant.ID().getText(), typed);
    return typed;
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
          case "min", "max" -> count >= 2;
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
    Call inner =
        count == 1 && bare(call.arguments.get(0)) instanceof CallContext nested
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
    return count == 1 ? Operators.rounded(call.function, (Numeric) result) : result;
  }
}
