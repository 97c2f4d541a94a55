package dev.trueodds.support;

import java.util.regex.Pattern;

/**
 * The apostrophe that keeps a spreadsheet from running a cell as a formula. A cell that looks
 * guarded already gets one more, so that {@code remove(add(cell))} is always the cell.
 */
public final class FormulaGuard {
  /** What a spreadsheet would run, unless it is only numbers. */
  private static final Pattern FORMULA =
      Pattern.compile("(?s)'*+(?!-Infinity$|-\\d[-\\d\\s./e]*$)[-=+@\t\r].*");

  private FormulaGuard() {}

  public static String add(String cell) {
    return FORMULA.matcher(cell).matches() ? "'" + cell : cell;
  }

  public static String remove(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
  }
}
