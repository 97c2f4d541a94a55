package dev.trueodds.source.python;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.HasUnknown;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Requires;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model in Python. Its inputs share no graph, since nothing shows what its code reads. */
public final class PythonProblem implements Problem, NamedRewards, HasUnknown, Requires {
  /** The system property with which the package names its Python. */
  private static final String PYTHON = "trueodds.python";

  private final Calls calls;
  private final String key;
  private final JsonNode declared;
  private final Signature signature;
  private final List<String> quantities = new ArrayList<>();
  private final String quantity;
  private final @Nullable String optimize;

  private PythonProblem(
      Calls calls,
      String key,
      JsonNode declared,
      @Nullable String quantity,
      @Nullable String optimize) {
    this.calls = calls;
    this.key = key;
    this.declared = declared;
    List<Field> fields = new ArrayList<>();
    declared.path("fields").forEach(field -> fields.add(field(field)));
    signature = new Signature(fields);
    declared.path("quantities").forEach(name -> quantities.add(name.asText()));
    this.quantity = quantity == null ? quantities.get(0) : known(quantity);
    this.optimize = optimize == null ? null : known(optimize);
  }

  /** The key is what Python knows the model by. */
  public static Problem of(Calls calls, String key) {
    return new PythonProblem(
        calls, key, calls.ask(Map.of("call", "declare", "model", key)), null, null);
  }

  /** Whether this process was started by the package, so that it can load a file. */
  public static boolean isAvailable() {
    return System.getProperty(PYTHON) != null;
  }

  public static Problem load(String path) {
    return of(Calls.toWorker(System.getProperty(PYTHON)), path);
  }

  private static Field field(JsonNode field) {
    Field.Type type = Field.Type.valueOf(field.path("type").asText());
    Span limits =
        !field.has("min")
            ? type.limits()
            : new Span(
                Wire.fraction(field.get("min")),
                Wire.fraction(field.get("max")),
                Wire.fraction(field.get("step")));
    Shape item = new Shape.Scalar(type, limits, field.has("min") || type == Field.Type.BOOLEAN);
    return new Field(
        field.path("name").asText(),
        field.has("length")
            ? new Shape.Repeat(new Formula(field.get("length").asText(), true), item)
            : item);
  }

  private String known(String name) {
    if (!quantities.contains(name)) {
      throw new RefusedException(
          "unknown quantity " + UserText.quote(name) + ": " + UserText.suggest(name, quantities));
    }
    return name;
  }

  @Override
  public Description description() {
    String name = declared.path("name").asText();
    return new Description(
        name,
        name,
        declared.path("rules").asText(),
        Tolerance.DEFAULT,
        List.copyOf(quantities),
        quantity,
        List.of(),
        OutputFormat.PLAIN);
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public String fingerprint() {
    return declared.path("sha256").asText();
  }

  @Override
  public Problem withQuantity(String wanted) {
    return new PythonProblem(calls, key, declared, wanted, optimize);
  }

  @Override
  public Optional<String> optimized() {
    return Optional.ofNullable(optimize);
  }

  @Override
  public Problem optimizing(String played) {
    return new PythonProblem(calls, key, declared, quantity, played);
  }

  @Override
  public Problem freeing(String name) {
    return this;
  }

  @Override
  public Problem watching(String name) {
    throw new Refusal("a formula is not available for a model in Python", OTHERWISE);
  }

  @Override
  public List<String> conditionsInCode() {
    return declared.path("checks").asBoolean()
        ? List.of("the conditions in __post_init__")
        : List.of();
  }

  @Override
  public Instance bind(Input input) {
    JsonNode objection =
        conditionsInCode().isEmpty()
            ? null
            : calls.ask(
                Map.of("call", "object", "model", key, "input", Wire.of(signature, input, true)));
    if (objection != null && !objection.isNull()) {
      throw new IllegalInputException(
          "the input "
              + input.quoted()
              + " is not legal: "
              + UserText.escape(objection.asText(), 300));
    }
    return new Instance(input, input, input);
  }

  @Override
  public List<int[]> families(List<Instance> instances, Progress progress) {
    return IntStream.range(0, instances.size()).mapToObj(i -> new int[] {i}).toList();
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    JsonNode game =
        calls.ask(
            Map.of(
                "call",
                "explore",
                "model",
                key,
                "input",
                Wire.of(signature, family.get(0).input(), true),
                "states",
                budget.maxStates(),
                "labels",
                budget.wants(Budget.Want.LABELS)));
    return Rows.read(
        game,
        requireNonNullElse(optimize, quantity),
        quantity,
        optimize != null || budget.wants(Budget.Want.DETAIL));
  }

  @Override
  public List<Ability> abilities() {
    return List.of(this);
  }
}
