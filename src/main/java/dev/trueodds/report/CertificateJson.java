package dev.trueodds.report;

import dev.trueodds.candidate.Candidate;
import dev.trueodds.certify.Certificate;
import dev.trueodds.number.Decimals;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of a certificate. A shard's also holds all that a merge needs. */
public final class CertificateJson {
  private static final int FORMAT_VERSION = 1;

  /**
   * A shard of format 1 has no split, files or property; a reader of that format must refuse ours.
   */
  static final int SHARD_FORMAT_VERSION = 2;

  private CertificateJson() {}

  /** Whether the fewest digits were worked out: they are for bare decimals that all passed. */
  static boolean knowsDigits(Certificate certificate) {
    return certificate.passed() && certificate.errors().decimals() >= 0;
  }

  static Fields fields(Certificate certificate) {
    Certificate.Claim claim = certificate.claim();
    Certificate.Coverage covered = certificate.coverage();
    Certificate.Errors errors = certificate.errors();
    Fields fields =
        new Fields()
            .with("formatVersion", covered.shard() == null ? FORMAT_VERSION : SHARD_FORMAT_VERSION)
            .with("problem", claim.problem())
            .with("quantity", claim.quantity())
            .with("question", claim.question())
            .with("standIn", claim.standsIn())
            .with("domain", claim.domain())
            .with("tolerance", claim.tolerance().limitText())
            .with("errorMeasure", claim.tolerance().measure().label())
            .with("certified", certificate.certified())
            .with("complete", covered.complete())
            .with("inputs", covered.inputs())
            .with("failures", covered.failures())
            .with("settledExactly", covered.settled())
            .with("bound", Decimals.upward(errors.bound()))
            .with("worst", first(errors.worst()))
            .with("relativeBound", Decimals.upward(errors.relativeBound()))
            .with("worstRelative", first(errors.worstRelative()))
            .with("fewestDecimals", knowsDigits(certificate) ? errors.decimals() : null)
            .with(
                "fewestSignificantDigits",
                knowsDigits(certificate) ? errors.significantDigits() : null)
            .with(
                "histogram",
                certificate.histogram().stream()
                    .map(
                        each ->
                            new Fields()
                                .with("from", each.from())
                                .with("below", each.below())
                                .with("inputs", each.inputs()))
                    .toList())
            .with("failing", certificate.failing().stream().map(CertificateJson::fields).toList())
            .with("subject", subject(claim));
    fields = covered.complete() ? fields : fields.with("stopped", covered.stop());
    fields = claim.limit() == null ? fields : fields.with("limit", claim.limit());
    fields = claim.exact() ? fields.with("comparedExactly", true) : fields;
    Certificate.Shard shard = covered.shard();
    return shard == null
        ? fields
        : fields.with(
            "shard",
            new Fields()
                .with("index", shard.index())
                .with("count", shard.count())
                .with("split", covered.split())
                .with("order", covered.order())
                .with("worst", errors.worst().stream().map(CertificateJson::ranked).toList())
                .with(
                    "worstRelative",
                    errors.worstRelative().stream().map(CertificateJson::ranked).toList())
                .with("classes", errors.histogram())
                .with("decimals", errors.decimals())
                .with("significantDigits", errors.significantDigits())
                .with(
                    "axes",
                    Stream.of(errors.map().across(), errors.map().down())
                        .map(axis -> List.of(axis.name(), axis.low(), axis.step(), axis.values()))
                        .toList())
                .with(
                    "cells",
                    errors.map().cells().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(" "))));
  }

  private static Fields subject(Certificate.Claim claim) {
    Candidate.Identity code = claim.code();
    Fields subject =
        new Fields()
            .with("version", claim.version())
            .with("model", claim.model())
            .with("kind", code.kind().toString())
            .with(code.kind() == Candidate.Kind.TABLE ? "table" : "program", code.sha256())
            .with("command", code.command());
    if (!code.command().isEmpty()) {
      subject.with(
          "files",
          code.files().entrySet().stream()
              .map(file -> new Fields().with("name", file.getKey()).with("sha256", file.getValue()))
              .toList());
    }
    subject = claim.property() == null ? subject : subject.with("property", claim.property());
    return code.doubt() == null ? subject : subject.with("unidentified", code.doubt());
  }

  private static @Nullable Fields first(List<Certificate.Finding> findings) {
    return findings.isEmpty() ? null : fields(findings.get(0));
  }

  private static Fields fields(Certificate.Finding finding) {
    Fields fields =
        new Fields()
            .with("input", finding.input())
            .with("fast", Fields.number(finding.output()))
            .with("decimal", finding.decimal())
            .with("error", finding.error())
            .with("relativeError", finding.relativeError());
    return finding.fault().isEmpty() ? fields : fields.with("fault", finding.fault());
  }

  private static Fields ranked(Certificate.Finding finding) {
    return fields(finding)
        .with("named", finding.named())
        .with("output", finding.output())
        .with("within", finding.within())
        .with("rank", Double.toString(finding.rank()))
        .with("position", finding.position());
  }
}
