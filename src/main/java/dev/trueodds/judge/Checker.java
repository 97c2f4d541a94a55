package dev.trueodds.judge;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.Exact;
import dev.trueodds.arith.Rational;
import dev.trueodds.arith.Scientific;
import dev.trueodds.arith.Tolerance;
import dev.trueodds.problem.UserText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Compares an output file with an answer, token by token and exactly.
 *
 * @param tolerances a number must be within one of them; with none, tokens are compared as text
 */
public record Checker(List<Tolerance> tolerances, boolean caseSensitive, boolean spaceSensitive) {
  private static final Pattern TOKEN = Pattern.compile("\\S+");

  /** What a check found. */
  public enum Outcome {
    ACCEPTED,
    WRONG,
    MALFORMED,
    ANSWER_AT_FAULT
  }

  /** An outcome, and a line that explains it. */
  public record Result(Outcome outcome, String message) {}

  static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Compares with an answer file. */
  public Result check(String output, String answer) {
    List<String> expected = tokens(answer);
    List<Target> targets = new ArrayList<>();
    for (String token : tolerances.isEmpty() ? List.<String>of() : expected) {
      Optional<Scientific> number = Scientific.parse(token);
      if (number.isEmpty()) {
        return new Result(
            Outcome.ANSWER_AT_FAULT,
            "the answer " + UserText.quote(token) + " is not a finite number");
      }
      targets.add(new Target(number.get(), BigInteger.ONE));
    }
    if (expected.isEmpty()) {
      return new Result(Outcome.ANSWER_AT_FAULT, "the answer file is empty");
    }
    Result result = compare(tokens(output), expected, targets);
    if (result.outcome == Outcome.ACCEPTED
        && spaceSensitive
        && !TOKEN.matcher(output).replaceAll("x").equals(TOKEN.matcher(answer).replaceAll("x"))) {
      return new Result(Outcome.MALFORMED, "the white space differs from the answer's");
    }
    return result;
  }

  /** Compares with an exact answer. There must be a tolerance. */
  public Result check(String output, Exact answer) {
    if (!(answer instanceof Rational value)) {
      return new Result(
          Outcome.ANSWER_AT_FAULT, "the answer is " + answer + ", not a finite number");
    }
    return compare(tokens(output), List.of(Decimals.fixed(value, 18)), List.of(Target.of(value)));
  }

  private Result compare(List<String> found, List<String> expected, List<Target> targets) {
    for (int i = 0; i < Math.min(found.size(), expected.size()); i++) {
      String place = expected.size() == 1 ? "" : "token " + (i + 1) + ": ";
      String token = found.get(i);
      Optional<Scientific> number = targets.isEmpty() ? Optional.empty() : Scientific.parse(token);
      if (!targets.isEmpty() && number.isEmpty()) {
        return new Result(
            Outcome.MALFORMED,
            place
                + UserText.quote(token)
                + (token.length() > Scientific.MAX_LENGTH
                    ? " is longer than the limit of " + Scientific.MAX_LENGTH + " digits"
                    : " is not a number"));
      }
      if (number.isPresent()
          ? !accepts(targets.get(i), number.get())
          : !(caseSensitive
              ? token.equals(expected.get(i))
              : token.equalsIgnoreCase(expected.get(i)))) {
        return new Result(
            Outcome.WRONG,
            place
                + "expected "
                + UserText.quote(expected.get(i))
                + ", found "
                + UserText.quote(token)
                + (number.isPresent()
                    ? ", outside the tolerance"
                    : " (compared as text: no tolerance was given)"));
      }
    }
    if (found.size() != expected.size()) {
      return new Result(
          Outcome.MALFORMED,
          "expected " + UserText.count(expected.size(), "token") + ", found " + found.size());
    }
    return new Result(
        Outcome.ACCEPTED,
        UserText.count(found.size(), targets.isEmpty() ? "equal token" : "number")
            + (targets.isEmpty() ? "" : " within the tolerance"));
  }

  private boolean accepts(Target target, Scientific number) {
    return tolerances.stream().anyMatch(tolerance -> target.side(number, tolerance) == 0);
  }
}
