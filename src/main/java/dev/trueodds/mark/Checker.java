package dev.trueodds.mark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.number.Infinity;
import dev.trueodds.number.Limit;
import dev.trueodds.number.Scientific;
import dev.trueodds.number.Target;
import dev.trueodds.support.Control;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares an output with an answer file, word by word and exactly, in constant further memory.
 *
 * @param limits a number must be within one of them; with none, all words are compared as text
 */
public record Checker(List<Limit> limits, boolean caseSensitive, boolean spaceSensitive) {
  /** What a check found. */
  public enum Outcome {
    ACCEPTED,
    WRONG,
    MALFORMED,
    ANSWER_AT_FAULT
  }

  /** An outcome, and a line that explains it. */
  public record Result(Outcome outcome, String message, Remedy remedy) {
    public Result(Outcome outcome, String message) {
      this(outcome, message, Remedy.of());
    }
  }

  /** What shows that an answer file came from a broken program: no word at all, or a NaN. */
  public static Optional<Result> faultOf(byte[] answer) {
    Tokens words = new Tokens(InputText.decode(answer).getBytes(UTF_8));
    String fault = words.advance() ? null : "is empty";
    for (boolean more = fault == null; more && fault == null; more = words.advance()) {
      fault =
          words.text().equalsIgnoreCase("nan") || words.text().equalsIgnoreCase("-nan")
              ? "holds a NaN"
              : null;
    }
    return Optional.ofNullable(fault)
        .map(text -> new Result(Outcome.ANSWER_AT_FAULT, "the answer file " + text));
  }

  /** The answer is a file that someone saved, so it also counts as the text that it decodes to. */
  public Result check(byte[] output, byte[] answer) {
    Result asBytes = compare(new Tokens(output), new Tokens(answer));
    if (asBytes.outcome == Outcome.ACCEPTED || spaceSensitive) {
      return asBytes;
    }
    byte[] clean = InputText.decode(answer).getBytes(UTF_8);
    return Arrays.equals(clean, answer) ? asBytes : compare(new Tokens(output), new Tokens(clean));
  }

  /** Compares with exact answers. There must be a limit, unless the format is exact. */
  public Result check(byte[] output, Sheet sheet) {
    String text = new String(output, UTF_8);
    Mark mark = new Rule(Rule.Kind.PRINTED, limits).mark(sheet, text);
    if (mark.isAccepted() && (caseSensitive || spaceSensitive)) {
      Result asWritten =
          compare(new Tokens(output), new Tokens(withItsNumbers(sheet, text).getBytes(UTF_8)));
      if (asWritten.outcome != Outcome.ACCEPTED) {
        return asWritten;
      }
    }
    return switch (mark.verdict()) {
      case ACCEPTED ->
          new Result(
              Outcome.ACCEPTED,
              sheet.format().isExact()
                  ? "every number is equal"
                  : "every number is within the tolerance");
      case WRONG_ANSWER -> new Result(Outcome.WRONG, mark.detail());
      default -> new Result(Outcome.MALFORMED, mark.detail());
    };
  }

  /** The text that the format would give to the finite numbers of an accepted output. */
  private static String withItsNumbers(Sheet sheet, String output) {
    Iterator<Layout.Place> places = sheet.read(output).places().iterator();
    return sheet.text(
        number -> {
          String found = places.next().found();
          return number.infinity() == null ? found : number.exact().toString();
        });
  }

  private Result compare(Tokens found, Tokens expected) {
    String warning = "";
    boolean sameSpace = true;
    int count = 0;
    int numbers = 0;
    for (; ; count++) {
      boolean wanted = expected.advance();
      boolean there = found.advance();
      sameSpace &= found.hasSameSpace(expected);
      if (wanted != there) {
        return new Result(
            Outcome.MALFORMED,
            "expected "
                + UserText.count(count + (long) expected.remaining(), "token")
                + ", found "
                + (count + found.remaining()));
      }
      if (!wanted) {
        break;
      }
      Optional<Scientific> number =
          limits.isEmpty() ? Optional.empty() : Scientific.parse(expected.text());
      numbers += number.isPresent() ? 1 : 0;
      if (!found.isSameWord(expected, caseSensitive)) {
        Result fault = fault(found.text(), expected.text(), number);
        if (fault != null) {
          return new Result(
              fault.outcome,
              (count == 0 && !expected.advance() ? "" : "token " + (count + 1) + ": ")
                  + fault.message);
        }
        warning = warning.isEmpty() ? wholeNumberWarning(found.text(), expected.text()) : warning;
      }
    }
    if (spaceSensitive && !sameSpace) {
      return new Result(Outcome.MALFORMED, "the white space differs from the answer's");
    }
    return new Result(
        Outcome.ACCEPTED,
        (numbers == 0
                ? UserText.count(count, "equal token")
                : UserText.count(numbers, "number") + " within the tolerance")
            + warning,
        warning.isEmpty() ? Remedy.of() : Remedy.of("; if they are residues, pass ", Control.MOD));
  }

  /** What is wrong with a word that is not the answer's own text, if anything. */
  private @Nullable Result fault(String found, String expected, Optional<Scientific> number) {
    String difference = "expected " + UserText.quote(expected) + ", found " + UserText.quote(found);
    if (number.isEmpty()) {
      boolean sameInfinity =
          !limits.isEmpty()
              && Infinity.parse(found).map(Infinity::toString).equals(Optional.of(expected));
      return sameInfinity
          ? null
          : new Result(Outcome.WRONG, difference + (limits.isEmpty() ? " (compared as text)" : ""));
    }
    Optional<Scientific> printed = Scientific.parse(found);
    if (printed.isEmpty()) {
      return new Result(
          Outcome.MALFORMED,
          UserText.quote(found)
              + (found.length() > Scientific.MAX_LENGTH
                  ? " is longer than the limit of " + Scientific.MAX_LENGTH + " digits"
                  : " is not a number"));
    }
    Target target = new Target(number.get(), BigInteger.ONE);
    for (Limit limit : limits) {
      if (target.side(printed.get(), limit) == 0) {
        return null;
      }
    }
    return new Result(Outcome.WRONG, difference + ", outside the tolerance");
  }

  private static String wholeNumberWarning(String found, String expected) {
    return isWhole(found)
            && isWhole(expected)
            && !new BigInteger(found).equals(new BigInteger(expected))
        ? "; warning: the whole numbers " + found + " and " + expected + " differ"
        : "";
  }

  private static boolean isWhole(String word) {
    return word.indexOf('.') < 0 && word.matches("-?\\d{1,100}");
  }
}
