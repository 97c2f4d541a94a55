package dev.trueodds.judge;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Distribution;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Reply;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Mark;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.Verdict;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.OpenValue;
import dev.trueodds.solve.Value;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Another problem with the same inputs, whose exact answers or distributions are held to those of
 * the rules.
 */
public final class Rival {
  private static final int BITS = 60;

  private final Solver rules;
  private final Solver other;
  private final boolean distributions;
  private final Tolerance tolerance;

  /**
   * One number of each.
   *
   * @param outcome what they are the chances of; null for answers
   * @param error exact, or a bound that gives the same verdict
   */
  private record Pair(@Nullable String outcome, Value expected, Value found, Exact error) {}

  public Rival(Solver rules, Solver other, boolean distributions, Tolerance tolerance) {
    this.rules = rules;
    this.other = other;
    this.distributions = distributions;
    this.tolerance = tolerance;
    List<String> ours = rules.problem().signature().names();
    List<String> theirs = other.problem().signature().names();
    if (ours.size() != theirs.size()
        || IntStream.range(0, ours.size())
            .anyMatch(i -> ours.contains(theirs.get(i)) && !ours.get(i).equals(theirs.get(i)))) {
      throw new RefusedException(
          "the two problems must have the same inputs in the same order, but %s has %s and %s has %s"
              .formatted(rules.problem().name(), ours, other.problem().name(), theirs));
    }
  }

  /**
   * A file passes if each number of each of its inputs does. The trial is about the one that is
   * furthest off.
   */
  Trial examine(TestCase test) {
    long started = System.nanoTime();
    Input input = test.input();
    Pair worst = pair(null, Value.of(Rational.ZERO), Value.of(Rational.ZERO));
    boolean first = true;
    for (Answer answer : test.answers()) {
      for (Pair pair : distributions ? chances(answer.input()) : numbers(answer)) {
        int order = first ? 1 : Exact.compare(pair.error, worst.error);
        if (order > 0 || (order == 0 && gap(pair) > gap(worst))) {
          worst = pair;
          input = answer.input();
        }
        first = false;
      }
    }
    boolean accepted = tolerance.allows(worst.error);
    String found =
        Decimals.keepingDigits(
            near(worst.found),
            accepted
                ? Decimals.DEFAULT_PLACES
                : Decimals.placesShowing(near(worst.found), near(worst.expected)));
    String detail =
        accepted
            ? ""
            : "%s is %s in %s, but %s in %s"
                .formatted(
                    worst.outcome == null
                        ? "the answer"
                        : "the chance of " + UserText.escape(worst.outcome, 200),
                    shown(worst.expected),
                    rules.problem().name(),
                    shown(worst.found),
                    other.problem().name());
    int place = test.file().inputs().indexOf(input);
    return new Trial(
        test,
        new Reply(found, null, detail),
        new Sheet(OutputFormat.PLAIN, List.of(new Answer(input, List.of(worst.expected), 0))),
        new Mark(
            accepted ? Verdict.ACCEPTED : Verdict.WRONG_ANSWER,
            worst.error,
            accepted ? Rational.ZERO : worst.error,
            new Sheet.Spot(place, 0, 1, worst.expected, found),
            detail),
        Duration.ofNanos(System.nanoTime() - started),
        worst.outcome);
  }

  private static Exact near(Value value) {
    return value.closeEnds(2 * BITS).get(0);
  }

  private static String shown(Value value) {
    return OpenValue.isOpen(value)
        ? "about " + Decimals.keepingDigits(near(value), Decimals.DEFAULT_PLACES)
        : Decimals.abridged(value.exact());
  }

  /** It only breaks ties. */
  private static double gap(Pair pair) {
    return Math.abs(pair.found.high() - pair.expected.high());
  }

  private <T> T ofOther(Input input, Function<Input, T> ask) {
    try {
      other.problem().signature().check(input);
      return ask.apply(input);
    } catch (RefusedException e) {
      throw new Refusal(other.problem().name() + " has no answer to " + input.quoted() + ": ", e);
    }
  }

