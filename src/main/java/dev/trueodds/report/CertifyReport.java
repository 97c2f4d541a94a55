package dev.trueodds.report;

import dev.trueodds.ask.Question;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.certify.Certificate;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.report.html.Chart;
import dev.trueodds.report.html.Charts;
import dev.trueodds.report.html.Page;
import dev.trueodds.support.Control;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A certificate. Its JSON is a stored format: it has a version, and no timings. */
public record CertifyReport(Certificate certificate, Wording wording) implements RecordReport {
  static final List<Object> TINY_ANSWERS =
      List.of(
          "some answers are so small that an output with no right digit passed",
          Remedy.of("; ", Control.ERROR, " relative holds them to their size"));
  private static final int FAILURES_SHOWN = 10;

  private String subject() {
    Certificate.Claim claim = certificate.claim();
    return switch (claim.code().kind()) {
      case STAND_IN ->
          "the engine's double solver (standing in for a fast path of " + claim.problem() + ")";
      case FAST_PATH -> "the fast path of " + claim.problem();
      case PROGRAM, STREAM ->
          UserText.escape(String.join(" ", claim.code().command()), 100)
              + ", as a solution of "
              + claim.problem()
              + ",";
      case FUNCTION, TABLE -> "the " + claim.code().kind() + " for " + claim.problem();
    };
  }

  private String verdict() {
    Certificate.Coverage covered = certificate.coverage();
    Tolerance tolerance = certificate.claim().tolerance();
    boolean exact = certificate.claim().exact();
    boolean table = certificate.claim().code().kind() == Candidate.Kind.TABLE;
    Certificate.Shard shard = covered.shard();
    String inputs =
        UserText.count(covered.inputs(), table ? "row" : "input")
            + (shard == null ? "" : " of shard " + shard.index() + "/" + shard.count());
    if (covered.complete() && covered.inputs() == 0) {
      return "Nothing was run: there are " + inputs + ", and the other shards have them all.";
    }
    if (covered.failures() > 0) {
      return "FAILED: "
          + subject()
          + (exact ? " is wrong" : " is outside " + tolerance)
          + " on "
          + String.format(Locale.ROOT, "%,d", covered.failures())
          + " of "
          + inputs
          + (covered.complete()
              ? "."
              : covered.wasInterrupted()
                  ? " covered before the interruption."
                  : " covered; " + covered.stop() + ".");
    }
    if (!covered.complete() && !covered.wasInterrupted()) {
      return "Not proved: none of " + inputs + " failed, but " + covered.stop() + ".";
    }
    if (certificate.passed() && !certificate.certified()) {
      return "No shard failed on any of "
          + inputs
          + ", but the code cannot be identified, so nothing shows that they ran one program: "
          + UserText.escape(String.valueOf(certificate.claim().code().doubt()), 300)
          + ".";
    }
    return covered.complete()
        ? "Certified: "
            + subject()
            + (exact ? " is exactly right" : " is within " + tolerance)
            + " on "
            + (covered.inputs() == 1 ? "" : "all ")
            + inputs
            + (table || shard != null ? "; nothing is claimed of other inputs." : ".")
        : "Interrupted: only "
            + (table || !covered.order().isEmpty() ? "the first " : "")
            + inputs
            + " were covered"
            + (covered.order().isEmpty()
                ? ""
                : ", counting in the order "
                    + String.join(", ", covered.order())
                    + " with the last fastest")
            + ". None of them failed; nothing is proved of the rest.";
  }

