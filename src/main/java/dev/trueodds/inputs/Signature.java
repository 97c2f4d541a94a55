package dev.trueodds.inputs;

import dev.trueodds.model.Cases;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A problem's inputs in order: the one declaration behind parsing, help and the domain.
 *
 * @param cases how a file holds several inputs; null if it holds one
 */
public record Signature(List<Field> fields, @Nullable CaseList cases) {
  /** The most items in one list. */
  public static final int MAX_LIST = 1_000_000;

  /**
   * A file of several inputs.
   *
   * @param until the line after the last input, or {@link Cases#EOF}; empty if a count comes first
   */
  public record CaseList(int max, String until, @Nullable Total total) {
    /** A limit on the sum of an expression over the cases of a file. */
    public record Total(Formula of, long atMost) {
      public String describe() {
        return "the sum of " + of + " over the cases is at most " + atMost;
      }
    }

    public boolean isCounted() {
      return until.isEmpty();
    }

    public boolean runsToTheEnd() {
      return until.equals(Cases.EOF);
    }

    public String describe() {
      return isCounted()
          ? "the number of cases, from 1 to " + max + ", and then each case"
          : "1 to "
              + max
              + " cases, "
              + (runsToTheEnd() ? "up to the end of the file" : "and then the line " + until);
    }
  }

  public Signature {
    fields = List.copyOf(fields);
  }

  public Signature(List<Field> fields) {
    this(fields, null);
  }

  /** The same inputs, limited only by their types. */
  public Signature unlimited() {
    return new Signature(
        fields.stream().map(Field::unlimited).toList(),
        cases == null ? null : new CaseList(MAX_LIST, cases.until, null));
  }