  private List<Pair> numbers(Answer expected) {
    List<Value> found =
        ofOther(expected.input(), input -> other.enclosed(List.of(input)).get(0).numbers());
    if (found.size() != expected.numbers().size()) {
      throw new RefusedException(
          "on %s the answer of %s has %s, but that of %s has %s"
              .formatted(
                  expected.input().quoted(),
                  rules.problem().name(),
                  UserText.count(expected.numbers().size(), "number"),
                  other.problem().name(),
                  found.size()));
    }
    return IntStream.range(0, found.size())
        .mapToObj(i -> pair(null, expected.numbers().get(i), found.get(i)))
        .toList();
  }

  /** Lists without end are cut at the same total, and what lies beyond it is one outcome. */
  private List<Pair> chances(Input input) {
    Distribution expected = rules.distribution(input, null, Method.TUNED);
    Distribution found = ofOther(input, same -> other.distribution(same, null, Method.TUNED));
    if (expected.isNamed() != found.isNamed()
        && !expected.outcomes().isEmpty()
        && !found.outcomes().isEmpty()) {
      throw new RefusedException(
          "one of the two problems has named outcomes, and the other has numbers");
    }
    Rational cut =
        Stream.of(expected, found)
            .flatMap(each -> each.outcomes().stream())
            .map(Distribution.Outcome::value)
            .reduce(Rational.ZERO, Rational::max);
    Map<String, Value> ours =
        byName(
            expected.beyond().isEmpty() ? expected : rules.distribution(input, cut, Method.TUNED),
            cut);
    Map<String, Value> theirs =
        byName(
            found.beyond().isEmpty() ? found : other.distribution(input, cut, Method.TUNED), cut);
    Value never = Value.of(Rational.ZERO);
    return Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
        .distinct()
        .map(name -> pair(name, ours.getOrDefault(name, never), theirs.getOrDefault(name, never)))
        .toList();
  }

  private static Map<String, Value> byName(Distribution distribution, Rational cut) {
    Map<String, Value> chances = new LinkedHashMap<>();
    distribution.outcomes().forEach(each -> chances.put(each.text(), each.probability()));
    distribution
        .beyond()
        .ifPresent(chance -> chances.put("a total above " + Decimals.natural(cut), chance));
    chances.put(
        "a play that never ends", Value.of(distribution.endless().add(distribution.infinite())));
    return chances;
  }

  /** The fractions are made only if enclosures do not show that the two are near enough. */
  private Pair pair(@Nullable String outcome, Value expected, Value found) {
    boolean open = OpenValue.isOpen(expected) || OpenValue.isOpen(found);
    if ((open || tolerance.limit().signum() > 0)
        && expected.infinity() == null
        && found.infinity() == null) {
      List<Rational> ours = expected.closeEnds(BITS).stream().map(Rational.class::cast).toList();
      List<Rational> theirs = found.closeEnds(BITS).stream().map(Rational.class::cast).toList();
      Rational scale =
          tolerance.measure().scale(ours.get(0)).min(tolerance.measure().scale(ours.get(1)));
      Rational distance =
          theirs.get(1).subtract(ours.get(0)).max(ours.get(1).subtract(theirs.get(0)));
      if (scale.signum() > 0 && tolerance.allows(distance.divide(scale))) {
        return new Pair(outcome, expected, found, distance.divide(scale));
      }
      Rational apart = theirs.get(0).subtract(ours.get(1)).max(ours.get(0).subtract(theirs.get(1)));
      Rational most =
          tolerance.measure().scale(ours.get(0)).max(tolerance.measure().scale(ours.get(1)));
      if (open && apart.compareTo(most.multiply(tolerance.limit())) > 0) {
        return new Pair(
            outcome, expected, found, most.signum() == 0 ? Infinity.POSITIVE : apart.divide(most));
      }
    }
    return new Pair(
        outcome, expected, found, tolerance.measure().error(found.exact(), expected.exact()));
  }
}
