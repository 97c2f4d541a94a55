package dev.trueodds.inputs.table;

import dev.trueodds.inputs.CellReader;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.FormulaGuard;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The names of a table's columns, and the way from a row's cells to its input. */
public final class Header {
  private static final List<String> FAILURES = List.of("output", "expected", "error");

  /** What follows the inputs in the tables that trueodds writes. An input may share a name. */
  private static final List<List<String>> OWN_ENDINGS =
      List.of(List.of("answer"), List.of("lower", "upper"), FAILURES);

  private final List<String> inputs;
  private final List<String> names;
  private final char delimiter;
  private final List<String> ownEnding;

  /** The column of each input, or -1. */
  private final List<Integer> columns;

  /** The column that holds the whole input instead, or -1. */
  private final int whole;

  /** A {@code #} before the first name is NumPy's, and no part of it. */
  Header(List<String> inputs, List<String> cells, char delimiter) {
    this.inputs = inputs;
    this.delimiter = delimiter;
    names = new ArrayList<>(cells);
    if (delimiter == ' ' && names.indexOf("#") == 0) {
      names.remove(0);
    } else if (!names.isEmpty() && names.get(0).startsWith("#")) {
      names.set(0, Cells.trimmed(names.get(0).substring(1)));
    }
    int first = Collections.indexOfSubList(names, inputs);
    List<String> rest = first < 0 ? List.of() : names.subList(first + inputs.size(), names.size());
    boolean own =
        OWN_ENDINGS.contains(rest)
            && (first == 0 || (first == 1 && names.get(0).equals("quantity")));
    ownEnding = own ? List.copyOf(rest) : List.of();
    columns =
        own
            ? IntStream.range(first, first + inputs.size()).boxed().toList()
            : inputs.stream().map(name -> named(name).findFirst().orElse(-1)).toList();
    whole = columns.contains(-1) ? named("input").findFirst().orElse(-1) : -1;
  }

  /** The columns of this name, in any case if none has it exactly. */
  private IntStream named(String name) {
    boolean exact = names.contains(name);
    return IntStream.range(0, names.size())
        .filter(
            i ->
                exact
                    ? names.get(i).equals(name)
                    : names.get(i).equalsIgnoreCase(name) && !inputs.contains(names.get(i)));
  }

  private static int only(String name, IntStream columns) {
    int[] found = columns.toArray();
    if (found.length > 1) {
      throw new RefusedException("two columns are named " + UserText.quote(name));
    }
    return found.length == 0 ? -1 : found[0];
  }

  void requireDistinctInputs() {
    if (!isOwn()) {
      (whole >= 0 ? List.of("input") : inputs).forEach(name -> only(name, named(name)));
    }
  }

  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** The column of this name that holds no input, or -1. */
  public int column(String name) {
    return only(name, named(name).filter(column -> !holdsInput(column)));
  }

  public boolean holdsInput(int column) {
    return column == whole || columns.contains(column);
  }

  /** Whether it is the header of {@code certify --failures}. */
  public boolean listsFailures() {
    return ownEnding.equals(FAILURES);
  }

  /** Whether it is one that trueodds writes. */
  public boolean isOwn() {
    return !ownEnding.isEmpty();
  }

  char delimiter() {
    return delimiter;
  }

  List<String> missing() {
    return inputs.stream().filter(name -> named(name).findAny().isEmpty()).toList();
  }

  boolean namesEveryInput() {
    return inputs.isEmpty() ? names.contains("answer") : whole >= 0 || !columns.contains(-1);
  }

  /** "Cost by p and tries" names the inputs between spaces, and "Input" may head a group. */
  boolean mayBeATitle() {
    return delimiter == ' ' || whole >= 0;
  }

  /**
   * A line's cells where spaces separate them. Only their count tells that none has moved, so a
   * cell may hold a space only if all the columns stand at least two apart, as ours do.
   */
  List<String> spaced(String line, Signature signature) {
    List<String> words = Cells.words(line, !signature.mayHold('"'));
    if (words.size() == names.size()) {
      return words;
    }
    List<String> aligned = List.of(Cells.trimmed(line).split(" {2,}", -1));
    return words.size() > names.size() && aligned.size() == names.size() ? aligned : words;
  }

  Input input(Signature signature, List<String> cells) {
    boolean fits = delimiter != ' ' || cells.size() == names.size();
    for (int i = names.size(); i < cells.size(); i++) {
      fits &= cells.get(i).isEmpty();
    }
    if (!fits || (cells.size() == 1 && whole < 0 && columns.size() > 1)) {
      throw new RefusedException(
          UserText.quote(String.join(String.valueOf(delimiter), cells))
              + " has "
              + UserText.count(cells.size(), "cell")
              + ", and the header has "
              + names.size()
              + (cells.size() > names.size() && delimiter == ','
                  ? "; write decimals with a point, and no thousands separators"
                  : "; give every column a cell, separated as in the header"));
    }
    if (whole >= 0) {
      return signature.parse(cell(cells, whole));
    }
    List<String> own = new ArrayList<>(columns.size());
    for (int column : columns) {
      own.add(cell(cells, column));
    }
    return CellReader.parse(signature, own, delimiter);
  }

  /** A row may stop short of empty cells at its end. */
  public String cell(List<String> cells, int column) {
    String cell = column < cells.size() ? cells.get(column) : "";
    return delimiter == ' ' ? cell : FormulaGuard.remove(cell);
  }
}
