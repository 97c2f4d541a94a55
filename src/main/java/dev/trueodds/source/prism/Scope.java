package dev.trueodds.source.prism;

import static java.util.Objects.requireNonNull;

import dev.trueodds.inputs.Field;
import dev.trueodds.source.prism.grammar.PrismParser.ConstantContext;
import dev.trueodds.source.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.source.prism.grammar.PrismParser.FormulaContext;
import dev.trueodds.source.prism.grammar.PrismParser.LabelContext;
import dev.trueodds.source.prism.grammar.PrismParser.ModelContext;
import dev.trueodds.support.UserText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** The names of a model under one input, and what each stands for. */
final class Scope {

  final Expressions expressions = new Expressions(this);
  private final Map<String, Token> declared = new LinkedHashMap<>();
  private final Map<String, Term> known = new HashMap<>();
  private final Map<String, ConstantContext> constants = new HashMap<>();
  private final Map<String, ExprContext> definitions = new HashMap<>();
  private final Set<String> expanding = new LinkedHashSet<>();
  private final Set<String> properties = new HashSet<>();
  private boolean labelsVisible;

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

  void addProperty(String name) {
    properties.add('"' + name + '"');
  }

  /**
   * Lets properties use labels, and compiles the model's definitions, so unused ones are checked.
   */
  void finish(ModelContext model) {
    labelsVisible = true;
    model.constant().forEach(each -> resolve(each.ID().getText(), each.ID().getSymbol(), Map.of()));
    model.formula().forEach(each -> resolve(each.ID().getText(), each.ID().getSymbol(), Map.of()));
    for (LabelContext label : model.label()) {
      Token name = label.STRING().getSymbol();
      Operators.truth(resolve(name.getText(), name, Map.of()), name);
    }
  }

  boolean isFormula(String name) {
    return definitions.containsKey(name);
  }

  static Field.Type typeOf(ConstantContext constant) {
    return switch (constant.type == null ? "int" : constant.type.getText()) {
      case "int" -> Field.Type.LONG;
      case "bool" -> Field.Type.BOOLEAN;
      default -> Field.Type.RATIONAL;
    };
  }

  /** A formula is expanded before its module is renamed, so the renaming reaches into it. */
  Term resolve(String written, Token at, Map<String, String> renaming) {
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
    if (body == null && properties.contains(name)) {
      throw Syntax.unsupported(at, "a nested property (" + UserText.escape(name, 60) + ")");
    }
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
            ? expressions.compile(body, name.equals(written) ? renaming : Map.of())
            : value(requireNonNull(constant));
    expanding.remove(name);
    return term;
  }

  private Term value(ConstantContext constant) {
    Term term = Expressions.fixed(expressions.compile(constant.expr(), Map.of()), constant.expr());
    Token at = constant.expr().start;
    Term typed =
        switch (typeOf(constant)) {
          case BOOLEAN -> Operators.truth(term, at);
          case INT, LONG -> Operators.integer(term, at);
          case RATIONAL -> Operators.folded(Operators.asDouble(Operators.number(term, at)));
        };
    known.put(constant.ID().getText(), typed);
    return typed;
  }
}
