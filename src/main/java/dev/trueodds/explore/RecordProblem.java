package dev.trueodds.explore;

import static java.util.Objects.requireNonNull;

import dev.trueodds.arith.ErrorMeasure;
import dev.trueodds.arith.NumberText;
import dev.trueodds.arith.Tolerance;
import dev.trueodds.graph.Budget;
import dev.trueodds.graph.Explored;
import dev.trueodds.model.FastPath;
import dev.trueodds.model.FastTable;
import dev.trueodds.model.Model;
import dev.trueodds.model.Quantity;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Sample;
import dev.trueodds.model.Statement;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Signature;
import dev.trueodds.problem.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A {@link Problem} made from a record that implements {@link Model}. */
public final class RecordProblem implements Problem {
  private static final String UNNAMED = "answer";

  private final String name;
  private final Class<?> type;
  private final RecordInputs inputs;
  private final List<String> quantities = new ArrayList<>();
  private final String quantity;
  private final boolean endlessIsInfinite;

  /** The size of the last graph, as a guess at the next; it changes no result. */
  private volatile Explorer.Size lastSize = Explorer.Size.SMALL;

  private final SharedOdds odds = new SharedOdds();

  private RecordProblem(String name, Class<?> type, RecordInputs inputs, int index) {
    this.name = name;
    this.type = type;
    this.inputs = inputs;
    Quantity[] declared = type.getAnnotationsByType(Quantity.class);
    for (Quantity each : declared) {
      quantities.add(each.value());
    }
    if (declared.length == 0) {
      quantities.add(UNNAMED);
    }
    quantity = quantities.get(index);
    endlessIsInfinite = declared.length > 0 && declared[index].endlessIsInfinite();
  }

  public static RecordProblem of(String name, Class<?> type) {
    if (!Model.class.isAssignableFrom(type)) {
      throw new RefusedException(type.getSimpleName() + " does not implement Model");
    }
    return new RecordProblem(name, type, new RecordInputs(type), 0);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Description description() {
    List<Description.Published> samples = new ArrayList<>();
    for (Sample sample : type.getAnnotationsByType(Sample.class)) {
      if (quantities
          .get(sample.quantity().isEmpty() ? 0 : indexOf(sample.quantity()))
          .equals(quantity)) {
        samples.add(new Description.Published(sample.input(), sample.answer()));
      }
    }
    Statement statement = type.getAnnotation(Statement.class);
    if (statement == null) {
      return new Description(
          name, name, "", Tolerance.DEFAULT, List.copyOf(quantities), quantity, samples);
    }
    try {
      Tolerance tolerance =
          new Tolerance(NumberText.parse(statement.tolerance()), ErrorMeasure.EITHER);
      return new Description(
          name,
          statement.title(),
          statement.rules().strip(),
          tolerance,
          List.copyOf(quantities),
          quantity,
          samples);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(
          "the tolerance "
              + UserText.quote(statement.tolerance())
              + " of "
              + name
              + ": "
              + e.getMessage(),
          e);
    }
  }

  @Override
  public Signature signature() {
    return inputs.signature();
  }

  @Override
  public Problem withQuantity(String wanted) {
    return new RecordProblem(name, type, inputs, indexOf(wanted));
  }

  private int indexOf(String wanted) {
    if (!quantities.contains(wanted)) {
      throw new RefusedException(
          "unknown quantity "
              + UserText.quote(wanted)
              + ": "
              + UserText.suggest(wanted, quantities));
    }
    return quantities.indexOf(wanted);
  }

  @Override
  public Instance bind(Input input) {
    Model<?> model = inputs.create(input);
    try {
      return new Instance(input, model, requireNonNull(model.rules(), "rules() returned null"));
    } catch (RuntimeException e) {
      throw new RefusedException(
          "rules() threw on " + UserText.quote(input.toString()) + ": " + describe(e), e);
    }
  }

  @Override
  public Explored explore(List<Instance> family, Budget budget) {
    Explorer explorer = new Explorer(quantities, quantity, budget, lastSize, odds);
    Explored explored = explorer.explore(family, endlessIsInfinite);
    lastSize = explorer.size();
    return explored;
  }

  @Override
  public boolean hasFastPath() {
    return quantity.equals(quantities.get(0))
        && (FastPath.class.isAssignableFrom(type) || FastTable.class.isAssignableFrom(type));
  }

  @Override
  @SuppressWarnings("unchecked") // a table is asked only about models of its own type
  public double[] fast(List<Instance> family) {
    double[] answers = new double[family.size()];
    int i = 0;
    try {
      ToDoubleFunction<Object> answer =
          family.get(0).rules() instanceof FastTable<?> table
              ? (ToDoubleFunction<Object>) table.fastTable()
              : model -> ((FastPath) model).fast();
      for (; i < answers.length; i++) {
        answers[i] = answer.applyAsDouble(family.get(i).model());
      }
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      throw new RefusedException(
          "the fast path threw on "
              + UserText.quote(family.get(i).input().toString())
              + ": "
              + describe(e),
          e);
    }
    return answers;
  }

  /** An exception from the user's code, with the line of theirs that it came from. */
  static String describe(Throwable thrown) {
    String what =
        thrown.getClass().getSimpleName()
            + (thrown.getMessage() == null
                ? ""
                : " (" + UserText.escape(thrown.getMessage(), 200) + ")");
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getModuleName() == null && !frame.getClassName().startsWith("org.apache.")) {
        return what + " at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return what;
  }
}
