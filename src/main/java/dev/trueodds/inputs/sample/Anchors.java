package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Values;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The places near which formulas cancel: the limits of a fraction, simple fractions such as 1/2,
 * and the other inputs. Numbers are made at a distance of 10^-k from them.
 */
final class Anchors {
  private static final int MOST_PLACES = 15;
  private static final Rational TEN = Rational.of(10);
  private static final List<Rational> SIMPLE =
      Stream.of("1/2", "1/2", "1/2", "0", "1", "1/3", "2/3", "1/4", "3/4", "1/6", "1/10", "2", "-1")
          .map(NumberText::parse)
          .toList();

  private Anchors() {}

  private static List<Rational> of(Values values, List<Rational> others) {
    List<Rational> anchors = new ArrayList<>(SIMPLE);
    values.spans().forEach(span -> anchors.addAll(List.of(span.low(), span.high())));
    others.forEach(other -> anchors.addAll(List.of(other, other, Rational.ONE.subtract(other))));
    anchors.removeIf(
        anchor ->
            values.spans().stream()
                .allMatch(
                    span -> anchor.compareTo(span.low()) < 0 || anchor.compareTo(span.high()) > 0));
    return anchors;
  }

  /** A legal number near a random anchor, or null. */
  static @Nullable Rational near(Values values, List<Rational> others, Random random) {
    List<Rational> anchors = of(values, others);
    Rational anchor = anchors.get(random.nextInt(anchors.size()));
    int places = 1 + random.nextInt(MOST_PLACES);
    int side = random.nextBoolean() ? 1 : -1;
    Rational number = at(values, anchor, side, places);
    return number != null ? number : at(values, anchor, -side, places);
  }

  /** The number is a short decimal; where the values have a step, the next one on that side. */
  private static @Nullable Rational at(Values values, Rational anchor, int side, int places) {
    Rational wanted =
        Rational.from(
            Decimals.round(
                anchor.add(Rational.of(side).divide(TEN.pow(places))),
                MOST_PLACES + 1,
                RoundingMode.HALF_EVEN));
    Rational far = wanted.add(Rational.of(side * 1_000_000_000L));
    Values beyond = values.between(wanted.min(far), wanted.max(far));
    return beyond.spans().isEmpty()
        ? null
        : side > 0
            ? beyond.spans().get(0).low()
            : beyond.spans().get(beyond.spans().size() - 1).high();
  }

  /**
   * The numbers ten times nearer to, and farther from, the nearest anchor: a climb on a log scale.
   */
  static List<Rational> around(Values values, List<Rational> others, Rational number) {
    Rational anchor =
        Collections.min(
            of(values, others), Comparator.comparing(each -> each.subtract(number).abs()));
    Rational gap = number.subtract(anchor);
    int places =
        gap.signum() == 0
            ? MOST_PLACES
            : (int) Math.round(-Math.log10(Math.abs(gap.doubleValue())));
    return Stream.of(places + 1, places - 1, places + 3)
        .filter(each -> each >= 1 && each <= MOST_PLACES)
        .flatMap(each -> Stream.ofNullable(at(values, anchor, gap.signum() < 0 ? -1 : 1, each)))
        .toList();
  }
}
