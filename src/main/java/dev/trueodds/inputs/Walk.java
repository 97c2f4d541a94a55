package dev.trueodds.inputs;

import dev.trueodds.number.Rational;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one walk over a shape. It follows the lengths, and asks for each word in order, to be read,
 * picked or drawn. To see or replace a whole part, override {@link #visit}.
 */
public interface Walk {
  /**
   * A part of an input.
   *
   * @param index its place within the outer part
   * @param name that of the innermost field
   * @param known the numbers that its lengths and limits may use
   */
  record Place(@Nullable Place outer, int index, String name, Shape shape, Bindings known) {
    public static Place of(Signature signature) {
      return new Place(null, 0, "", signature.shape(), Bindings.EMPTY);
    }

    public boolean isField() {
      return outer != null && outer.outer == null;
    }

    /** The index of the signature's field that it lies in. */
    public int field() {
      return outer == null || outer.outer == null ? index : outer.field();
    }

    /** The part of a tree at this place. A list repeats if it is too short; null if it is empty. */
    public @Nullable Tree in(@Nullable Tree whole) {
      if (outer == null) {
        return whole;
      }
      Tree around = outer.in(whole);
      return around == null || around.parts().isEmpty()
          ? null
          : around.part(index % around.parts().size());
    }
  }

  Rational number(Place place, Shape.Scalar scalar);

  String text(Place place, Shape.Text text);

  default Tree visit(Place place) {
    Shape shape = place.shape;
    if (shape instanceof Shape.Scalar scalar) {
      return new Tree.Scalar(number(place, scalar));
    }
    if (shape instanceof Shape.Text text) {
      return new Tree.Text(text(place, text));
    }
    List<Tree> parts = new ArrayList<>();
    Bindings known = place.known;
    if (shape instanceof Shape.Repeat repeat) {
      for (int i = 0, length = repeat.length().length(known, place.name); i < length; i++) {
        parts.add(visit(new Place(place, i, place.name, repeat.item(), known)));
      }
    } else {
      for (Field field : ((Shape.Row) shape).fields()) {
        Tree part = visit(new Place(place, parts.size(), field.name(), field.shape(), known));
        parts.add(part);
        known = known.with(field, part);
      }
    }
    return new Tree.Branch(parts);
  }
}
