package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads each field from a cell of its own, so that no word can pass to the next field. */
public final class CellReader {
  private CellReader() {}

  public static Input parse(Signature signature, List<String> cells, char delimiter) {
    List<Tree> values = new ArrayList<>(cells.size());
    Bindings known = Bindings.EMPTY;
    for (Field field : signature.fields()) {
      Tree value = parseCell(field, cells.get(values.size()), delimiter, known);
      values.add(value);
      known = known.with(field, value);
    }
    Input input = Input.of(new Tree.Branch(values).words());
    signature.requireTotal(List.of(input));
    return input;
  }

  private static Tree parseCell(Field field, String cell, char delimiter, Bindings known) {
    String name = field.name();
    Shape shape = field.shape();
    Formula length = field.length();
    if (cell.isEmpty() && (length == null || length.length(known, name) > 0)) {
      throw new RefusedException("the cell of " + name + " is empty");
    }
    if (field.isScalar() && InputText.words(cell).size() > 1) {
      throw notOneNumber(name, cell);
    }
    boolean list = shape instanceof Shape.Repeat || shape instanceof Shape.Row;
    String inner =
        list && cell.startsWith("[") && cell.endsWith("]")
            ? cell.substring(1, cell.length() - 1)
            : cell;
    String marks = "";
    for (char mark : (list ? "[](),;'" : "").toCharArray()) {
      marks += Signature.mayHold(shape, mark) ? "" : mark;
    }
    Words words = new Words(inner, marks, delimiter);
    Tree value = new ShapeReader(words, true).read(name, shape, known);
    Signature.requireEnd(words, "it comes after the end of " + name + " in its cell");
    if (marks.startsWith("[]") && inner.contains("[")) {
      String written = Signature.write(shape, value, true);
      if (!outline(cell, marks).equals(outline(written, marks))) {
        throw new RefusedException(
            name + " = " + UserText.quote(cell) + " is not grouped as " + UserText.quote(written));
      }
    }
    return value;
  }

  /** A list's brackets, with a dot for each word. */
  private static String outline(String list, String marks) {
    return list.replaceAll("[^\\s" + Pattern.quote(marks) + "]+", ".").replaceAll("[^.\\[\\]]", "");
  }

  public static RefusedException notOneNumber(String name, String cell) {
    return new RefusedException(
        name
            + " = "
            + UserText.quote(cell)
            + " is not one number; write decimals with a point, and no thousands separators");
  }
}
