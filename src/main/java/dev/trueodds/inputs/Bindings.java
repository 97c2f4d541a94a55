package dev.trueodds.inputs;

import static java.util.Objects.requireNonNull;

import dev.trueodds.number.Rational;
import org.jspecify.annotations.Nullable;

/** The numbers that have been read so far, innermost first. */
public record Bindings(String name, Rational value, @Nullable Bindings outer) {
  public static final Bindings EMPTY = new Bindings("", Rational.ZERO, null);

  public Bindings with(Field field, Rational number) {
    return new Bindings(field.name(), number, this);
  }

  /** With the field's value too, if that is a number. */
  public Bindings with(Field field, Tree tree) {
    return tree instanceof Tree.Scalar ? with(field, tree.number()) : this;
  }

  public Rational get(String wanted) {
    return name.equals(wanted) ? value : requireNonNull(outer, wanted).get(wanted);
  }
}
