package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Counts the inputs that a {@link ShapeWalk} would give, up to {@link Domain#UNCOUNTED}. */
final class ShapeCount {
  /** Past so many lengths tried, the domain is far too large for any use. */
  private int effort = 3 * Signature.MAX_LIST;

  /** Only a number on which a later length depends has to be gone through value by value. */
  BigInteger of(List<Field> fields, List<Values> values, Bindings known) {
    if (fields.isEmpty()) {
      return BigInteger.ONE;
    }
    Field field = fields.get(0);
    Values own = values.isEmpty() ? Values.ANY : values.get(0);
    List<Field> later = fields.subList(1, fields.size());
    List<Values> laterValues = values.isEmpty() ? values : values.subList(1, values.size());
    if (!(field.shape() instanceof Shape.Scalar scalar)
        || !new Shape.Row(later).lengthNames().contains(field.name())) {
      return of(field, own, known).multiply(of(later, laterValues, known)).min(Domain.UNCOUNTED);
    }
    Values numbers = own.orAll(scalar);
    BigInteger total = BigInteger.ZERO;
    for (long i = 0;
        i < numbers.count().doubleValue() && total.compareTo(Domain.UNCOUNTED) < 0;
        i++) {
      total =
          --effort < 0
              ? Domain.UNCOUNTED
              : total.add(
                  of(later, laterValues, known.with(field, numbers.get(BigInteger.valueOf(i)))));
    }
    return total.min(Domain.UNCOUNTED);
  }

  private BigInteger of(Field field, Values values, Bindings known) {
    long fitting = 0;
    for (Input words : values.lists().isEmpty() ? List.of(Input.of(List.of())) : values.lists()) {
      try {
        if (values.lists().isEmpty()) {
          return of(field.shape(), values, known);
        }
        Domain.given(field, words, known);
        fitting++;
      } catch (RefusedException misfit) {
        // Under these lengths it is no input.
      }
    }
    return BigInteger.valueOf(fitting);
  }

  private BigInteger of(Shape shape, Values values, Bindings known) {
    if (shape instanceof Shape.Scalar scalar) {
      return values.orAll(scalar).count();
    }
    if (shape instanceof Shape.Text text) {
      BigInteger letters = BigInteger.valueOf(text.letters().length());
      Formula length = text.length();
      return length != null
          ? power(letters, length.length(known, ""))
          : IntStream.rangeClosed(1, text.max())
              .mapToObj(size -> power(letters, size))
              .limit(letters.bitLength() > 1 ? 1000 : text.max())
              .reduce(BigInteger.ZERO, BigInteger::add);
    }
    return shape instanceof Shape.Repeat repeat
        ? power(of(repeat.item(), values, known), repeat.length().length(known, ""))
        : of(((Shape.Row) shape).fields(), List.of(), known);
  }

  private static BigInteger power(BigInteger base, int exponent) {
    return (base.bitLength() - 1L) * exponent > Domain.UNCOUNTED.bitLength()
        ? Domain.UNCOUNTED
        : base.pow(exponent).min(Domain.UNCOUNTED);
  }
}
