package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Builds the tree of a shape from words, which are text to be read or values already. */
final class ShapeReader {
  private final Iterator<Object> words;
  private final boolean checks;

  /** Without {@code checks}, the words must be those of a legal input. */
  ShapeReader(Iterator<Object> words, boolean checks) {
    this.words = words;
    this.checks = checks;
  }

  List<Object> fields(List<Field> fields, Bindings outer) {
    List<Object> values = new ArrayList<>(fields.size());
    Bindings known = outer;
    for (Field field : fields) {
      Object value = read(field.name(), field.shape(), known);
      values.add(value);
      known = known.with(field, value);
    }
    return values;
  }

  Object read(String name, Shape shape, Bindings known) {
    if (shape instanceof Shape.Scalar scalar) {
      return number(name, scalar, known);
    }
    if (shape instanceof Shape.Text text) {
      return text(name, text, known);
    }
    return shape instanceof Shape.Repeat repeat
        ? items(name, repeat, known)
        : fields(((Shape.Row) shape).fields(), known);
  }

  private List<Object> items(String name, Shape.Repeat repeat, Bindings known) {
    int length = repeat.length().length(known, name);
    List<Object> items = new ArrayList<>();
    while (items.size() < length) {
      if (repeat.item() instanceof Shape.Scalar && !words.hasNext()) {
        throw new RefusedException(
            "too few numbers: "
                + name
                + " has "
                + items.size()
                + " of its "
                + length
                + " numbers ("
                + repeat.item().describe()
                + ")");
      }
      try {
        items.add(read(name, repeat.item(), known));
      } catch (RefusedException e) {
        throw repeat.item() instanceof Shape.Scalar
            ? e
            : new RefusedException(
                "row " + (items.size() + 1) + " of " + name + ": " + e.getMessage(), e);
      }
    }
    return items;
  }

  private Object next(String name, Shape shape) {
    if (!words.hasNext()) {
      throw new RefusedException(
          "too few numbers: " + name + " is missing (" + shape.describe() + ")");
    }
    return words.next();
  }

  private Object number(String name, Shape.Scalar scalar, Bindings known) {
    Object word = next(name, scalar);
    if (!checks) {
      return word;
    }
    if (words instanceof Words text) {
      text.refuseThousands(name, scalar, (String) word);
    }
    Rational value =
        word instanceof Rational given
            ? scalar.checked(name, given, given)
            : scalar.parse(name, (String) word);
    if (value.compareTo(scalar.least(known)) < 0 || value.compareTo(scalar.greatest(known)) > 0) {
      throw new RefusedException(
          name
              + " = "
              + Decimals.natural(value)
              + " is out of range: it must be "
              + scalar.describe()
              + ", so here in "
              + Decimals.natural(scalar.least(known))
              + ".."
              + Decimals.natural(scalar.greatest(known)));
    }
    return value;
  }

  private Object text(String name, Shape.Text shape, Bindings known) {
    Formula length = shape.length();
    int wanted = length == null ? -1 : length.length(known, name);
    String word = wanted == 0 ? "" : next(name, shape).toString();
    for (int i = 0; checks && i < word.length(); i++) {
      if (shape.letters().indexOf(word.charAt(i)) < 0) {
        throw new RefusedException(
            name
                + " = "
                + UserText.quote(word)
                + " has "
                + UserText.quote(word.substring(i, i + 1))
                + " at place "
                + (i + 1)
                + ": it must be "
                + shape.describe());
      }
    }
    if (checks && (wanted < 0 ? word.length() > shape.max() : word.length() != wanted)) {
      throw new RefusedException(
          name
              + " = "
              + UserText.quote(word)
              + " has "
              + UserText.count(word.length(), "character")
              + ": it must be "
              + shape.describe());
    }
    return word;
  }
}
