package dev.trueodds.report;

import dev.trueodds.ask.Crossing;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Problem;
import java.util.List;
import java.util.stream.Stream;

/** Where an answer crosses a value. */
public record CrossingReport(Problem problem, Crossing crossing, int places)
    implements RecordReport {
  private String answer(Crossing.Probe probe) {
    return Decimals.keepingDigits(probe.near(), places + 3);
  }

  /** For a reader, so that a jump is plain. */
  public List<String> notes() {
    Stream<String> ends =
        Stream.of(crossing.lower(), crossing.upper())
            .distinct()
            .map(
                end ->
                    "at "
                        + crossing.unknown()
                        + "="
                        + Decimals.natural(end.point())
                        + " the answer is "
                        + (end.side() == 0
                            ? "exactly " + Decimals.natural((Rational) end.near())
                            : answer(end)));
    return Stream.concat(
            ends,
            Stream.of(
                    "the scan saw "
                        + crossing.seen()
                        + " crossings, and this is the first; narrow the range for another")
                .filter(unused -> crossing.seen() > 1))
        .toList();
  }

  @Override
  public String text(Style style) {
    return crossing.value() + "\n";
  }

  @Override
  public Fields fields() {
    return new Fields()
        .with("problem", problem.name())
        .with("unknown", crossing.unknown())
        .with("value", crossing.value())
        .with("lower", crossing.lower().point())
        .with("upper", crossing.upper().point())
        .with("answerAtLower", answer(crossing.lower()))
        .with("answerAtUpper", answer(crossing.upper()))
        .with("crossings", crossing.seen());
  }
}
