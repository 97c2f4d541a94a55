package dev.trueodds.report;

import dev.trueodds.inputs.Input;
import dev.trueodds.judge.SampleFit;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import java.math.RoundingMode;

/** What {@code judge} found in the samples of a simulator. */
public record SamplesReport(Problem problem, Input input, SampleFit fit) implements RecordReport {
  private static final int LISTED = 20;

  private Verdict verdict() {
    return fit.fits() ? Verdict.ACCEPTED : Verdict.WRONG_ANSWER;
  }

  private String alpha() {
    return new Tolerance(fit.alpha(), ErrorMeasure.EITHER).limitText();
  }

  private String bias() {
    return Decimals.significant(Rational.from(fit.bias()), 2, RoundingMode.CEILING).toPlainString();
  }

  private String share(SampleFit.Off off) {
    return Decimals.keepingDigits(Rational.of(off.count(), fit.samples()), 6);
  }

  @Override
  public String text(Style style) {
    String verdict = style.verdict(fit.fits(), verdict().label()) + ": ";
    String samples = UserText.count(fit.samples(), "sample");
    if (fit.impossible() != null) {
      return verdict
          + "line "
          + fit.impossible().line()
          + " has "
          + UserText.quote(fit.impossible().outcome())
          + ", which is impossible in "
          + problem.name()
          + "\n";
    }
    String alarm = "  a right simulator fails with a chance of at most " + alpha() + "\n";
    if (fit.fits()) {
      return verdict
          + "no bias shows in "
          + samples
          + " of "
          + problem.name()
          + "\n"
          + alarm
          + (fit.bias() < 1
              ? "  a chance that is off by "
                  + bias()
                  + " or more would have shown 99 times in 100; a smaller bias may be there\n"
              : "  these are too few to show a bias\n");
    }
    TextTable table = new TextTable().row("outcome", "count", "share", "chance");
    fit.off().stream()
        .limit(LISTED)
        .forEach(
            off ->
                table.row(
                    UserText.escape(off.outcome(), 200),
                    Long.toString(off.count()),
                    share(off),
                    Decimals.keepingDigits(off.chance(), 6)));
    return verdict
        + UserText.count(fit.off().size(), "outcome")
        + (fit.off().size() == 1 ? " is" : " are")
        + " too far off in "
        + samples
        + " of "
        + problem.name()
        + "\n"
        + table.indented("  ")
        + alarm;
  }

  @Override
  public Fields fields() {
    return new Fields()
        .with("problem", problem.name())
        .with("input", problem.signature().text(input))
        .with("verdict", verdict().label())
        .with("samples", fit.samples())
        .with("alpha", alpha())
        .with("leastBias", fit.impossible() == null ? bias() : null)
        .with(
            "impossible",
            fit.impossible() == null
                ? null
                : new Fields()
                    .with("value", fit.impossible().outcome())
                    .with("line", fit.impossible().line()))
        .with(
            "outcomes",
            fit.off().stream()
                .map(
                    off ->
                        new Fields()
                            .with("value", off.outcome())
                            .with("count", off.count())
                            .with("share", share(off))
                            .with(
                                "probability",
                                Decimals.keepingDigits(off.chance(), Decimals.DEFAULT_PLACES)))
                .toList());
  }
}
