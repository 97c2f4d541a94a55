package dev.trueodds.report;

import dev.trueodds.judge.Checker;
import dev.trueodds.problem.UserText;

/** A checker's result in testlib's words. */
public record CheckReport(Checker.Result result) {
  public String line() {
    return switch (result.outcome()) {
          case ACCEPTED -> "ok ";
          case WRONG -> "wrong answer ";
          case MALFORMED -> "wrong output format ";
          case ANSWER_AT_FAULT -> "FAIL ";
        }
        + result.message();
  }

  /** The form that {@code -appes} asks for. */
  public String xml() {
    String outcome =
        switch (result.outcome()) {
          case ACCEPTED -> "accepted";
          case WRONG -> "wrong-answer";
          case MALFORMED -> "presentation-error";
          case ANSWER_AT_FAULT -> "fail";
        };
    String text =
        UserText.escape(result.message(), 1000)
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\""
        + outcome
        + "\">"
        + text
        + "</result>\n";
  }
}
