package dev.trueodds.report.html;

import dev.trueodds.mark.ErrorMap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Approximate numbers and cells of an {@link ErrorMap}, as short text. */
public final class Figures {
  private Figures() {}

  static String where(ErrorMap.Axis axis, int cell) {
    return axis.name() + " " + values(axis, cell);
  }

  public static String values(ErrorMap.Axis axis, int cell) {
    String first = number(axis.first(cell));
    String last = number(axis.last(cell));
    return first.equals(last) ? first : first + ".." + last;
  }

  static String number(double value) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(10))
        .stripTrailingZeros()
        .toPlainString();
  }

  /** An approximate error, to three digits. */
  public static String error(double error) {
    return error == 0
        ? "0"
        : String.format(Locale.ROOT, "%.2e", error).replaceFirst("e\\+?(-?)0?", "e$1");
  }
}
