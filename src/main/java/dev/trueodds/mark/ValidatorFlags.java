package dev.trueodds.mark;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Limit;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The flags of the ICPC package format's default output validator. */
public final class ValidatorFlags {
  private static final Map<String, ErrorMeasure> MEASURES =
      Map.of(
          "float_tolerance",
          ErrorMeasure.EITHER,
          "float_absolute_tolerance",
          ErrorMeasure.ABSOLUTE,
          "float_relative_tolerance",
          ErrorMeasure.RELATIVE);

  private ValidatorFlags() {}

  public static Checker read(List<String> flags) {
    List<Limit> limits = new ArrayList<>();
    for (Iterator<String> words = flags.iterator(); words.hasNext(); ) {
      String flag = words.next();
      ErrorMeasure measure = MEASURES.get(flag);
      if (measure != null) {
        if (limits.stream().anyMatch(earlier -> overlap(earlier.measure(), measure))) {
          throw new RefusedException(
              flag + " repeats, or conflicts with, an earlier tolerance flag");
        }
        limits.add(new Limit(size(flag, words.hasNext() ? words.next() : ""), measure));
      } else if (!flag.equals("case_sensitive") && !flag.equals("space_change_sensitive")) {
        throw new RefusedException("unknown validator flag " + UserText.quote(flag));
      }
    }
    return new Checker(
        limits, flags.contains("case_sensitive"), flags.contains("space_change_sensitive"));
  }

  private static boolean overlap(ErrorMeasure a, ErrorMeasure b) {
    return a == b || a == ErrorMeasure.EITHER || b == ErrorMeasure.EITHER;
  }

  private static Rational size(String flag, String text) {
    try {
      Rational size = NumberText.parse(text);
      if (size.signum() < 0) {
        throw new NumberFormatException("is negative");
      }
      return size;
    } catch (NumberFormatException e) {
      throw new RefusedException(flag + " " + UserText.quote(text) + " " + e.getMessage(), e);
    }
  }
}
