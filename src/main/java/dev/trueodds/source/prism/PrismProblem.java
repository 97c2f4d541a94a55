package dev.trueodds.source.prism;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.HasProperty;
import dev.trueodds.problem.HasUnknown;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Threshold;
import dev.trueodds.source.prism.grammar.PrismParser.ConstantContext;
import dev.trueodds.source.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.source.prism.grammar.PrismParser.ItemContext;
import dev.trueodds.source.prism.grammar.PrismParser.ModelContext;
import dev.trueodds.source.prism.grammar.PrismParser.QueryContext;
import dev.trueodds.support.Control;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** A model file and one property. The constants that are left undefined are the inputs. */
public final class PrismProblem implements Problem, HasProperty, HasUnknown {

  private final String name;
  private final ModelContext model;

  /** Of the bytes that the model was read from. */
  private final String fingerprint;

  /** The declarations of the properties file and of the command line, and what can be asked. */
  private final Properties asked;

  /** Each property's label, with a number added to one that is repeated. */
  private final List<String> quantities = new ArrayList<>();

  private final int chosen;
  private final int picked;

  /** A double constant that is an input although it is defined; empty for none. */
  private final String freed;

  private final List<ConstantContext> constants;
  private final List<ItemContext> extras;
  private final Signature signature;

  /** Parsed when it is first needed. A race only parses it twice. */
  private volatile @Nullable ExprContext property;

  /** With {@code chosen} at -1 the first property is the quantity, and any may be asked for. */
  private PrismProblem(
      String name,
      ModelContext model,
      String fingerprint,
      Properties asked,
      int chosen,
      String freed) {
    this.freed = freed;
    picked = chosen;
    this.name = name;
    this.model = model;
    this.fingerprint = fingerprint;
    this.asked = asked;
    this.chosen = Math.max(0, chosen);
    Map<String, Integer> repeats = new HashMap<>();
    for (Properties.Property each : asked.properties()) {
      int count = repeats.merge(each.label(), 1, Integer::sum);
      quantities.add(each.label() + (count == 1 ? "" : " (" + count + ")"));
    }
    Set<String> used =
        UsedNames.of(
            model,
            asked,
            chosen < 0 ? asked.properties() : List.of(asked.properties().get(chosen)));
    extras = asked.declared(used);
    constants = new ArrayList<>(model.constant());
    extras.stream().map(ItemContext::constant).filter(Objects::nonNull).forEach(constants::add);
    List<Field> fields = new ArrayList<>();
    for (ConstantContext constant : constants) {
      if (constant.expr() == null
          || (constant.ID().getText().equals(freed)
              && Scope.typeOf(constant) == Field.Type.RATIONAL)) {
        String input = constant.ID().getText();
        Field.Type type = Scope.typeOf(constant);
        fields.add(
            new Field(
                input,
                new Shape.Scalar(type, type.limits(), type == Field.Type.BOOLEAN),
                false,
                used.contains(input)));
      }
    }
    signature = new Signature(fields);
  }

