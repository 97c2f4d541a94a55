package dev.trueodds.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Other people's text, made safe and short enough to show. */
public final class UserText {
  private static final int QUOTED_LENGTH = 40;

  private static final Pattern DIGITS = Pattern.compile("\\d{1,19}");

  /** Alphabetical, but with 9 before 10. */
  public static final Comparator<String> NATURAL_ORDER =
      Comparator.<String, String>comparing(
              text ->
                  DIGITS
                      .matcher(text)
                      .replaceAll(run -> "0".repeat(19 - run.group().length()) + run.group()))
          .thenComparing(Comparator.naturalOrder());

  private UserText() {}

  /** The text in quotes, escaped and cut. */
  public static String quote(String text) {
    return "'" + escape(text, QUOTED_LENGTH) + "'";
  }

  /** Cuts the text, and escapes whatever a terminal or an XML parser would not take as a letter. */
  public static String escape(String text, int maxLength) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      if (shown.length() >= maxLength) {
        return shown + "...";
      }
      int c = text.codePointAt(i);
      shown.append(isHidden(c) ? escaped(c) : Character.toString(c));
    }
    return shown.toString();
  }

  /**
   * Escapes the same, but keeps line breaks and tabs, and cuts nothing. JSON reads it unchanged.
   */
  public static String printable(String text) {
    int plain = 0;
    while (plain < text.length()
        && ((text.charAt(plain) >= ' ' && text.charAt(plain) <= '~')
            || text.charAt(plain) == '\n')) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            c ->
                shown.append(
                    c == '\n' || c == '\t' || !isHidden(c) ? Character.toString(c) : escaped(c)));
    return shown.toString();
  }

  private static boolean isHidden(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }

  private static String escaped(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          Character.toString(c)
              .chars()
              .mapToObj(unit -> String.format(Locale.ROOT, "\\u%04x", unit))
              .collect(Collectors.joining());
    };
  }

  /** A hint that names the nearest known word, or lists them all if none is near. */
  public static String suggest(String word, Collection<String> known) {
    String nearest = null;
    int least = Math.max(2, word.length() / 2) + 1;
    for (String candidate : known) {
      int distance =
          candidate.startsWith(word) && !word.isEmpty()
              ? 1
              : distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      if (distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    if (nearest != null) {
      return "did you mean " + nearest + "?";
    }
    return known.isEmpty()
        ? "there are none"
        : "choose from " + escape(String.join(", ", known), 200);
  }

  /** Levenshtein distance. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }

  /** "1 case", "2 cases", "1,000 cases". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
