package dev.trueodds.prism;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.Exact;
import dev.trueodds.arith.Interval;
import dev.trueodds.arith.Rational;
import dev.trueodds.arith.Tolerance;
import dev.trueodds.graph.Budget;
import dev.trueodds.graph.Explored;
import dev.trueodds.model.RefusedException;
import dev.trueodds.prism.grammar.PrismParser.ConstantContext;
import dev.trueodds.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.prism.grammar.PrismParser.ModelContext;
import dev.trueodds.prism.grammar.PrismParser.PropertiesContext;
import dev.trueodds.prism.grammar.PrismParser.PropertyContext;
import dev.trueodds.prism.grammar.PrismParser.QueryContext;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.Field;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.InputText;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Origin;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Signature;
import dev.trueodds.problem.UserText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** A model file and one property. The constants that are left undefined are the inputs. */
public final class PrismProblem implements Problem {
  private static final String COMMAND_LINE = "--property";

  private final String name;
  private final ModelContext model;

  /** The properties file, and the property on the command line, as far as they were given. */
  private final List<PropertiesContext> extras;

  private final Map<String, ExprContext> properties;
  private final String quantity;
  private final Signature signature;

  private PrismProblem(
      String name,
      ModelContext model,
      List<PropertiesContext> extras,
      Map<String, ExprContext> properties,
      String quantity) {
    this.name = name;
    this.model = model;
    this.extras = extras;
    this.properties = properties;
    this.quantity = quantity;
    List<ConstantContext> constants = new ArrayList<>(model.constant());
    extras.forEach(extra -> constants.addAll(extra.constant()));
    List<Field> fields = new ArrayList<>();
    for (ConstantContext constant : constants) {
      String word = constant.type == null ? "int" : constant.type.getText();
      Field.Type type =
          word.equals("int")
              ? Field.Type.LONG
              : word.equals("bool") ? Field.Type.BOOLEAN : Field.Type.RATIONAL;
      if (constant.expr() == null) {
        fields.add(
            new Field(
                constant.ID().getText(),
                type,
                type.limits(),
                type == Field.Type.BOOLEAN,
                -1,
                false));
      }
    }
    signature = new Signature(fields);
  }

  /** Reads the files. With a properties file, the property may be a name or a number in it. */
  public static Problem load(String name, Origin origin) {
    ModelContext model = Syntax.model(InputText.read(Path.of(origin.problem())), origin.problem());
    if (model.module().isEmpty()) {
      throw Syntax.error(model.start, "the model has no module");
    }
    if (model.modelType().size() > 1) {
      throw Syntax.error(model.modelType(1).start, "a model has only one type");
    }
    List<PropertiesContext> extras = new ArrayList<>();
    Map<String, ExprContext> properties = new LinkedHashMap<>();
    String file = origin.properties();
    String asked = origin.property();
    if (file != null) {
      extras.add(Syntax.properties(InputText.read(Path.of(file)), file));
      collect(extras.get(0), properties);
    }
    boolean byName = asked != null && file != null && asked.matches("\"?[\\w-]+\"?");
    if (asked != null && !byName) {
      extras.add(Syntax.properties(asked, COMMAND_LINE));
      properties.clear();
      collect(extras.get(extras.size() - 1), properties);
    }
    Problem first =
        new PrismProblem(
            name, model, extras, properties, properties.keySet().stream().findFirst().orElse(""));
    return asked != null && byName ? first.withQuantity(asked.replace("\"", "")) : first;
  }

  /** A property without a name goes by its text. */
  private static void collect(PropertiesContext syntax, Map<String, ExprContext> properties) {
    for (PropertyContext property : syntax.property()) {
      String key =
          property.STRING() == null
              ? Syntax.text(property.expr())
              : Syntax.unquoted(property.STRING().getSymbol());
      if (properties.put(key, property.expr()) != null && property.STRING() != null) {
        throw Syntax.error(property.start, "two properties are named " + UserText.quote(key));
      }
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Description description() {
    String rules =
        properties.isEmpty()
            ? ""
            : "Print the value of the property "
                + Syntax.text(property())
                + " of the model "
                + name
                + ".";
    return new Description(
        name,
        name,
        rules,
        Tolerance.DEFAULT,
        List.copyOf(properties.keySet()),
        quantity,
        List.of());
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public Problem withQuantity(String wanted) {
    List<String> names = List.copyOf(properties.keySet());
    int index =
        names.contains(wanted)
            ? names.indexOf(wanted)
            : wanted.matches("\\d{1,6}") ? Integer.parseInt(wanted) - 1 : -1;
    if (index < 0 || index >= names.size()) {
      throw new RefusedException(
          "unknown property " + UserText.quote(wanted) + ": " + UserText.suggest(wanted, names));
    }
    return new PrismProblem(name, model, extras, properties, names.get(index));
  }

  private ExprContext property() {
    ExprContext property = properties.get(quantity);
    if (property == null) {
      throw new RefusedException(
          name + " needs a property: give --property 'P=? [ F ... ]' or --properties FILE");
    }
    return property;
  }

  @Override
  public Instance bind(Input input) {
    return new Instance(input, input, input);
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    Explored explored =
        Syntax.withinStack(
            name,
            () -> {
              Scope scope = scope(family.get(0).input());
              Modules modules = new Modules(model, scope);
              model.rewards().forEach(structure -> Question.rewards(structure, scope.expressions));
              int initial = modules.variables.size();
              scope.bind("\"init\"", new Term.Truth(state -> state[initial] != 0, initial));
              scope.bind(
                  "\"deadlock\"", new Term.Truth(state -> state[initial + 1] != 0, initial + 1));
              scope.finish();
              Question question = new Question(property(), model, scope.expressions);
              return new Translation(new StateSpace(modules, budget), question, budget).equations();
            });
    int[] starts = new int[family.size()];
    Arrays.fill(starts, explored.starts()[0]);
    return new Explored(explored.equations(), starts, explored.states(), explored.names());
  }

  private Scope scope(Input input) {
    Scope scope = new Scope();
    scope.add(model.constant(), model.formula(), model.label());
    extras.forEach(extra -> scope.add(extra.constant(), extra.formula(), extra.label()));
    for (int i = 0; i < input.size(); i++) {
      Field field = signature.fields().get(i);
      scope.bind(
          field.name(),
          field.type() == Field.Type.BOOLEAN
              ? Term.Truth.of(input.get(i).signum() != 0)
              : Term.Numeric.of(input.get(i), field.type() == Field.Type.LONG));
    }
    return scope;
  }

  @Override
  public Optional<BiPredicate<Input, Exact>> threshold() {
    QueryContext query = Question.query(property());
    return query.relation == null
        ? Optional.empty()
        : Optional.of(
            (input, value) -> {
              Rational limit = scope(input).expressions.constant(query.limit, Map.of());
              if (query.kind.getText().startsWith("P")
                  && !new Interval(Rational.ZERO, Rational.ONE).contains(limit)) {
                throw Syntax.error(
                    query.limit.start,
                    "the probability bound " + Decimals.abridged(limit) + " is not in 0..1");
              }
              int side = Exact.compare(value, limit);
              return query.relation.getText().contains(side < 0 ? "<" : side > 0 ? ">" : "=");
            });
  }

  @Override
  public boolean hasFastPath() {
    return false;
  }

  @Override
  public double[] fast(List<Instance> family) {
    throw new IllegalStateException("a PRISM-language model has no fast path");
  }
}