  private TextTable facts() {
    Certificate.Errors errors = certificate.errors();
    List<String> domain = certificate.claim().domain();
    TextTable facts = new TextTable();
    if (!domain.isEmpty()) {
      facts.row("domain", UserText.escape(String.join(" ", domain), 400));
    }
    if (!certificate.claim().question().equals(Question.mean().label())) {
      facts.row("asked", UserText.escape(certificate.claim().question(), 200));
    }
    String property = certificate.claim().property();
    if (property != null) {
      facts.row("property", UserText.escape(property, 400));
    }
    String doubt = certificate.claim().code().doubt();
    if (doubt != null && !certificate.coverage().isMerged() && certificate.coverage().complete()) {
      facts.row("warning", "the code is not identified: " + doubt);
    }
    facts.row("proven bound", Decimals.upward(errors.bound()));
    for (Certificate.Finding worst : errors.worst().stream().limit(1).toList()) {
      facts
          .row(worst.within() ? "worst input" : "counterexample", worst.named())
          .row("  exact", worst.decimal())
          .row(
              certificate.claim().code().command().isEmpty() ? "  fast" : "  output",
              worst.output())
          .row(
              "  error",
              worst.fault().isEmpty()
                  ? worst.error()
                      + (certificate.coverage().complete() ? ", confirmed by the exact solver" : "")
                  : worst.fault());
    }
    errors
        .worstRelative()
        .forEach(
            worst ->
                facts.row(
                    "relative error",
                    "at most "
                        + Decimals.upward(errors.relativeBound())
                        + ", on "
                        + worst.named()));
    if (certificate.certified() && Exact.compare(errors.relativeBound(), Rational.of(1, 2)) >= 0) {
      facts.row("warning", wording.of(TINY_ANSWERS));
    }
    String limit = certificate.claim().limit();
    if (limit != null && certificate.passed()) {
      facts.row("limit", limit);
    }
    if (CertificateJson.knowsDigits(certificate)) {
      facts.row(
          "print at least",
          UserText.count(errors.decimals(), "decimal")
              + ", or "
              + UserText.count(errors.significantDigits(), "significant digit"));
    }
    return facts;
  }

  private static TextTable table(List<Certificate.Finding> findings) {
    TextTable table = new TextTable().row("input", "exact", "output", "error");
    findings.forEach(
        each ->
            table.row(
                each.named(),
                each.decimal().replaceFirst("(\\.\\d{15})\\d+$", "$1"),
                UserText.escape(each.output(), 30),
                each.fault().isEmpty() ? each.error() : each.fault()));
    return table;
  }

  @Override
  public String text(Style style) {
    TextTable histogram = new TextTable().row("error from", "below", "inputs");
    certificate
        .histogram()
        .forEach(
            each ->
                histogram.row(
                    each.from(), each.below(), String.format(Locale.ROOT, "%,d", each.inputs())));
    List<Certificate.Finding> failing = certificate.failing();
    return style.verdict(certificate.certified(), verdict())
        + "\n"
        + facts().indented("  ")
        + "\n"
        + (failing.size() < 2
            ? ""
            : table(failing.subList(0, Math.min(FAILURES_SHOWN, failing.size()))).indented("  ")
                + (failing.size() > FAILURES_SHOWN
                    ? wording.of(
                        "  ...", Remedy.of("; ", Control.FAILURES, " FILE lists them all"), "\n")
                    : "")
                + "\n")
        + histogram.indented("  ");
  }

  @Override
  public Fields fields() {
    return CertificateJson.fields(certificate);
  }

  public String html() {
    Tolerance tolerance = certificate.claim().tolerance();
    String unit = Page.unit(tolerance);
    double limit = tolerance.limit().doubleValue();
    List<Chart> charts = new ArrayList<>();
    if (certificate.coverage().inputs() > 0) {
      charts.add(
          Charts.histogram(
              certificate.histogram(), unit, limit, certificate.coverage().failures() > 0));
      Charts.of("Error over the inputs", certificate.errors().map(), unit, limit)
          .ifPresent(charts::add);
    }
    return new Page(
            "trueodds certify " + certificate.claim().problem(),
            certificate.certified(),
            verdict(),
            facts().rows(),
            charts,
            List.of(
                new Page.Table(
                    "The worst inputs",
                    table(certificate.errors().worst()).rows(),
                    certificate.failing().size())),
            "")
        .html();
  }
}
