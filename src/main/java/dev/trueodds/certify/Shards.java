package dev.trueodds.certify;

import static java.util.Objects.requireNonNull;

import dev.trueodds.candidate.Candidate;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.support.UserText;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the certificates of all shares of a domain into that of the whole. */
public final class Shards {
  private Shards() {}

  /** The certificates are given by the names of their files. */
  public static Certificate merge(List<Map.Entry<String, Certificate>> named) {
    Certificate first = named.get(0).getValue();
    int count = requireNonNull(first.coverage().shard()).count();
    Map.Entry<String, Certificate> identified =
        named.stream()
            .filter(each -> each.getValue().claim().code().doubt() == null)
            .findFirst()
            .orElse(named.get(0));
    Map<Integer, String> seen = new HashMap<>();
    for (Map.Entry<String, Certificate> each : named) {
      Certificate.Shard shard = requireNonNull(each.getValue().coverage().shard());
      if (!each.getValue().coverage().complete()) {
        throw new RefusedException(
            "%s is incomplete; run shard %s/%s again"
                .formatted(each.getKey(), shard.index(), shard.count()));
      }
      for (Map.Entry<String, Certificate> witness : List.of(named.get(0), identified)) {
        Optional<String> difference = difference(witness.getValue(), each.getValue());
        if (difference.isPresent()) {
          throw new RefusedException(
              each.getKey()
                  + " is a shard of another run than "
                  + witness.getKey()
                  + ": they differ in "
                  + difference.get());
        }
      }
      String other = seen.put(shard.index(), each.getKey());
      if (other != null) {
        throw new RefusedException(
            "shard %s/%s is repeated, in %s and %s"
                .formatted(shard.index(), count, other, each.getKey()));
      }
    }
    if (seen.size() < count) {
      throw new RefusedException(
          "shard %s/%s is missing"
              .formatted(
                  IntStream.rangeClosed(1, count)
                      .filter(index -> !seen.containsKey(index))
                      .findFirst()
                      .orElseThrow(),
                  count));
    }
    List<Certificate> all = named.stream().map(Map.Entry::getValue).toList();
    Certificate.Coverage coverage =
        new Certificate.Coverage(
            null,
            first.coverage().split(),
            null,
            first.coverage().order(),
            sum(all, Certificate.Coverage::inputs),
            sum(all, Certificate.Coverage::failures),
            sum(all, Certificate.Coverage::settled));
    if (coverage.inputs() == 0) {
      throw new RefusedException("no input in these ranges meets the model's condition");
    }
    return new Certificate(
        all.stream()
            .map(Certificate::claim)
            .filter(claim -> claim.code().doubt() != null)
            .findFirst()
            .orElse(first.claim()),
        coverage,
        all.stream().map(Certificate::errors).reduce(Shards::merge).orElseThrow());
  }

  /** The first thing in which two shards differ, of all that they must share. */
  private static Optional<String> difference(Certificate a, Certificate b) {
    Map<String, Function<Certificate, @Nullable Object>> parts = new LinkedHashMap<>();
    parts.put("the version of trueodds", each -> each.claim().version());
    parts.put("the count of shards", each -> requireNonNull(each.coverage().shard()).count());
    parts.put("the model", each -> each.claim().model());
    parts.put("the settings", each -> each.claim().domain());
    parts.put("the tolerance", each -> each.claim().tolerance());
    parts.put("the command", each -> each.claim().code().command());
    parts.put("what was run", each -> each.claim().code().kind());
    parts.put("how the domain was split", each -> each.coverage().split());
    parts.put("the order of the inputs", each -> each.coverage().order());
    parts.put("the property", each -> each.claim().property());
    parts.put("what was asked", each -> each.claim().of(Terms.STAND_IN));
    return parts.entrySet().stream()
        .filter(part -> !Objects.equals(part.getValue().apply(a), part.getValue().apply(b)))
        .map(Map.Entry::getKey)
        .findFirst()
        .or(() -> difference(a.claim().code(), b.claim().code()));
  }

  /** Where one has a doubt, a file that it lacks may be the one that changed as it ran. */
  private static Optional<String> difference(Candidate.Identity a, Candidate.Identity b) {
    boolean sure = a.doubt() == null && b.doubt() == null;
    return Stream.concat(a.files().keySet().stream(), b.files().keySet().stream())
        .filter(name -> sure || (a.files().containsKey(name) && b.files().containsKey(name)))
        .filter(name -> !Objects.equals(a.files().get(name), b.files().get(name)))
        .map(name -> "the program's file " + UserText.escape(name, 300))
        .findFirst()
        .or(
            () ->
                Optional.of("the program")
                    .filter(unused -> !Objects.equals(a.sha256(), b.sha256())));
  }

  private static long sum(List<Certificate> all, ToLongFunction<Certificate.Coverage> count) {
    return all.stream().map(Certificate::coverage).mapToLong(count).sum();
  }

  private static Certificate.Errors merge(Certificate.Errors a, Certificate.Errors b) {
    a.map().merge(b.map());
    return new Certificate.Errors(
        Collections.max(List.of(a.bound(), b.bound()), Exact::compare),
        Collections.max(List.of(a.relativeBound(), b.relativeBound()), Exact::compare),
        Tally.trimmed(
            Stream.concat(a.worst().stream(), b.worst().stream())
                .sorted(Certificate.Finding.WORST_FIRST)
                .toList(),
            Certificate.Finding::within),
        Stream.concat(a.worstRelative().stream(), b.worstRelative().stream())
            .sorted(
                Comparator.comparingDouble(Certificate.Finding::rank)
                    .reversed()
                    .thenComparingLong(Certificate.Finding::position))
            .limit(1)
            .toList(),
        IntStream.range(0, a.histogram().size())
            .mapToObj(i -> a.histogram().get(i) + b.histogram().get(i))
            .toList(),
        Math.max(a.decimals(), b.decimals()),
        Math.max(a.significantDigits(), b.significantDigits()),
        a.map());
  }
}
