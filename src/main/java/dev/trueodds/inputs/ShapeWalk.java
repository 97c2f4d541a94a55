package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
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
final class ShapeWalk implements Iterator<Input>, Walk {
  private final Domain domain;

  /** Whether each number keeps its atLeast and atMost. */
  private final boolean limited;

  /** For each pick of the current run: what was picked, and out of how many. */
  private final List<long[]> picks = new ArrayList<>();

  private int position;
  private @Nullable Input next;

  ShapeWalk(Domain domain, boolean limited) {
    this.limited = limited;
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

  /** Null if a length is negative or does not fit a given value, or if limits leave no number. */
  private @Nullable Input build() {
    position = 0;
    try {
      return Input.of(visit(Place.of(domain.signature())).words());
    } catch (RefusedException misfit) {
      return null;
    }
  }

  @Override
  public Tree visit(Place place) {
    List<Input> given = domain.listsAt(place);
    return given.isEmpty()
        ? Walk.super.visit(place)
        : Domain.given(
            domain.field(place.field()), given.get((int) pick(given.size())), place.known());
  }

  @Override
  public Rational number(Place place, Shape.Scalar scalar) {
    Values own = domain.values().get(place.field()).orAll(scalar);
    if (limited && scalar.hasFurtherLimits()) {
      own = own.between(scalar.least(place.known()), scalar.greatest(place.known()));
      if (own.spans().isEmpty()) {
        throw new RefusedException(place.name() + " has no value within its limits");
      }
    }
    return own.get(BigInteger.valueOf(pick(own.count().longValueExact())));
  }

  @Override
  public String text(Place place, Shape.Text text) {
    Formula length = text.length();
    char[] word =
        new char[length != null ? length.length(place.known(), "") : 1 + (int) pick(text.max())];
    for (int i = 0; i < word.length; i++) {
      word[i] = text.letters().charAt((int) pick(text.letters().length()));
    }
    return new String(word);
  }
}
