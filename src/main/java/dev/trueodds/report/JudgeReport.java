package dev.trueodds.report;

import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.inputs.Signature;
import dev.trueodds.judge.JudgeResult;
import dev.trueodds.judge.Trial;
import dev.trueodds.mark.Sheet;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Page;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What {@code judge} found.
 *
 * @param command the program's words; empty for a function or another problem
 */
public record JudgeReport(JudgeResult result, List<String> command, Wording wording)
    implements RecordReport {
  private static final int MAX_OUTPUT = 200;
  private static final int MOST_DOTS = 2000;

  @Override
  public String text(Style style) {
    Trial failure = result.counterexample();
    String verdict = style.verdict(failure == null, result.verdict().label());
    if (failure == null) {
      return verdict
          + ": "
          + UserText.count(result.trials().size(), "case")
          + (result.trials().get(0).sheet().format().isExact()
              ? ", compared exactly\n"
              : " within " + result.tolerance() + "\n" + margin())
          + sources();
    }
    return verdict
        + (result.failures() > 1 || result.trials().get(result.trials().size() - 1).accepted()
            ? " on " + result.failures() + " of " + UserText.count(result.trials().size(), "case")
            : " on case " + result.trials().size())
        + "; the smallest failing input found:\n"
        + details(failure).indented("  ")
        + sources();
  }

  private String sources() {
    return result.byReference() == 0
        ? ""
        : "  the answers of "
            + result.byReference()
            + " of these cases are the reference solution's, and are not exact\n";
  }

  /** Marks an answer that is not exact. */
  static String source(Trial trial) {
    return trial.test().byReference() ? " (reference)" : "";
  }

  private String margin() {
    return "  worst error "
        + Decimals.upward(result.worst().error())
        + " on "
        + TextTable.brief(result.problem().signature(), result.worst().input())
        + "\n"
        + (result.isClose()
            ? "  warning: that is over half the tolerance; print more digits, or compute more carefully\n"
            : "")
        + (result.hasNoRightDigit()
            ? "  warning: " + wording.of(CertifyReport.TINY_ANSWERS) + "\n"
            : "");
  }

  /** The facts of a failure, with its causes if it is the counterexample. */
  TextTable details(Trial failure) {
    TextTable table =
        new TextTable()
            .row("input", UserText.escape(input(failure).replace("\n", " / "), 2000))
            .row(
                failure.test().byReference() ? "reference" : "expected",
                UserText.escape(expected(failure).replace("\n", " / "), 2000))
            .row("output", failure.output().text().isBlank() ? "(nothing)" : output(failure));
    if (failure.error() instanceof Rational) {
      table.row("error", Decimals.upward(failure.error()) + ", above " + result.tolerance());
    }
    if (failure.output().failure() != null
        || !failure.output().detail().isEmpty()
        || !failure.sheet().where(0, 1).isEmpty()) {
      table.row("detail", failure.mark().detail());
    }
    boolean diagnosed =
        result.counterexample() != null
            && failure
                .test()
                .file()
                .inputs()
                .equals(result.counterexample().test().file().inputs());
    result
        .inputRounding()
        .filter(unused -> diagnosed)
        .ifPresent(
            error ->
                table.row(
                    "input rounding",
                    "an error of "
                        + Decimals.upward(error)
                        + " comes from reading the input into doubles"));
    result.cause().filter(unused -> diagnosed).ifPresent(cause -> table.row("likely cause", cause));
    if (!command.isEmpty()) {
      table.row("reproduce", reproduce(failure));
    }
    return table;
  }

  private String input(Trial trial) {
    return trial.test().file().text();
  }

  static String output(Trial trial) {
    return UserText.escape(trial.output().text().strip(), MAX_OUTPUT);
  }

  /** With enough places to show where the output goes wrong. */
  static String expected(Trial trial) {
    OutputFormat format = trial.sheet().format();
    if (format.isExact()) {
      boolean rounded = format.modulus() == null && !format.fraction();
      return trial
          .sheet()
          .text(number -> rounded ? number.decimal(format.digits()) : number.exact().toString())
          .stripTrailing();
    }
    Sheet.Spot spot = trial.mark().spot();
    int places =
        spot == null
            ? Decimals.DEFAULT_PLACES
            : NumberText.printed(spot.found())
                .map(number -> Decimals.placesShowing(number, spot.expected().closeEnds(60).get(0)))
                .orElse(Decimals.DEFAULT_PLACES);
    return trial.sheet().text(number -> number.keepingDigits(places)).stripTrailing();
  }

  public String html() {
    Trial failure = result.counterexample();
    Signature signature = result.problem().signature();
    List<Charts.Point> points = new ArrayList<>();
    for (Trial trial : result.trials()) {
      points.add(
          new Charts.Point(
              points.size() + 1, signature.named(trial.input()), trial.error().doubleValue()));
    }
    int stride = 1 + points.size() / MOST_DOTS;
    List<Charts.Point> shown =
        IntStream.range(0, points.size())
            .filter(i -> i % stride == 0 || !result.trials().get(i).accepted())
            .limit(2L * MOST_DOTS)
            .mapToObj(points::get)
            .toList();
    List<Trial> worst =
        result.trials().stream()
            .sorted((a, b) -> Exact.compare(b.error(), a.error()))
            .limit(100)
            .toList();
    List<List<String>> rows =
        new ArrayList<>(
            List.of(List.of("case", "input", "expected", "output", "error", "verdict")));
    worst.forEach(
        trial ->
            rows.add(
                List.of(
                    trial.test().name(),
                    signature.named(trial.input()),
                    UserText.escape(expected(trial), 40) + source(trial),
                    UserText.escape(trial.output().text().strip(), 40),
                    Decimals.upward(trial.error()),
                    trial.verdict().label())));
    return new Page(
            "trueodds judge " + result.problem().name(),
            failure == null,
            text(Style.PLAIN).lines().findFirst().orElseThrow()
                + (result.byReference() == 0 ? "" : " (" + sources().strip() + ")"),
            failure == null ? List.of() : details(failure).rows(),
            List.of(
                Charts.line(
                    "Error on each case",
                    "case, in the order run",
                    Page.unit(result.tolerance()),
                    shown,
                    result.tolerance().limit().doubleValue())),
            List.of(
                new Page.Table(
                    "The worst cases", rows, (int) Math.min(worst.size(), result.failures()))),
            "")
        .html();
  }

  /** A line for a POSIX shell. */
  private String reproduce(Trial trial) {
    return "printf '%s\\n' "
        + quoted(List.of(input(trial).split("\n", -1)))
        + " | "
        + quoted(command);
  }

  private static String quoted(List<String> words) {
    return words.stream()
        .map(word -> word.matches("[\\w@%+:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  @Override
  public Fields fields() {
    Trial failure = result.counterexample();
    return new Fields()
        .with("problem", result.problem().name())
        .with("verdict", result.verdict().label())
        .with("cases", result.trials().size())
        .with("failures", result.failures())
        .with("reference", result.byReference())
        .with("tolerance", result.tolerance().limitText())
        .with(
            "worst",
            new Fields()
                .with("input", input(result.worst()))
                .with("error", Decimals.upward(result.worst().error())))
        .with("overHalfTolerance", result.isClose())
        .with(
            "counterexample",
            failure == null
                ? null
                : new Fields()
                    .with("input", input(failure))
                    .with("expected", expected(failure))
                    .with(
                        "source",
                        failure.test().byReference()
                            ? Manifest.Entry.REFERENCE
                            : Manifest.Entry.EXACT)
                    .with("output", output(failure))
                    .with("outcome", failure.outcome())
                    .with("error", Decimals.upward(failure.error()))
                    .with("detail", failure.mark().detail())
                    .with(
                        "inputRounding", result.inputRounding().map(Decimals::upward).orElse(null))
                    .with("cause", result.cause().orElse(null))
                    .with("reproduce", command.isEmpty() ? null : reproduce(failure)));
  }

  /** The counterexample's input, answer and output, as files; none for an accepted program. */
  public Map<String, String> savedFiles() {
    Trial failure = result.counterexample();
    return failure == null
        ? Map.of()
        : Map.of(
            ".in",
            input(failure) + "\n",
            ".ans",
            expected(failure) + "\n",
            ".actual",
            failure.output().text());
  }
}
