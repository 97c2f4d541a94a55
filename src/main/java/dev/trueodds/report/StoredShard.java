package dev.trueodds.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.candidate.ProgramFiles;
import dev.trueodds.certify.Certificate;
import dev.trueodds.mark.ErrorMap;
import dev.trueodds.model.RefusedException;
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
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The certificate of a shard as {@link CertificateJson} writes it. Only nullable keys may be left
 * out.
 */
public record StoredShard(
    int formatVersion,
    String problem,
    String quantity,
    String question,
    List<String> domain,
    String tolerance,
    ErrorMeasure errorMeasure,
    @JsonSetter(nulls = Nulls.SET) @Nullable Boolean comparedExactly,
    boolean complete,
    long inputs,
    long failures,
    long settledExactly,
    String bound,
    String relativeBound,
    Subject subject,
    Share shard) {

  record Subject(
      String version,
      String model,
      Candidate.Kind kind,
      List<String> command,
      @JsonSetter(nulls = Nulls.SET) @Nullable String program,
      @JsonSetter(nulls = Nulls.SET) @Nullable List<Hashed> files,
      @JsonSetter(nulls = Nulls.SET) @Nullable String property,
      @JsonSetter(nulls = Nulls.SET) @Nullable String unidentified) {}

  record Hashed(String name, String sha256) {}

  record Share(
      int index,
      int count,
      @JsonSetter(nulls = Nulls.SET) @Nullable String split,
      List<String> order,
      List<Certificate.Finding> worst,
      List<Certificate.Finding> worstRelative,
      List<Long> classes,
      int decimals,
      int significantDigits,
      List<ErrorMap.Axis> axes,
      String cells) {}

  /** Stands for {@link Certificate.Finding}, whose fault is stored only if there is one. */
  private interface Faultless {
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    String fault();
  }

  public static Certificate read(Path file) {
    ObjectMapper mapper =
        JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .withConfigOverride(
                ErrorMap.Axis.class,
                axis -> axis.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)))
            .addMixIn(Certificate.Finding.class, Faultless.class)
            .build();
    try {
      JsonNode json = mapper.readTree(InputText.read(file));
      int format = json.path("formatVersion").asInt();
      if (format > CertificateJson.SHARD_FORMAT_VERSION) {
        throw new RefusedException(
            file + " has format " + format + ", which needs a newer trueodds");
      }
      if (format < 1 || !json.has("shard")) {
        throw new Refusal(
            file + " is not the certificate of a shard",
            Remedy.of(", as certify ", Control.SHARD, " K/N ", Control.FORMAT, " json writes it"));
      }
      return mapper.treeToValue(json, StoredShard.class).certificate();
    } catch (JsonProcessingException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new RefusedException(
          file
              + " is damaged or incomplete: "
              + UserText.escape(String.valueOf(e.getMessage()), 100),
          e);
    }
  }

  private Certificate certificate() {
    Certificate certificate =
        new Certificate(
            new Certificate.Claim(
                problem,
                quantity,
                question,
                domain,
                new Tolerance(NumberText.parse(tolerance), errorMeasure),
                Boolean.TRUE.equals(comparedExactly),
                subject.version,
                subject.model,
                subject.property,
                code()),
            new Certificate.Coverage(
                new Certificate.Shard(shard.index, shard.count),
                formatVersion == 1 ? "as in format 1" : shard.split,
                complete ? null : Halted.INTERRUPTED,
                shard.order,
                inputs,
                failures,
                settledExactly),
            new Certificate.Errors(
                exact(bound),
                exact(relativeBound),
                shard.worst,
                shard.worstRelative,
                shard.classes,
                shard.decimals,
                shard.significantDigits,
                ErrorMap.of(
                    shard.axes.get(0),
                    shard.axes.get(1),
                    Stream.of(shard.cells.split(" ")).map(Double::valueOf).toList())));
    boolean hasItsParts =
        formatVersion == 1
            || (shard.split != null && (subject.command.isEmpty() || subject.files != null));
    if (!hasItsParts
        || shard.classes.stream().mapToLong(count -> count).sum() != inputs
        || certificate.failing().isEmpty() != (failures == 0)
        || subject.kind == Candidate.Kind.TABLE
        || subject.kind == Candidate.Kind.FUNCTION
        || shard.index < 1
        || shard.index > shard.count) {
      throw new IllegalArgumentException("its parts do not agree");
    }
    return certificate;
  }

  private Candidate.Identity code() {
    Map<String, String> files = new TreeMap<>();
    requireNonNullElse(subject.files, List.<Hashed>of())
        .forEach(file -> files.put(file.name, file.sha256));
    return new Candidate.Identity(
        subject.kind,
        subject.program,
        subject.command,
        files,
        formatVersion == 1 && !subject.command.isEmpty()
            ? ProgramFiles.doubtOfOneHash(subject.command)
            : subject.unidentified);
  }

  private static Exact exact(String bound) {
    return bound.equals("Infinity") ? Infinity.POSITIVE : NumberText.parse(bound);
  }
}