  public Shape shape() {
    return new Shape.Row(fields);
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** Whether every field is one number. */
  public boolean isFlat() {
    for (Field field : fields) {
      if (!field.isScalar()) {
        return false;
      }
    }
    return true;
  }

  /** Whether a list or the cases of a file have a condition to meet together. */
  boolean hasConditions() {
    return total().isPresent()
        || shape()
            .parts()
            .anyMatch(part -> part instanceof Shape.Repeat list && !list.conditions().isEmpty());
  }

  public Optional<CaseList.Total> total() {
    return Optional.ofNullable(cases).map(CaseList::total);
  }

  /** The share of a file's {@link #total} that an input takes up; 0 if there is none. */
  public Rational share(Input input) {
    return total()
        .map(total -> total.of.value(bindings(input)).divide(Rational.of(total.atMost)))
        .orElse(Rational.ZERO);
  }

  /** Whether the inputs keep the {@link #total} as one file. */
  public boolean fitTogether(List<Input> inputs) {
    return inputs.stream()
            .map(this::share)
            .reduce(Rational.ZERO, Rational::add)
            .compareTo(Rational.ONE)
        <= 0;
  }

  void requireTotal(List<Input> inputs) {
    CaseList.Total total = total().orElse(null);
    if (total != null && !fitTogether(inputs)) {
      Rational sum =
          inputs.stream()
              .map(input -> total.of.value(bindings(input)))
              .reduce(Rational.ZERO, Rational::add);
      throw new RefusedException(
          "%s adds to %s; the rule is that %s"
              .formatted(total.of, Decimals.natural(sum), total.describe()));
    }
  }

  /** Whether some string of the input may have this character. */
  public boolean mayHold(char c) {
    return !isFlat() && mayHold(shape(), c);
  }

  static boolean mayHold(Shape shape, int c) {
    return shape
        .parts()
        .anyMatch(part -> part instanceof Shape.Text word && word.letters().indexOf(c) >= 0);
  }

  /** A comma and a semicolon separate words, unless a string may hold them. */
  private Words words(String text) {
    if (mayHold(',') || mayHold(';')) {
      return new Words(text, "", ' ');
    }
    InputText.refuseEmptyCell(text);
    return new Words(text, ",;", text.contains(";") ? ';' : text.contains("\t") ? '\t' : ' ');
  }

  /** Reads one input in the contest format, with no count; line breaks count as spaces. */
  public Input parse(String text) {
    Words words = words(text);
    ShapeReader reader = new ShapeReader(words, true);
    try {
      Input input = read(reader);
      requireEnd(
          words,
          fields.isEmpty()
              ? "this problem takes no input"
              : "it comes after the last input, " + fields.get(fields.size() - 1).name());
      requireTotal(List.of(input));
      return input;
    } catch (RefusedException e) {
      throw placed(words.place(), reader, e, text);
    }
  }

  private Input read(ShapeReader reader) {
    return Input.of(reader.visit(Walk.Place.of(this)).words());
  }

  static void requireEnd(Words words, String reason) {
    if (words.hasNext()) {
      throw new RefusedException(
          "too many numbers: " + UserText.quote(words.next().toString()) + " is extra; " + reason);
    }
  }

  private RefusedException placed(
      String where, ShapeReader reader, RefusedException refusal, String text) {
    String layout = reader.ranOut ? "; the input is: " + String.join(" ", names()) : "";
    return InputText.withCommaHint(
        new RefusedException(where + refusal.getMessage() + layout, refusal), text, "numbers");
  }

  /** Reads a whole file in the contest format. */
  public List<Input> parseFile(String text) {
    if (cases == null) {
      return List.of(parse(text));
    }
    Words words = words(text);
    ShapeReader reader = new ShapeReader(words, true);
    List<Input> inputs = new ArrayList<>();
    String where = "";
    try {
      Shape counts =
          new Shape.Scalar(
              Field.Type.INT, new Span(Rational.ONE, Rational.of(cases.max), Rational.ONE), true);
      int count =
          cases.isCounted()
              ? reader.read("the number of cases", counts, Bindings.EMPTY).number().intValue()
              : -1;
      List<String> lastLine = InputText.words(cases.until);
      while (cases.isCounted()
          ? inputs.size() < count
          : cases.runsToTheEnd() ? words.hasNext() : !words.skipLine(lastLine)) {
        where = "case " + (inputs.size() + 1) + ": ";
        if (inputs.size() == cases.max || (!words.hasNext() && !fields.isEmpty())) {
          throw new RefusedException(
              (words.hasNext() ? "one case too many" : "the file ends here")
                  + "; it must hold "
                  + cases.describe());
        }
        inputs.add(read(reader));
      }
      where = "";
      requireEnd(words, "it comes after the last case");
    } catch (RefusedException e) {
      throw placed(where + words.place(), reader, e, text);
    }
    if (inputs.isEmpty()) {
      throw new RefusedException("the file has no case; it must hold " + cases.describe());
    }
    requireTotal(inputs);
    return inputs;
  }

  /** The value of each field, as a tree that may be changed. */
  public Tree tree(Input input) {
    return new ShapeReader(input.words().iterator(), false).visit(Walk.Place.of(this));
  }

  /** Refuses an input that does not fit the shapes and all their limits. */
  public void check(Input input) {
    Iterator<Tree.Leaf> words = input.words().iterator();
    new ShapeReader(words, true).visit(Walk.Place.of(this));
    if (words.hasNext()) {
      throw new RefusedException("its lists are longer than their lengths say");
    }
    requireTotal(List.of(input));
  }

  /** The numbers that are fields themselves. */
  public Bindings bindings(Input input) {
    Bindings known = Bindings.EMPTY;
    Iterator<Tree> values = tree(input).parts().iterator();
    for (Field field : fields) {
      known = known.with(field, values.next());
    }
    return known;
  }

  /** Whether a field begins a line of the contest format, other than the first. */
  public boolean breaksBefore(int index) {
    return index > 0
        && (fields.get(index).newLine()
            || !fields.get(index).isScalar()
            || !fields.get(index - 1).isScalar());
  }

  /** One input in the contest format, without the last line break. */
  public String text(Input input) {
    return append(new StringBuilder(), input).toString();
  }

  private StringBuilder append(StringBuilder text, Input input) {
    if (isFlat()) {
      for (int i = 0; i < input.size(); i++) {
        Shape.Scalar scalar = (Shape.Scalar) fields.get(i).shape();
        text.append(i == 0 ? "" : fields.get(i).newLine() ? "\n" : " ");
        if (scalar.type() == Field.Type.INT) {
          text.append(input.get(i).intValue());
        } else {
          text.append(scalar.text(input.get(i)));
        }
      }
      return text;
    }
    List<Tree> values = tree(input).parts();
    boolean begun = false;
    for (int i = 0; i < fields.size(); i++) {
      Shape shape = fields.get(i).shape();
      boolean rows =
          shape instanceof Shape.Repeat repeat && !(repeat.item() instanceof Shape.Scalar);
      for (Tree line : rows ? values.get(i).parts() : List.of(values.get(i))) {
        text.append(!begun ? "" : rows || breaksBefore(i) ? "\n" : " ")
            .append(write(rows ? ((Shape.Repeat) shape).item() : shape, line, false));
        begun = true;
      }
    }
    return text;
  }

  /** A whole file, with its last line break. */
  public String fileText(List<Input> inputs) {
    StringBuilder text =
        new StringBuilder(cases != null && cases.isCounted() ? inputs.size() + "\n" : "");
    for (Input input : inputs) {
      append(text, input).append('\n');
    }
    return cases == null || cases.isCounted() || cases.runsToTheEnd()
        ? text.toString()
        : text + cases.until + "\n";
  }

  /** The input as settings, cut if it is long: {@code a=1 d=50}. */
  public String named(Input input) {
    List<String> values = settingValues(input);
    return fields.isEmpty()
        ? "(no input)"
        : UserText.escape(
            IntStream.range(0, values.size())
                .mapToObj(i -> fields.get(i).name() + "=" + values.get(i))
                .collect(Collectors.joining(" ")),
            200);
  }

  /** Each field's value as a setting would give it: {@code 4}, or {@code [1,3,2]}. */
  public List<String> settingValues(Input input) {
    List<String> texts = new ArrayList<>();
    for (Tree value : tree(input).parts()) {
      texts.add(write(fields.get(texts.size()).shape(), value, true));
    }
    return texts;
  }

  static String write(Shape shape, Tree value, boolean bracketed) {
    if (value instanceof Tree.Leaf) {
      return shape instanceof Shape.Scalar scalar ? scalar.text(value.number()) : value.toString();
    }
    List<Tree> parts = value.parts();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      Field field = shape instanceof Shape.Row row ? row.fields().get(i) : null;
      String part =
          write(
              field != null ? field.shape() : ((Shape.Repeat) shape).item(),
              parts.get(i),
              bracketed);
      String gap = bracketed ? "," : field != null && field.newLine() ? "\n" : " ";
      text.append(text.isEmpty() || part.isEmpty() ? "" : gap).append(part);
    }
    return bracketed ? "[" + text + "]" : text.toString();
  }
}
