package dev.trueodds.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.candidate.ProgramFiles;
import dev.trueodds.certify.Certificate;
import dev.trueodds.mark.ErrorMap;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Tolerance;
import dev.trueodds.support.Control;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The stored form of a certificate. A shard's also holds all that a merge needs. */
public final class CertificateJson {
  private static final int FORMAT_VERSION = 1;

  /**
   * A shard of format 1 has no split, files or property; a reader of that format must refuse ours.
   */
  private static final int SHARD_FORMAT_VERSION = 2;

  private static final String SPLIT_OF_FORMAT_1 = "as in format 1";
  private static final List<String> KINDS = List.of("stand-in", "fast path", "program", "stream");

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
            .with("kind", code.kind())
            .with(code.kind().equals("table") ? "table" : "program", code.sha256())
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

  /** Reads the certificate of a shard. */
  public static Certificate readShard(Path file) {
    try {
      JsonNode json = new ObjectMapper().readTree(InputText.read(file));
      int format = json.path("formatVersion").asInt();
      if (format > SHARD_FORMAT_VERSION) {
        throw new RefusedException(
            file + " has format " + format + ", which needs a newer trueodds");
      }
      if (format < 1 || !json.has("shard")) {
        throw new Refusal(
            file + " is not the certificate of a shard",
            Remedy.of(", as certify ", Control.SHARD, " K/N ", Control.FORMAT, " json writes it"));
      }
      return shard(json, format);
    } catch (JsonProcessingException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new RefusedException(
          file
              + " is damaged or incomplete: "
              + UserText.escape(String.valueOf(e.getMessage()), 100),
          e);
    }
  }

  private static Certificate shard(JsonNode json, int format) {
    JsonNode subject = json.required("subject");
    JsonNode shard = json.required("shard");
    Certificate.Claim claim =
        new Certificate.Claim(
            text(json, "problem"),
            text(json, "quantity"),
            text(json, "question"),
            each(json, "domain", JsonNode::asText),
            new Tolerance(
                NumberText.parse(text(json, "tolerance")),
                ErrorMeasure.valueOf(text(json, "errorMeasure").toUpperCase(Locale.ROOT))),
            json.path("comparedExactly").asBoolean(),
            text(subject, "version"),
            text(subject, "model"),
            subject.path("property").textValue(),
            code(subject, format));
    Certificate.Coverage covered =
        new Certificate.Coverage(
            new Certificate.Shard(shard.required("index").asInt(), shard.required("count").asInt()),
            format == 1 ? SPLIT_OF_FORMAT_1 : text(shard, "split"),
            json.required("complete").asBoolean() ? null : Halted.INTERRUPTED,
            each(shard, "order", JsonNode::asText),
            json.required("inputs").asLong(),
            json.required("failures").asLong(),
            json.required("settledExactly").asLong());
    List<ErrorMap.Axis> axes =
        each(
            shard,
            "axes",
            axis ->
                new ErrorMap.Axis(
                    axis.required(0).asText(),
                    axis.required(1).asDouble(),
                    axis.required(2).asDouble(),
                    axis.required(3).asLong()));
    Certificate.Errors errors =
        new Certificate.Errors(
            bound(json, "bound"),
            bound(json, "relativeBound"),
            each(shard, "worst", CertificateJson::finding),
            each(shard, "worstRelative", CertificateJson::finding),
            each(shard, "classes", JsonNode::asLong),
            shard.required("decimals").asInt(),
            shard.required("significantDigits").asInt(),
            ErrorMap.of(
                axes.get(0),
                axes.get(1),
                Stream.of(text(shard, "cells").split(" ")).map(Double::valueOf).toList()));
    Certificate certificate = new Certificate(claim, covered, errors);
    int index = requireNonNull(covered.shard()).index();
    if (errors.histogram().stream().mapToLong(count -> count).sum() != covered.inputs()
        || certificate.failing().isEmpty() != (covered.failures() == 0)
        || !KINDS.contains(claim.code().kind())
        || index < 1
        || index > covered.shard().count()) {
      throw new IllegalArgumentException("its parts do not agree");
    }
    return certificate;
  }

  private static Candidate.Identity code(JsonNode subject, int format) {
    List<String> command = each(subject, "command", JsonNode::asText);
    Map<String, String> files = new TreeMap<>();
    if (format > 1 && !command.isEmpty()) {
      subject
          .required("files")
          .forEach(file -> files.put(text(file, "name"), text(file, "sha256")));
    }
    return new Candidate.Identity(
        text(subject, "kind"),
        subject.path("program").textValue(),
        command,
        files,
        format == 1 && !command.isEmpty()
            ? ProgramFiles.doubtOfOneHash(command)
            : subject.path("unidentified").textValue());
  }

  private static Certificate.Finding finding(JsonNode json) {
    return new Certificate.Finding(
        text(json, "input"),
        text(json, "named"),
        text(json, "output"),
        text(json, "decimal"),
        text(json, "error"),
        text(json, "relativeError"),
        json.path("fault").asText(""),
        json.required("within").asBoolean(),
        Double.parseDouble(text(json, "rank")),
        json.required("position").asLong());
  }

  private static Exact bound(JsonNode json, String key) {
    return text(json, key).equals("Infinity")
        ? Infinity.POSITIVE
        : NumberText.parse(text(json, key));
  }

  private static String text(JsonNode json, String key) {
    return json.required(key).asText();
  }

  private static <T> List<T> each(JsonNode json, String key, Function<JsonNode, T> read) {
    return StreamSupport.stream(json.required(key).spliterator(), false).map(read).toList();
  }
}
