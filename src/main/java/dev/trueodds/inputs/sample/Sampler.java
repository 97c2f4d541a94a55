package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Span;
import dev.trueodds.inputs.Tree;
import dev.trueodds.inputs.Values;
import dev.trueodds.inputs.Walk;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the shapes of a domain: at random, or as near to an earlier tree as the lengths allow.
 */
final class Sampler implements Walk {
  /** Past so many words, an input is no use as a generated case. */
  private static final int MOST_WORDS = 2_000_000;

  private final Domain domain;
  private final Random random;
  private final InputSpace.Spread spread;
  private final Map<Integer, Rational> pinned;
  private final @Nullable Tree earlier;
  private final List<Rational> rationals = new ArrayList<>();
  private int words;

  /**
   * The last choice for each number of the declaration: the items of a list mostly have the same.
   */
  private final IdentityHashMap<Shape.Scalar, Allowed> lastAllowed = new IdentityHashMap<>();

  /**
   * Those of the declared values that lie within the further limits, and the index of the simplest.
   */
  private record Allowed(
      Values declared,
      List<Rational> limits,
      Values values,
      BigInteger count,
      BigInteger simplest) {
    static Allowed of(Values declared, List<Rational> limits) {
      Values values = limits.isEmpty() ? declared : declared.between(limits.get(0), limits.get(1));
      return new Allowed(declared, limits, values, values.count(), values.indexOf(Rational.ZERO));
    }
  }

  /** A pinned list has that number throughout. */
  Sampler(
      Domain domain,
      Random random,
      InputSpace.Spread spread,
      Map<Integer, Rational> pinned,
      @Nullable Tree earlier) {
    this.pinned = pinned;
    this.earlier = earlier;
    this.domain = domain;
    this.random = random;
    this.spread = spread;
  }

  /** Refuses if some length or limit leaves no value. */
  Tree sample() {
    return visit(Place.of(domain.signature()));
  }

  @Override
  public Tree visit(Place place) {
    if (++words > MOST_WORDS) {
      throw new RefusedException("the input is too long");
    }
    List<Input> given = earlier == null ? domain.listsAt(place) : List.of();
    return given.isEmpty()
        ? Walk.super.visit(place)
        : Domain.given(
            domain.field(place.field()), given.get(random.nextInt(given.size())), place.known());
  }

  @Override
  public Rational number(Place place, Shape.Scalar scalar) {
    Tree like = place.in(earlier);
    Rational pin = pinned.get(place.field());
    return pin != null
        ? pin
        : number(
            scalar,
            domain.values().get(place.field()).orAll(scalar),
            place.known(),
            like == null ? null : like.number());
  }

  private Rational number(
      Shape.Scalar scalar, Values values, Bindings known, @Nullable Rational like) {
    List<Rational> limits =
        scalar.furtherLimits().isEmpty()
            ? List.of()
            : List.of(scalar.least(known), scalar.greatest(known));
    Allowed choice = lastAllowed.get(scalar);
    if (choice == null || !choice.limits.equals(limits) || !choice.declared.equals(values)) {
      choice = Allowed.of(values, limits);
      lastAllowed.put(scalar, choice);
    }
    Values allowed = choice.values;
    if (allowed.spans().isEmpty()) {
      throw new RefusedException("no number keeps the limits");
    }
    if (like != null) {
      return allowed.contains(like)
          ? like
          : allowed.get(
              like.compareTo(allowed.get(BigInteger.ZERO)) < 0
                  ? BigInteger.ZERO
                  : allowed.count().subtract(BigInteger.ONE));
    }
    boolean fraction = scalar.type() == Field.Type.RATIONAL;
    Rational number =
        spread == InputSpace.Spread.NEAR && fraction && random.nextInt(4) > 0
            ? Anchors.near(allowed, rationals, random)
            : null;
    number = number != null ? number : draw(choice);
    if (fraction && rationals.size() < 8) {
      rationals.add(number);
    }
    return number;
  }

  private Rational draw(Allowed allowed) {
    Values values = allowed.values;
    BigInteger count = allowed.count;
    if (spread == InputSpace.Spread.CORNER) {
      return values.get(random.nextBoolean() ? count.subtract(BigInteger.ONE) : BigInteger.ZERO);
    }
    int bits =
        switch (spread) {
          case UNIFORM -> count.bitLength();
          case SMALL -> 3;
          default -> 1 + random.nextInt(count.bitLength());
        };
    while (true) {
      BigInteger offset = new BigInteger(bits + 1, random).subtract(BigInteger.ONE.shiftLeft(bits));
      BigInteger index = allowed.simplest.add(offset);
      if (index.signum() >= 0 && index.compareTo(count) < 0) {
        return values.get(index);
      }
    }
  }

  /** Some strings use the letters evenly, and some lean on one. */
  @Override
  public String text(Place place, Shape.Text shape) {
    String like = Objects.toString(place.in(earlier), null);
    Formula declared = shape.length();
    int length =
        declared != null
            ? declared.length(place.known(), "")
            : like != null
                ? Math.max(1, like.length())
                : draw(Allowed.of(
                        Values.of(new Span(Rational.ONE, Rational.of(shape.max()), Rational.ONE)),
                        List.of()))
                    .intValue();
    words += length / 8;
    int favourite = random.nextInt(shape.letters().length());
    int lean = random.nextInt(4);
    char[] word = new char[length];
    for (int i = 0; i < length; i++) {
      word[i] =
          like != null && !like.isEmpty()
              ? like.charAt(i % like.length())
              : shape
                  .letters()
                  .charAt(
                      random.nextInt(4) < lean
                          ? favourite
                          : random.nextInt(shape.letters().length()));
    }
    return new String(word);
  }
}
