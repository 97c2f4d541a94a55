package dev.trueodds.source.java.declare;

import dev.trueodds.inputs.Formula;
import dev.trueodds.model.Quantity;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Sample;
import dev.trueodds.model.Statement;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Interval;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Description;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a model's annotations say of its quantities, its samples and its statement. */
public final class Declaration {
  private static final String UNNAMED = "answer";

  public final List<String> quantities;

  /** Of the quantities that have a length. */
  public final Map<String, Formula> lengths = new HashMap<>();

  public final Map<String, Interval> ranges = new HashMap<>();

  /** The quantities for which endless play is worth Infinity. */
  public final Set<String> infinite = new HashSet<>();

  private final String name;
  private final Class<?> type;

  /** The one that unnamed rewards go to comes first. */
  public final List<String> rewarded;

  /**
   * The outcome is the name of a quantity that stands for a simulation's named outcomes, if it has
   * them.
   */
  public Declaration(ModelClass model, Optional<String> outcome) {
    name = model.name();
    type = model.type();
    List<String> declared = new ArrayList<>();
    for (Quantity each : type.getAnnotationsByType(Quantity.class)) {
      if (!each.length().isEmpty()) {
        lengths.put(
            each.value(),
            RecordShapes.formula(
                each.length(),
                true,
                "the length of " + each.value(),
                model.inputs().signature().fields()));
      }
      if (each.endlessIsInfinite()) {
        infinite.add(each.value());
      }
      if (each.min() != Long.MIN_VALUE || each.max() != Long.MAX_VALUE) {
        if (each.min() == Long.MIN_VALUE
            || each.max() == Long.MAX_VALUE
            || each.min() > each.max()
            || each.endlessIsInfinite()
            || !each.length().isEmpty()) {
          throw new RefusedException(
              "the range of the quantity "
                  + UserText.quote(each.value())
                  + " needs both a min and a max, in order, and goes with no length and no endlessIsInfinite");
        }
        ranges.put(each.value(), new Interval(Rational.of(each.min()), Rational.of(each.max())));
      }
      declared.add(each.value());
    }
    if (outcome.filter(declared::contains).isPresent()) {
      throw new RefusedException(
          "the quantity "
              + UserText.quote(outcome.get())
              + " is the simulation's result; give yours another name");
    }
    List<String> own = declared.isEmpty() ? List.of(UNNAMED) : declared;
    quantities = Stream.concat(outcome.stream(), own.stream()).toList();
    rewarded = Stream.concat(own.stream(), outcome.stream()).toList();
  }

  /** Returns the name, or refuses it. */
  public String known(String quantity) {
    if (!quantities.contains(quantity)) {
      throw new RefusedException(
          "unknown quantity "
              + UserText.quote(quantity)
              + ": "
              + UserText.suggest(quantity, quantities));
    }
    return quantity;
  }

  public Description description(String quantity) {
    List<Description.Published> samples = new ArrayList<>();
    for (Sample sample : type.getAnnotationsByType(Sample.class)) {
      if (quantity.equals(
          sample.quantity().isEmpty() ? quantities.get(0) : known(sample.quantity()))) {
        samples.add(new Description.Published(sample.input(), sample.answer()));
      }
    }
    Statement statement = type.getAnnotation(Statement.class);
    return new Description(
        name,
        statement == null ? name : statement.title(),
        statement == null ? "" : statement.rules().strip(),
        statement == null ? Tolerance.DEFAULT : tolerance(statement.tolerance()),
        quantities,
        quantity,
        samples,
        RecordShapes.output(type));
  }

  private Tolerance tolerance(String text) {
    try {
      return new Tolerance(NumberText.parse(text), ErrorMeasure.EITHER);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(
          "the tolerance " + UserText.quote(text) + " of " + name + ": " + e.getMessage(), e);
    }
  }
}
