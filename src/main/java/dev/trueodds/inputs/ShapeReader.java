package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the tree of a shape from words, which are text to be read or values already. */
final class ShapeReader implements Walk {
  private final Iterator<Tree.Leaf> words;
  private final boolean checks;

  /** Whether it holds each list to its conditions too. */
  boolean checksLists;

  /** Whether it was refused for want of a word. */
  boolean ranOut;

  /** Without {@code checks}, the words must be those of a legal input. */
  ShapeReader(Iterator<Tree.Leaf> words, boolean checks) {
    this.words = words;
    this.checks = checks;
    checksLists = checks;
  }

  Tree read(String name, Shape shape, Bindings known) {
    return visit(new Place(null, 0, name, shape, known));
  }

  @Override
  public Tree visit(Place place) {
    try {
      Tree value = Walk.super.visit(place);
      if (checksLists && place.shape() instanceof Shape.Repeat list) {
        for (Condition condition : list.conditions()) {
          Optional<String> fault = condition.fault(value.parts(), place.known());
          if (fault.isPresent()) {
            throw new RefusedException(
                "%s is not legal: %s; the rule is that %s"
                    .formatted(place.name(), fault.get(), condition.describe(place.name())));
          }
        }
      }
      return value;
    } catch (RefusedException e) {
      throw list(place) == null || place.shape() instanceof Shape.Scalar
          ? e
          : new RefusedException(
              "row " + (place.index() + 1) + " of " + place.name() + ": " + e.getMessage(), e);
    }
  }

  private static Shape.@Nullable Repeat list(Place item) {
    return item.outer() != null && item.outer().shape() instanceof Shape.Repeat list ? list : null;
  }

  private Tree.Leaf next(Place place) {
    if (words.hasNext()) {
      return words.next();
    }
    ranOut = true;
    Shape.Repeat list = place.shape() instanceof Shape.Scalar ? list(place) : null;
    throw new RefusedException(
        "too few numbers: %s%s (%s)"
            .formatted(
                place.name(),
                list == null
                    ? " is missing"
                    : " has "
                        + place.index()
                        + " of its "
                        + list.length().length(place.known(), place.name())
                        + " numbers",
                place.shape().describe()));
  }

  @Override
  public Rational number(Place place, Shape.Scalar scalar) {
    Tree.Leaf word = next(place);
    if (!checks) {
      return word.number();
    }
    String name = place.name();
    if (words instanceof Words text) {
      text.refuseThousands(name, scalar, word.toString());
    }
    Rational value =
        word instanceof Tree.Scalar
            ? scalar.checked(name, word.number(), word.number())
            : scalar.parse(name, word.toString());
    Rational least = scalar.least(place.known());
    Rational greatest = scalar.greatest(place.known());
    if (value.compareTo(least) < 0 || value.compareTo(greatest) > 0) {
      throw new RefusedException(
          "%s = %s is out of range: it must be %s, so here in %s..%s"
              .formatted(
                  name,
                  Decimals.natural(value),
                  scalar.describe(),
                  Decimals.natural(least),
                  Decimals.natural(greatest)));
    }
    return value;
  }

  @Override
  public String text(Place place, Shape.Text shape) {
    String name = place.name();
    Formula length = shape.length();
    int wanted = length == null ? -1 : length.length(place.known(), name);
    String word = wanted == 0 ? "" : next(place).toString();
    for (int i = 0; checks && i < word.length(); i++) {
      if (shape.letters().indexOf(word.charAt(i)) < 0) {
        throw shape.refusal(
            name, word, "has " + UserText.quote(word.substring(i, i + 1)) + " at place " + (i + 1));
      }
    }
    if (checks && (wanted < 0 ? word.length() > shape.max() : word.length() != wanted)) {
      throw shape.refusal(name, word, "has " + UserText.count(word.length(), "character"));
    }
    return word;
  }
}
