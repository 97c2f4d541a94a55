package dev.trueodds.judge;

import dev.trueodds.ask.Distribution;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Scientific;
import dev.trueodds.support.FormulaGuard;
import dev.trueodds.support.InputLines;
import dev.trueodds.support.Progress;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts the outcomes in a file of samples, one on each line. Its memory does not grow with the
 * lines.
 */
final class SampleLines {
  private static final int REMEMBERED = 100_000;
  private static final int FEWEST_DIGITS = 6;
  private static final int IMPOSSIBLE = -1;
  private static final int SKIPPED = -2;
  private static final Pattern HEADER =
      Pattern.compile("(?i)(outcome|result|value|sample|total|answer)s?");

  private final Distribution distribution;
  private final String quantity;
  private final Progress progress;
  private final NavigableMap<Rational, Integer> numbers = new TreeMap<>();
  private final Map<String, Integer> names = new HashMap<>();

  /** Names without their spaces; null where two have the same. */
  private final Map<String, @Nullable Integer> compactNames = new HashMap<>();

  /** For each listed outcome, and then for all that lie beyond them. */
  final long[] counts;

  long samples;
  SampleFit.@Nullable Impossible impossible;

  SampleLines(Distribution distribution, String quantity, Progress progress) {
    this.distribution = distribution;
    this.quantity = quantity;
    this.progress = progress;
    List<Distribution.Outcome> outcomes = distribution.outcomes();
    counts = new long[outcomes.size() + 1];
    for (int i = 0; i < outcomes.size(); i++) {
      String name = outcomes.get(i).name();
      if (name == null) {
        numbers.put(outcomes.get(i).value(), i);
      } else {
        names.put(name, i);
        compactNames.put(compact(name), compactNames.containsKey(compact(name)) ? null : i);
      }
    }
  }

  private static String compact(String name) {
    return name.replaceAll("(?U)\\s*([,\\[\\](){}=])\\s*", "$1").strip();
  }

  /** Stops at an outcome that is impossible. */
  void read(InputLines lines) throws IOException {
    Map<String, Integer> known = new HashMap<>();
    for (String line = lines.peek(0);
        line != null && impossible == null;
        lines.skip(1), line = lines.peek(0)) {
      Integer place = known.get(line);
      if (place == null) {
        place = place(line, lines.number());
        if (place >= 0 && known.size() < REMEMBERED && line.length() < 200) {
          known.put(line, place);
        }
      }
      if (place == IMPOSSIBLE) {
        impossible = new SampleFit.Impossible(line.strip(), lines.number());
      }
      if (place >= 0) {
        counts[place]++;
      }
      if (place != SKIPPED && ++samples % 65536 == 0) {
        progress.advance("reading samples", samples, -1);
      }
    }
  }

  private int place(String line, long number) {
    // As a spreadsheet saves one column: perhaps in quotes, and with empty cells after it.
    String text = line.replaceAll("(?U)^[\\s\\uFEFF]+|[\\s,;\\x1A]+$", "");
    text =
        text.matches("\".*\"") ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
    Integer named =
        names.getOrDefault(
            line, names.getOrDefault(text, compactNames.get(compact(FormulaGuard.remove(text)))));
    if (named != null) {
      return named;
    }
    if (text.isBlank() || text.startsWith("#")) {
      return SKIPPED;
    }
    Rational value = distribution.isNamed() ? null : number(text.strip());
    if (value != null) {
      return place(value, text.strip(), number);
    }
    if (samples == 0
        && (distribution.isNamed()
            ? HEADER.matcher(text).matches() || text.equals(quantity)
            : text.matches("\\p{L}.*") && !text.matches("(?i)nan|inf(inity)?|null|none"))) {
      progress.note("line " + number + ", " + UserText.quote(text) + ", is taken for a header");
      return SKIPPED;
    }
    if (distribution.isNamed() || text.matches("(?i)[-+]?(nan|inf(inity)?)")) {
      return distribution.isNamed() && distribution.beyond().isPresent()
          ? counts.length - 1
          : IMPOSSIBLE;
    }
    throw new RefusedException(
        "line "
            + number
            + " of the samples, "
            + UserText.quote(text)
            + ", is not one number"
            + (text.contains(",")
                ? "; write one outcome on each line, with a decimal point and no comma"
                : ""));
  }

  private static @Nullable Rational number(String text) {
    try {
      return text.equalsIgnoreCase("true")
          ? Rational.ONE
          : text.equalsIgnoreCase("false") ? Rational.ZERO : NumberText.parse(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /**
   * A decimal of enough digits stands for an outcome that rounds to it, and any stands for the
   * double that it is read as.
   */
  private int place(Rational value, String text, long number) {
    Integer exact = numbers.get(value);
    if (exact != null) {
      return exact;
    }
    BigDecimal printed = Scientific.parse(text).flatMap(Scientific::modest).orElse(null);
    Rational slack = value.abs().multiply(Rational.dyadic(BigInteger.ONE, -52));
    if (printed != null
        && printed.scale() > 0
        && Math.max(printed.precision(), printed.scale()) >= FEWEST_DIGITS) {
      slack = slack.max(Rational.from(printed.ulp()).divide(Rational.of(2)));
    }
    Collection<Integer> near =
        value.isInteger() && !text.contains(".")
            ? List.of()
            : numbers.subMap(value.subtract(slack), true, value.add(slack), true).values();
    if (near.size() > 1) {
      throw new RefusedException(
          "line "
              + number
              + " of the samples, "
              + UserText.quote(text)
              + ", could be any of "
              + near.size()
              + " outcomes; print more digits");
    }
    boolean beyond =
        distribution.beyond().isPresent()
            && (distribution.basis() != Distribution.Basis.EXACT
                || numbers.isEmpty()
                || value.compareTo(numbers.lastKey()) > 0);
    return !near.isEmpty() ? near.iterator().next() : beyond ? counts.length - 1 : IMPOSSIBLE;
  }
}
