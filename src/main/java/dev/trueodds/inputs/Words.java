package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;

/** The words of a text, one at a time, with the line that each is on. */
final class Words implements Iterator<Tree.Leaf> {
  private static final Pattern THOUSANDS = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}\\.\\d{3}");

  private final String text;
  private final String separators;
  private final char delimiter;
  private int at;
  private int last;

  /**
   * @param separators those besides white space
   * @param delimiter that of the table which the text is from, or seems to be
   */
  Words(String text, String separators, char delimiter) {
    this.text = text;
    this.separators = separators;
    this.delimiter = delimiter;
  }

  /**
   * Where spreadsheets separate cells by semicolons, they separate thousands by points. Tabs are
   * used everywhere, so there it takes a whole number that is legal in both readings.
   */
  void refuseThousands(String name, Shape.Scalar scalar, String word) {
    if ((delimiter != ';' && delimiter != '\t') || !THOUSANDS.matcher(word).matches()) {
      return;
    }
    String grouped = word.replace(".", "");
    boolean whole = scalar.type() != Field.Type.RATIONAL;
    boolean legal = scalar.limits().contains(NumberText.parse(grouped));
    if (delimiter == ';' ? whole || (legal && scalar.declared()) : whole && legal) {
      throw new RefusedException(
          "%s = %s may be %s or %s; write it without a thousands separator, and not with three decimals"
              .formatted(
                  name, UserText.quote(word), Decimals.natural(NumberText.parse(word)), grouped));
    }
  }

  private boolean separates(char c) {
    return InputText.isSpace(c) || separators.indexOf(c) >= 0;
  }

  @Override
  public boolean hasNext() {
    while (at < text.length() && separates(text.charAt(at))) {
      at++;
    }
    return at < text.length();
  }

  @Override
  public Tree.Leaf next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    last = at;
    while (at < text.length() && !separates(text.charAt(at))) {
      at++;
    }
    return new Tree.Text(text.substring(last, at));
  }

  /** Passes over these words if they come next and end their line. */
  boolean skipLine(List<String> expected) {
    int before = at;
    boolean same = true;
    for (int i = 0; i < expected.size() && same; i++) {
      same = hasNext() && next().toString().equals(expected.get(i));
    }
    int end = at;
    same = same && (!hasNext() || text.lastIndexOf('\n', at) >= end);
    at = same ? at : before;
    return same;
  }

  /** As in "line 3: ", for the last word; nothing if the text is one line. */
  String place() {
    return text.strip().indexOf('\n') < 0
        ? ""
        : "line " + (1 + text.chars().limit(last).filter(c -> c == '\n').count()) + ": ";
  }
}
