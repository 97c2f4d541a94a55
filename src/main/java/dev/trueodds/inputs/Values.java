package dev.trueodds.inputs;

import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * What one field may be in a {@link Domain}: any number of the spans, which do not overlap. A list
 * has such numbers as its elements, unless {@code lists} gives the words of the only values
 * allowed.
 */
public record Values(List<Span> spans, List<Input> lists) {
  /** Whatever its shape allows: the values of a field that is not made of one kind of number. */
  public static final Values ANY = new Values(List.of(), List.of());

  public static Values of(Span span) {
    return new Values(List.of(span), List.of());
  }

  /** These numbers, or if there are none, all that a scalar allows. */
  public Values orAll(Shape.Scalar scalar) {
    return spans.isEmpty() ? of(scalar.limits()) : this;
  }

  public boolean isFinite() {
    return spans.stream().allMatch(Span::isFinite);
  }

  /** How many numbers there are, with each continuous span counted by its sampling grid. */
  public BigInteger count() {
    BigInteger count = BigInteger.ZERO;
    for (Span span : spans) {
      count = count.add(span.grid().count());
    }
    return count;
  }

  /** The number at an index below {@link #count}. */
  public Rational get(BigInteger index) {
    BigInteger left = index;
    for (Span span : spans) {
      Span grid = span.grid();
      if (left.compareTo(grid.count()) < 0) {
        return grid.get(left);
      }
      left = left.subtract(grid.count());
    }
    throw new IndexOutOfBoundsException(index.toString());
  }

  /** The index of a number, or of the grid point just below it. */
  public BigInteger indexOf(Rational value) {
    BigInteger before = BigInteger.ZERO;
    for (Span span : spans) {
      if (span.contains(value)) {
        return before.add(span.grid().indexOf(value));
      }
      before = before.add(span.grid().count());
    }
    return BigInteger.ZERO;
  }

  public boolean contains(Rational number) {
    return spans.stream().anyMatch(span -> span.contains(number));
  }

  boolean contains(Tree tree) {
    return spans.isEmpty()
        ? lists.isEmpty() || lists.contains(Input.of(tree.words()))
        : tree.words().stream().allMatch(word -> contains(word.number()));
  }

  /** The text of a setting. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    spans.forEach(span -> text.add(span.toString()));
    lists.forEach(list -> text.add("[" + list.toString().replace(' ', ',') + "]"));
    return equals(ANY) ? "any" : text.toString();
  }

  /** Those of the numbers that lie from one limit to another. */
  public Values between(Rational least, Rational greatest) {
    List<Span> kept = new ArrayList<>();
    for (Span span : spans) {
      Rational low = span.low().max(least);
      Rational high = span.high().min(greatest);
      if (span.isFinite() && low.compareTo(high) <= 0) {
        low = span.get(low.subtract(span.low()).divide(span.step()).ceiling());
        high = span.get(span.indexOf(high));
      }
      if (low.compareTo(high) <= 0) {
        kept.add(new Span(low, high, span.step()));
      }
    }
    return new Values(kept, List.of());
  }
}
