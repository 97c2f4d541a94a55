package dev.trueodds.inputs;

import dev.trueodds.number.Rational;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One declared input.
 *
 * @param needed false if the answer does not depend on it; settings may then leave it out, for 0
 */
public record Field(String name, Shape shape, boolean newLine, boolean needed) {
  /** How a value is stored in the model. */
  public enum Type {
    INT,
    LONG,
    RATIONAL,
    BOOLEAN;

    /** All that the type can hold. */
    public Span limits() {
      return switch (this) {
        case INT ->
            new Span(Rational.of(Integer.MIN_VALUE), Rational.of(Integer.MAX_VALUE), Rational.ONE);
        case LONG ->
            new Span(Rational.of(Long.MIN_VALUE), Rational.of(Long.MAX_VALUE), Rational.ONE);
        case RATIONAL ->
            new Span(Rational.of(Long.MIN_VALUE), Rational.of(Long.MAX_VALUE), Rational.ZERO);
        case BOOLEAN -> new Span(Rational.ZERO, Rational.ONE, Rational.ONE);
      };
    }
  }

  public Field(String name, Shape shape) {
    this(name, shape, false, true);
  }

  public boolean isScalar() {
    return shape instanceof Shape.Scalar;
  }

  /** The one kind of number that it is made of, if it is a number or lists of them. */
  public Optional<Shape.Scalar> leaf() {
    Shape inner = shape;
    while (inner instanceof Shape.Repeat repeat) {
      inner = repeat.item();
    }
    return inner instanceof Shape.Scalar scalar ? Optional.of(scalar) : Optional.empty();
  }

  /** Its own length, if it is a list or a string that has one. */
  public @Nullable Formula length() {
    return shape instanceof Shape.Repeat repeat
        ? repeat.length()
        : shape instanceof Shape.Text text ? text.length() : null;
  }

  public Field with(Shape other) {
    return new Field(name, other, newLine, needed);
  }

  Field unlimited() {
    return with(shape.unlimited());
  }
}
