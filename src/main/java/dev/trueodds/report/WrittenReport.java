package dev.trueodds.report;

import dev.trueodds.setter.SetWriter;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The result of a command that writes a folder of cases.
 *
 * @param byReference how many of them have a reference solution's answers
 * @param slowest the time of that solution's slowest test, if it was run
 */
public record WrittenReport(
    String problem,
    Path folder,
    int cases,
    long byReference,
    List<SetWriter.Catch> wrong,
    Optional<Duration> slowest)
    implements RecordReport {
  /** Twice the slowest test, in whole seconds, as is usual in contests. */
  private static long suggestedSeconds(Duration slowest) {
    return Math.max(1, (2 * slowest.toMillis() + 999) / 1000);
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }

  @Override
  public String text(Style style) {
    TextTable table = new TextTable().row("wrong program", "verdict", "test");
    for (SetWriter.Catch each : wrong) {
      table.row(
          UserText.escape(each.program(), 200),
          style.verdict(each.test() != null, each.verdict().label()),
          each.test() == null
              ? "none was found that rejects it"
              : UserText.escape(each.test(), 200)
                  + (each.byReference() ? " (reference)" : " (exact)"));
    }
    return "Wrote "
        + UserText.count(cases, "case")
        + " of "
        + problem
        + " to "
        + folder
        + "\n"
        + (byReference == 0 && slowest.isEmpty()
            ? ""
            : "  answers: %s exact, and %s from the reference solution, which the model has not checked\n"
                .formatted(cases - byReference, byReference))
        + slowest
            .map(
                time ->
                    "  its slowest test took %s s, which suggests a time limit of %s s\n"
                        .formatted(seconds(time), suggestedSeconds(time)))
            .orElse("")
        + (wrong.isEmpty() ? "" : table.indented("  "));
  }

  @Override
  public Fields fields() {
    Fields fields =
        new Fields().with("problem", problem).with("out", folder.toString()).with("cases", cases);
    if (byReference > 0 || slowest.isPresent()) {
      fields.with("exact", cases - byReference).with("reference", byReference);
    }
    slowest.ifPresent(
        time ->
            fields
                .with("slowest", new Fields.Numeral(seconds(time)))
                .with("timeLimit", suggestedSeconds(time)));
    return wrong.isEmpty()
        ? fields
        : fields.with(
            "wrong",
            wrong.stream()
                .map(
                    each ->
                        new Fields()
                            .with("program", each.program())
                            .with("verdict", each.verdict().label())
                            .with("test", each.test()))
                .toList());
  }
}
