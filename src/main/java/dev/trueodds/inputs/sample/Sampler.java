package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Condition;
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
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the shapes of a domain: at random, or as near to an earlier tree as the lengths allow.
 */
final class Sampler implements Walk {
  /** Past so many words, an input is no use as a generated case. */
  private static final int MOST_WORDS = 2_000_000;

  private static final int ROW_ATTEMPTS = 20;

  /** In a falling input, the strings after a long one are at most so long. */
  private static final int SHORT_STRING = 10;

  private final Domain domain;
  private final Random random;
  private final InputSpace.Spread spread;
  private final Map<Integer, Rational> pinned;
  private final @Nullable Tree earlier;
  private final List<Rational> rationals = new ArrayList<>();
  private int words;
  private boolean whole;
  private final Set<String> loosened = new HashSet<>();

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
    Tree tree = visit(Place.of(domain.signature()));
    whole = true;
    return tree;
  }

  /** Whether it has made a whole input. */
  boolean isWhole() {
    return whole;
  }

  @Override
  public Tree visit(Place place) {
    if (++words > MOST_WORDS) {
      throw new RefusedException("the input is too long");
    }
    List<Input> given = earlier == null ? domain.listsAt(place) : List.of();
    if (!given.isEmpty()) {
      return Domain.given(
          domain.field(place.field()), given.get(random.nextInt(given.size())), place.known());
    }
    if (place.shape() instanceof Shape.Row row && place.outer() != null && earlier == null) {
      return row(place, row);
    }
    return place.shape() instanceof Shape.Repeat list ? list(place, list) : Walk.super.visit(place);
  }

  /**
   * A row whose first numbers leave the later ones no value is drawn again. From then on, the
   * numbers that its limits name are drawn uniformly.
   */
  private Tree row(Place place, Shape.Row row) {
    for (int attempt = 1; ; attempt++) {
      try {
        return Walk.super.visit(place);
      } catch (RefusedException e) {
        if (attempt == ROW_ATTEMPTS || words > MOST_WORDS) {
          throw e;
        }
        row.scalars()
            .flatMap(
                each ->
                    Stream.concat(
                        Stream.ofNullable(each.atLeast()), Stream.ofNullable(each.atMost())))
            .forEach(limit -> loosened.addAll(limit.names()));
      }
    }
  }

  /** How many it has made. */
  int words() {
    return words;
  }

  private Tree list(Place place, Shape.Repeat list) {
    List<Condition> conditions = list.conditions();
    Bindings known = place.known();
    int length = list.length().length(known, place.name());
    Condition.Graph graph = list.graph();
    if (graph != null) {
      GraphFit.requireRoom(graph, length, known);
    }
    if (!conditions.isEmpty() && list.item() instanceof Shape.Scalar scalar) {
      NumberFit.requireRoom(
          length,
          allowed(scalar, domain.values().get(place.field()).orAll(scalar), known).values,
          conditions,
          known);
    }
    Tree tree = Walk.super.visit(place);
    List<Tree> items = tree.parts();
    boolean fits =
        length == 0
            || conditions.isEmpty()
            || (earlier != null
                && conditions.stream().allMatch(each -> each.fault(items, known).isEmpty()));
    if (!fits && graph != null) {
      GraphFit edges = new GraphFit(graph, items, known, random);
      (earlier != null ? edges.keeping() : edges)
          .complete(form(), earlier == null && spread != InputSpace.Spread.GREATEST, list.item());
    } else if (!fits && list.item() instanceof Shape.Scalar scalar) {
      NumberFit.fit(
          items,
          allowed(scalar, domain.values().get(place.field()).orAll(scalar), known).values,
          conditions,
          known,
          random);
    } else if (!fits && conditions.contains(new Condition.Distinct())) {
      redrawRepeats(place, list, items);
    }
    if (conditions.contains(new Condition.Sorted()) || spread == InputSpace.Spread.RISING) {
      items.sort(Tree::compare);
    } else if (spread == InputSpace.Spread.FALLING) {
      items.sort((a, b) -> Tree.compare(b, a));
    }
    return tree;
  }

  private GraphFit.Form form() {
    return switch (spread) {
      case GREATEST, FALLING -> GraphFit.Form.PATH;
      case LEAST -> GraphFit.Form.STAR;
      case RISING -> GraphFit.Form.CATERPILLAR;
      case HIGH -> GraphFit.Form.RANDOM;
      default -> GraphFit.Form.ALL.get(random.nextInt(GraphFit.Form.ALL.size()));
    };
  }

  /** Drawing all of n items takes about n ln n draws, which is under 20 n. */
  private void redrawRepeats(Place place, Shape.Repeat list, List<Tree> items) {
    Set<Tree> seen = new HashSet<>();
    Sampler fresh = new Sampler(domain, random, InputSpace.Spread.UNIFORM, Map.of(), null);
    for (int i = 0, draws = 0; i < items.size(); i++) {
      while (!seen.add(items.get(i))) {
        if (++draws > 20 * items.size()) {
          throw new RefusedException("there are too few different items");
        }
        items.set(i, fresh.visit(new Place(place, i, place.name(), list.item(), place.known())));
      }
    }
  }

  @Override
  public Rational number(Place place, Shape.Scalar scalar) {
    Place list = place.outer() == null ? null : place.outer().outer();
    if (earlier == null
        && place.index() < 2
        && list != null
        && list.shape() instanceof Shape.Repeat rows
        && rows.graph() != null) {
      // The graph gives the ends later.
      return scalar.limits().low();
    }
    Tree like = place.in(earlier);
    Rational pin = pinned.get(place.field());
    if (pin == null) {
      return number(
          scalar,
          domain.values().get(place.field()).orAll(scalar),
          place,
          like == null ? null : like.number());
    }
    if (scalar.hasFurtherLimits()
        && (pin.compareTo(scalar.least(place.known())) < 0
            || pin.compareTo(scalar.greatest(place.known())) > 0)) {
      throw new RefusedException("the pinned number breaks its limits");
    }
    return pin;
  }

  private Allowed allowed(Shape.Scalar scalar, Values values, Bindings known) {
    List<Rational> limits =
        !scalar.hasFurtherLimits()
            ? List.of()
            : List.of(scalar.least(known), scalar.greatest(known));
    Allowed choice = lastAllowed.get(scalar);
    if (choice == null || !choice.limits.equals(limits) || !choice.declared.equals(values)) {
      choice = Allowed.of(values, limits);
      lastAllowed.put(scalar, choice);
    }
    return choice;
  }

  private Rational number(
      Shape.Scalar scalar, Values values, Place place, @Nullable Rational like) {
    Allowed choice = allowed(scalar, values, place.known());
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
    number =
        number != null
            ? number
            : draw(
                choice,
                !place.isField() && loosened.contains(place.name())
                    ? InputSpace.Spread.UNIFORM
                    : spread,
                place.isField());
    if (fraction && rationals.size() < 8) {
      rationals.add(number);
    }
    return number;
  }

  private Rational draw(Allowed allowed, InputSpace.Spread spread, boolean isField) {
    Values values = allowed.values;
    BigInteger count = allowed.count;
    if (spread == InputSpace.Spread.CORNER) {
      return values.get(random.nextBoolean() ? count.subtract(BigInteger.ONE) : BigInteger.ZERO);
    }
    if (spread == InputSpace.Spread.LEAST) {
      return values.get(BigInteger.ZERO);
    }
    if (spread == InputSpace.Spread.GREATEST || (spread == InputSpace.Spread.HIGH && isField)) {
      BigInteger range =
          spread == InputSpace.Spread.HIGH
              ? count.shiftRight(2).add(BigInteger.ONE)
              : BigInteger.ONE;
      return values.get(
          count
              .subtract(BigInteger.ONE)
              .subtract(new BigInteger(range.bitLength() + 16, random).mod(range)));
    }
    int bits =
        switch (spread) {
          case UNIFORM, HIGH, RISING, FALLING -> count.bitLength();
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
                : spread.isLarge()
                    ? (spread == InputSpace.Spread.FALLING && words > 4
                        ? Math.min(shape.max(), 1 + random.nextInt(SHORT_STRING))
                        : shape.max())
                    : draw(
                            Allowed.of(
                                Values.of(
                                    new Span(Rational.ONE, Rational.of(shape.max()), Rational.ONE)),
                                List.of()),
                            spread,
                            false)
                        .intValue();
    words += length / 8;
    int favourite = random.nextInt(shape.letters().length());
    int lean = random.nextInt(4);
    if (spread == InputSpace.Spread.GREATEST || spread == InputSpace.Spread.LEAST) {
      favourite = spread == InputSpace.Spread.LEAST ? 0 : shape.letters().length() - 1;
      lean = 4;
    }
    // Two letters make the repeats and matches that many would hardly ever give.
    int letters =
        spread == InputSpace.Spread.RISING || spread == InputSpace.Spread.FALLING
            ? Math.min(2, shape.letters().length())
            : shape.letters().length();
    favourite %= letters;
    char[] word = new char[length];
    for (int i = 0; i < length; i++) {
      word[i] =
          like != null && !like.isEmpty()
              ? like.charAt(i % like.length())
              : shape
                  .letters()
                  .charAt(random.nextInt(4) < lean ? favourite : random.nextInt(letters));
    }
    return new String(word);
  }
}
