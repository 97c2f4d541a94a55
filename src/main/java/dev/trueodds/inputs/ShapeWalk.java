package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Walks a finite domain of any shape. An input is the result of a run of picks, and the runs are
 * counted through like an odometer whose later wheels depend on the earlier ones.
 */
final class ShapeWalk implements Iterator<Input> {
  private final Domain domain;

  /** For each pick of the current run: what was picked, and out of how many. */
  private final List<long[]> picks = new ArrayList<>();

  private int position;
  private @Nullable Input next;

  ShapeWalk(Domain domain) {
    this.domain = domain;
    next = build();
    skipDeadEnds();
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public Input next() {
    Input input = next;
    if (input == null) {
      throw new NoSuchElementException();
    }
    next = null;
    skipDeadEnds();
    return input;
  }

  private void skipDeadEnds() {
    while (next == null && !picks.isEmpty()) {
      long[] last = picks.get(picks.size() - 1);
      if (++last[0] == last[1]) {
        picks.remove(picks.size() - 1);
      } else {
        next = build();
      }
    }
  }

  private long pick(long count) {
    if (position == picks.size()) {
      picks.add(new long[] {0, count});
    }
    return picks.get(position++)[0];
  }

  /** Null if a length is negative, or does not fit a value that was given. */
  private @Nullable Input build() {
    position = 0;
    List<Object> tree = new ArrayList<>();
    Bindings known = Bindings.EMPTY;
    try {
      for (Field field : domain.signature().fields()) {
        Values values = domain.values().get(tree.size());
        Object value =
            values.lists().isEmpty()
                ? build(field.shape(), values, known)
                : Domain.given(field, values.lists().get((int) pick(values.lists().size())), known);
        tree.add(value);
        known = known.with(field, value);
      }
      return Input.of(tree);
    } catch (RefusedException misfit) {
      return null;
    }
  }

  private Object build(Shape shape, Values values, Bindings outer) {
    if (shape instanceof Shape.Scalar scalar) {
      Values own = values.spans().isEmpty() ? Values.of(scalar.limits()) : values;
      return own.get(BigInteger.valueOf(pick(own.count().longValueExact())));
    }
    if (shape instanceof Shape.Text text) {
      Formula length = text.length();
      char[] word =
          new char[length != null ? length.length(outer, "") : 1 + (int) pick(text.max())];
      for (int i = 0; i < word.length; i++) {
        word[i] = text.letters().charAt((int) pick(text.letters().length()));
      }
      return new String(word);
    }
    List<Object> parts = new ArrayList<>();
    if (shape instanceof Shape.Repeat repeat) {
      for (int left = repeat.length().length(outer, ""); left > 0; left--) {
        parts.add(build(repeat.item(), values, outer));
      }
      return parts;
    }
    Bindings known = outer;
    for (Field field : ((Shape.Row) shape).fields()) {
      parts.add(build(field.shape(), Values.ANY, known));
      known = known.with(field, parts.get(parts.size() - 1));
    }
    return parts;
  }
}
