package dev.trueodds.mark;

import dev.trueodds.problem.OutputFormat;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The words of an output, with a place for each number. It does not depend on what the answers are:
 * an infinite one has a place like any other.
 *
 * @param lengths how many numbers each case has
 * @param firstCase the number that the first case has in a prefix
 */
public record Layout(OutputFormat format, List<Integer> lengths, int firstCase) {
  /** Marks the place of a number in the words. */
  private static final String PLACE = "\0";

  /**
   * What stands in one place.
   *
   * @param answer which of the cases it belongs to, from 0
   * @param index which of that case's numbers it is, from 0
   * @param token which word of the output holds it, from 1
   */
  public record Place(int answer, int index, int token, String found) {}

  /** The places of an output, as far as its words were right; and then what was wrong, if any. */
  public record Reading(List<Place> places, String mismatch) {
    public boolean isWhole() {
      return mismatch.isEmpty();
    }
  }

  /** Holds the words around the numbers to the format, as text in any case. */
  public Reading read(String output) {
    List<Place> places = new ArrayList<>();
    Iterator<String> found = format.words(output).iterator();
    int token = 0;
    for (int answer = 0; answer < lengths.size(); answer++) {
      String line =
          format.line(firstCase + answer, Collections.nCopies(lengths.get(answer), PLACE));
      int index = 0;
      for (String wanted : format.words(line).toList()) {
        token++;
        if (!found.hasNext()) {
          return new Reading(places, where(answer, token) + "the output ends too soon");
        }
        String word = found.next();
        List<String> pieces = split(wanted, word);
        if (pieces == null) {
          return new Reading(
              places,
              where(answer, token)
                  + "expected "
                  + UserText.quote(wanted.replace(PLACE, "NUMBER"))
                  + ", found "
                  + UserText.quote(word));
        }
        for (String piece : pieces) {
          places.add(new Place(answer, index++, token, piece));
        }
      }
    }
    return new Reading(
        places,
        found.hasNext()
            ? "token " + (token + 1) + ", " + UserText.quote(found.next()) + ", is extra"
            : "");
  }

  /** What stands in the places of a word; null if the rest of it differs. */
  private @Nullable List<String> split(String wanted, String found) {
    if (wanted.equals(PLACE)) {
      return List.of(found);
    }
    if (!wanted.contains(PLACE)) {
      return wanted.equalsIgnoreCase(found) ? List.of() : null;
    }
    // The spelling is tried first, as it may hold the separator.
    String place = "(" + Pattern.quote(format.infinity()) + "|.+?)";
    String[] texts = wanted.split(PLACE, -1);
    StringBuilder pattern = new StringBuilder(Pattern.quote(texts[0]));
    String suffix = format.hasAttachedSuffix() ? format.suffix() : "";
    for (int i = 1; i < texts.length; i++) {
      pattern
          .append(place)
          .append("(?:" + Pattern.quote(suffix) + "|(?<=" + Pattern.quote(format.infinity()) + "))")
          .append(Pattern.quote(texts[i].substring(suffix.length())));
    }
    Matcher parts = Pattern.compile(pattern.toString(), Pattern.CASE_INSENSITIVE).matcher(found);
    return parts.matches()
        ? IntStream.rangeClosed(1, parts.groupCount()).mapToObj(parts::group).toList()
        : null;
  }

  /** As in "case 2, token 5: "; nothing for an output of one word. */
  String where(int answer, int token) {
    return lengths.equals(List.of(1)) && format.prefix().isEmpty() && format.suffix().isEmpty()
        ? ""
        : (lengths.size() > 1 ? "case " + (firstCase + answer) + ", " : "")
            + "token "
            + token
            + ": ";
  }
}
