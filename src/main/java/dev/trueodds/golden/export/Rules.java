package dev.trueodds.golden.export;

import dev.trueodds.ask.Question;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import java.util.regex.Matcher;

/**
 * A model's rules as a statement gives them. They were written to ask for the mean of the first
 * quantity, so a package that asks something else rewords the usual forms of that request.
 */
record Rules(String text, Fit fit) {
  private static final String REQUEST =
      "(?is)\\b(print|output|find|compute|calculate|determine|report|what\\s+is)\\s+the\\s+";
  private static final String MEAN =
      "(?:expected\\s+value\\s+of|(?:expectation|mean|average)\\s+of|expected(?!\\s+value\\b)|mean|average)\\s+(?:the\\s+)?";
  private static final String CHANCE = "(?:probability|chance)\\s+(that|of)\\s+";
  private static final String PROPERTY = "value\\s+of\\s+the\\s+property\\s+";
  private static final String TO_THE_FULL_STOP = ".*?(?=[.?](?:\\s|$)|\\R\\s*\\R|$)";

  /** How the text stands to the package's question. */
  enum Fit {
    AS_WRITTEN,
    REWORDED,
    /** No request was recognised, so the text may still ask something else. */
    UNKNOWN
  }

  static Rules of(Problem problem, Question question) {
    Description description = problem.description();
    String written = description.rules();
    boolean otherQuantity =
        NamedRewards.hasOthers(problem)
            && description.quantities().indexOf(description.quantity()) > 0;
    if (written.isBlank() || (question.isMean() && !otherQuantity)) {
      return new Rules(written, Fit.AS_WRITTEN);
    }
    String request = "$1 " + question.describe() + " of ";
    String text =
        otherQuantity
            ? written.replaceAll(
                REQUEST + "(?:" + MEAN + "|" + CHANCE + ")" + TO_THE_FULL_STOP,
                request + Matcher.quoteReplacement(description.quantity()))
            : written
                .replaceAll(REQUEST + MEAN, request + "the ")
                .replaceAll(REQUEST + CHANCE, request + "the indicator (1 or 0) of the event $2 ")
                .replaceAll(REQUEST + PROPERTY, request + "the total measured by the property ");
    return new Rules(text, text.equals(written) ? Fit.UNKNOWN : Fit.REWORDED);
  }
}
