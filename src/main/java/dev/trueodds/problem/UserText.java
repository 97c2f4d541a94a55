package dev.trueodds.problem;

import dev.trueodds.graph.Components;
import java.util.Collection;
import java.util.Locale;

/** Other people's text, made safe and short enough to show. */
public final class UserText {
  private static final int QUOTED_LENGTH = 40;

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
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.SURROGATE,
            Character.UNASSIGNED,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            shown.append(
                c == '\n'
                    ? "\\n"
                    : c == '\r'
                        ? "\\r"
                        : c == '\t' ? "\\t" : String.format(Locale.ROOT, "\\u%04x", c));
        default -> shown.appendCodePoint(c);
      }
    }
    return shown.toString();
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
    int[] row = Components.upTo(b.length() + 1);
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
