package dev.trueodds.report;

import dev.trueodds.audit.Audit;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.mark.Drift;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Rational;
import dev.trueodds.report.html.Page;
import dev.trueodds.support.Control;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One input's drift, and the simulation that shows where such drift comes from. */
public record AuditReport(Audit audit, Wording wording) implements RecordReport {

  private static final int ROWS_ON_PAGE = 20;

  private Optional<SimulationReport> simulation() {
    return audit.simulation().map(SimulationReport::new);
  }

  private String verdict() {
    return (audit.ok() ? "Within" : "Outside")
        + " tolerance: "
        + (standsIn()
            ? "the engine's double solver, standing in for a fast path,"
            : "the " + audit.subject().kind())
        + " errs by "
        + error(audit.tolerance().measure())
        + " on "
        + audit.problem().name()
        + " "
        + audit.problem().signature().named(audit.drift().input())
        + ", and "
        + audit.tolerance()
        + " is allowed.";
  }

  private boolean standsIn() {
    return audit.subject().kind() == Candidate.Kind.STAND_IN;
  }

  /** What the user's own code has to do with the error; empty if nothing stands out. */
  private String advice() {
    if (audit.lostDigits().isPresent()) {
      int bits = audit.simulation().orElseThrow().bits();
      return "The formula is at fault, not the problem: the "
          + audit.subject().kind()
          + " loses "
          + audit.lostDigits().getAsInt()
          + " digits which the plain recurrence keeps in "
          + bits
          + " bits."
          + (bits == 53 && audit.subject().kind() == Candidate.Kind.PROGRAM
              ? wording.of(
                  Remedy.of(" If it computes in float, compare with ", Control.BITS, " 24."))
              : "");
    }
    return audit.isOnlyPrinting() && !audit.ok()
        ? "The digits that it prints are right, but too few. If they are all that its double has, the formula lost the rest."
        : "";
  }

  private String error(ErrorMeasure measure) {
    return Decimals.upward(audit.drift().error(measure));
  }

  private List<String> warnings() {
    return audit.passingConstants().stream()
        .map(constant -> "the tolerance says little here: printing " + constant + " would pass")
        .toList();
  }

  private List<List<String>> facts() {
    Drift drift = audit.drift();
    String digits =
        drift.exact() instanceof Rational value && value.signum() != 0
            ? " = "
                + Decimals.significant(value, 22, RoundingMode.DOWN).toString().replace('E', 'e')
                + "..."
            : "";
    List<List<String>> facts =
        new ArrayList<>(
            List.of(
                List.of("exact", Decimals.abridged(drift.exact()) + digits),
                List.of(
                    drift.printed() != null ? "output" : "fast",
                    UserText.escape(audit.subject().output(), 80)),
                List.of("absolute error", error(ErrorMeasure.ABSOLUTE)),
                List.of("relative error", error(ErrorMeasure.RELATIVE)),
                List.of("ulps", Decimals.fixed(drift.ulps(), 2, RoundingMode.CEILING)),
                List.of(
                    "correctly rounded",
                    drift.correctlyRounded()
                        ? "yes"
                        : "no; the nearest double is "
                            + Decimals.shortest(drift.exact().doubleValue())),
                List.of("correct digits", drift.correctDigits())));
    audit
        .subject()
        .inputRounding()
        .ifPresent(
            error ->
                facts.add(
                    List.of(
                        "input rounding",
                        "an error of "
                            + Decimals.upward(error)
                            + " comes from reading the input into doubles")));
    warnings().forEach(warning -> facts.add(List.of("warning", warning)));
    return facts;
  }

  @Override
  public String text(Style style) {
    TextTable facts = new TextTable();
    facts().forEach(facts::row);
    return style.verdict(audit.ok(), verdict())
        + "\n"
        + (advice().isEmpty() ? "" : advice() + "\n")
        + facts.indented("  ")
        + simulation().map(simulated -> "\n" + simulated.text()).orElse("");
  }

  @Override
  public Fields fields() {
    Drift drift = audit.drift();
    return new Fields()
        .with("problem", audit.problem().name())
        .with("input", audit.problem().signature().text(drift.input()))
        .with("standIn", standsIn())
        .with("exact", drift.exact())
        .with("decimal", Decimals.keepingDigits(drift.exact(), Decimals.DEFAULT_PLACES))
        .with("fast", Fields.number(audit.subject().output()))
        .with("error", error(audit.tolerance().measure()))
        .with("absoluteError", error(ErrorMeasure.ABSOLUTE))
        .with("relativeError", error(ErrorMeasure.RELATIVE))
        .with("ulps", Decimals.upward(drift.ulps()))
        .with("correctlyRounded", drift.correctlyRounded())
        .with("correctDigits", drift.correctDigits())
        .with("ok", audit.ok())
        .with("warnings", warnings())
        .with("advice", advice())
        .with("lostDigits", audit.lostDigits().isPresent() ? audit.lostDigits().getAsInt() : null)
        .with("inputRounding", audit.subject().inputRounding().map(Decimals::upward).orElse(null))
        .with("simulation", simulation().map(SimulationReport::fields).orElse(null));
  }

  public String html() {
    return new Page(
            "trueodds audit " + audit.problem().name(),
            audit.ok(),
            (verdict() + " " + advice()).strip(),
            facts(),
            simulation()
                .map(
                    simulated ->
                        simulated.charts(
                            audit.tolerance(),
                            audit.drift().error(audit.tolerance().measure()).doubleValue()))
                .orElse(List.of()),
            simulation().map(simulated -> simulated.tables(ROWS_ON_PAGE)).orElse(List.of()),
            simulation().map(SimulationReport::summary).orElse(""))
        .html();
  }
}