  /**
   * Reads the files. With a file of properties, the text may be a name or a number in it.
   *
   * @param picksOne whether a quantity will be picked, so that the text may hold several
   */
  public static Problem load(
      String name,
      String path,
      @Nullable String text,
      @Nullable String file,
      boolean picksOne,
      Wording wording) {
    byte[] bytes = InputText.bytes(Path.of(path));
    String fingerprint = Sha256.of(bytes);
    ModelContext model = Syntax.model(InputText.decode(bytes), path);
    if (model.module().isEmpty()) {
      throw Syntax.error(model.start, "the model has no module");
    }
    if (model.modelType().size() > 1) {
      throw Syntax.error(model.modelType(1).start, "a model has only one type");
    }

    Properties inFile =
        file == null
            ? new Properties(List.of(), List.of())
            : Properties.read(InputText.read(Path.of(file)), file);
    if (text == null || (file != null && text.matches("\"?[\\w-]+\"?"))) {
      Problem all = new PrismProblem(name, model, fingerprint, inFile, -1, "");
      return text == null ? all : all.withQuantity(text.replace("\"", ""));
    }
    Properties typed = Properties.read(text, wording.of(Control.PROPERTY));
    if (typed.properties().size() > 1 && !picksOne) {
      throw Syntax.error(
          typed.properties().get(1).tokens().get(0),
          wording.of(
              "a second property begins here; give one",
              Remedy.of(", or put several in a file for ", Control.PROPERTIES)));
    }
    List<List<Token>> declarations = new ArrayList<>(inFile.declarations());
    declarations.addAll(typed.declarations());
    return new PrismProblem(
        name, model, fingerprint, new Properties(declarations, typed.properties()), -1, "");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Description description() {
    String rules =
        quantities.isEmpty()
            ? ""
            : "Print the value of the property "
                + asked.properties().get(chosen).text()
                + " of the model "
                + name
                + ".";
    return new Description(
        name,
        name,
        rules,
        Tolerance.DEFAULT,
        List.copyOf(quantities),
        quantities.isEmpty() ? "" : quantities.get(chosen),
        List.of(),
        OutputFormat.PLAIN);
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public Problem withQuantity(String wanted) {
    int index = quantities.indexOf(wanted);
    boolean named = index >= 0 && asked.properties().get(index).named();
    if (!named && wanted.matches("\\d{1,6}") && Integer.parseInt(wanted) <= quantities.size()) {
      index = Integer.parseInt(wanted) - 1;
    }
    if (index < 0) {
      throw new RefusedException(
          "unknown property "
              + UserText.quote(wanted)
              + ": "
              + UserText.suggest(wanted, quantities));
    }
    if (named && quantities.contains(wanted + " (2)")) {
      throw Syntax.error(
          asked.properties().get(quantities.indexOf(wanted + " (2)")).tokens().get(0),
          "two properties are named " + UserText.quote(wanted));
    }
    return new PrismProblem(name, model, fingerprint, asked, index, freed);
  }

  @Override
  public Problem freeing(String constant) {
    return new PrismProblem(name, model, fingerprint, asked, picked, constant);
  }

  @Override
  public Problem watching(String constant) {
    try {
      UnknownUses.requireArithmetic(
          constant,
          Stream.<ParseTree>concat(Stream.of(model, property()), extras.stream()).toList());
    } catch (RefusedException e) {
      throw new Refusal(e, OTHERWISE);
    }
    return this;
  }

  @Override
  public boolean isLongRun() {
    return Query.isLongRun(property());
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public String propertyText() {
    List<Properties.Property> property = asked.properties().stream().skip(chosen).limit(1).toList();
    Set<String> used = UsedNames.of(model, asked, property);
    return Stream.concat(
            asked.declarations().stream()
                .filter(tokens -> used.contains(Properties.name(tokens)))
                .map(tokens -> Syntax.text(tokens.get(0), tokens.get(tokens.size() - 1))),
            property.stream().map(Properties.Property::text))
        .collect(Collectors.joining(" "));
  }

  private ExprContext property() {
    if (quantities.isEmpty()) {
      throw new Refusal(
          name + " needs a property: give ",
          Control.PROPERTY,
          " 'P=? [ F ... ]'",
          Remedy.of(" or ", Control.PROPERTIES, " FILE"));
    }
    ExprContext parsed = property;
    if (parsed == null) {
      parsed = asked.properties().get(chosen).syntax();
      property = parsed;
    }
    return parsed;
  }

  @Override
  public Instance bind(Input input) {
    return new Instance(input, input, input);
  }

  @Override
  public List<int[]> families(List<Instance> instances, Progress progress) {
    return Instance.families(instances, Instance::input);
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    Explored explored =
        Syntax.withinStack(
            name,
            () -> {
              Scope scope = scope(family.get(0).input());
              Modules modules = new Modules(model, scope);
              Rewards rewards = new Rewards(model, modules, scope.expressions);
              Variable[] paid = scope.expressions.takeMentioned(modules.variables);
              int initial = modules.variables.size();
              scope.bind("\"init\"", new Term.Truth(state -> state[initial] != 0, initial));
              scope.bind(
                  "\"deadlock\"", new Term.Truth(state -> state[initial + 1] != 0, initial + 1));
              scope.finish(model);
              scope.expressions.takeMentioned(modules.variables);
              Query query = new Query(property(), model, rewards, scope.expressions);
              Variable[] read =
                  Stream.concat(
                          Stream.of(scope.expressions.takeMentioned(modules.variables)),
                          Stream.of(paid).limit(query.rewards.isEmpty() ? 0 : paid.length))
                      .toArray(Variable[]::new);
              return new Translation(
                      new StateSpace(modules, budget),
                      query,
                      read,
                      budget.wants(Budget.Want.DETAIL) || isLongRun(),
                      budget)
                  .equations();
            });
    int[] starts = new int[family.size()];
    Arrays.fill(starts, explored.starts()[0]);
    return new Explored(
        explored.equations(), starts, explored.states(), explored.names(), explored.reading());
  }

  private Scope scope(Input input) {
    Scope scope = new Scope();
    scope.add(constants, model.formula(), model.label());
    for (ItemContext item : extras) {
      scope.add(
          List.of(),
          Stream.ofNullable(item.formula()).toList(),
          Stream.ofNullable(item.label()).toList());
    }
    asked.properties().stream()
        .filter(Properties.Property::named)
        .forEach(each -> scope.addProperty(each.label()));
    for (int i = 0; i < input.size(); i++) {
      Field field = signature.fields().get(i);
      Field.Type type = field.leaf().orElseThrow().type();
      scope.bind(
          field.name(),
          type == Field.Type.BOOLEAN
              ? Term.Truth.of(input.get(i).signum() != 0)
              : Term.Numeric.of(input.get(i), type == Field.Type.LONG));
    }
    return scope;
  }

  @Override
  public List<Ability> abilities() {
    return quantities.isEmpty() || Query.query(property()).relation == null
        ? List.of(this)
        : List.of(this, (Threshold) this::isMet);
  }

  private boolean isMet(Input input, Exact value) {
    QueryContext query = Query.query(property());
    Rational limit = scope(input).expressions.constant(query.limit, Map.of());
    if (!query.kind.getText().matches("[RT].*")
        && !new Interval(Rational.ZERO, Rational.ONE).contains(limit)) {
      throw Syntax.error(
          query.limit.start,
          "the probability bound " + Decimals.abridged(limit) + " is not in 0..1");
    }
    int side = Exact.compare(value, limit);
    return query.relation.getText().contains(side < 0 ? "<" : side > 0 ? ">" : "=");
  }
}
