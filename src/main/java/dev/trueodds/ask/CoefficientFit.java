package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Equations;
import dev.trueodds.number.Polynomial;
import dev.trueodds.number.Rational;
import dev.trueodds.number.RationalFunction;
import dev.trueodds.solve.Fitting;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each coefficient of a system as a function of the unknown, from its values in the same system at
 * other points.
 */
final class CoefficientFit {
  private final Equations reference;
  private final List<Rational> points = new ArrayList<>();

  /** For each point, the values by the reference's ids; null for an id that is not used. */
  private final List<@Nullable Rational[]> values = new ArrayList<>();

  /** The ids of weights and exits. */
  private final BitSet chances = new BitSet();

  private final Map<Integer, RationalFunction> functions = new HashMap<>();

  /** The reference must be of a random point, so that one id has one function. */
  CoefficientFit(Equations reference, Rational point) {
    this.reference = reference;
    add(reference, point);
  }

  /** Returns false, and takes nothing, if the system has another shape. */
  boolean add(Equations other, Rational point) {
    int[] ids = new int[reference.coefficients().size()];
    Arrays.fill(ids, -1);
    boolean same = other.size() == reference.size();
    for (int node = 0; same && node < reference.size(); node++) {
      int edges = reference.end(node) - reference.first(node);
      same =
          other.end(node) - other.first(node) == edges
              && other.ends(node) == reference.ends(node)
              && matches(ids, reference.constant(node), other, other.constant(node))
              && matches(ids, reference.exit(node), other, other.exit(node));
      chances.set(reference.exit(node));
      for (int i = 0, ours = reference.first(node), theirs = other.first(node);
          same && i < edges;
          i++, ours++, theirs++) {
        same =
            other.target(theirs) == reference.target(ours)
                && matches(ids, reference.weight(ours), other, other.weight(theirs));
        chances.set(reference.weight(ours));
      }
    }
    if (same) {
      points.add(point);
      values.add(
          IntStream.of(ids)
              .mapToObj(id -> id < 0 ? null : other.coefficients().get(id))
              .toArray(Rational[]::new));
    }
    return same;
  }

  private static boolean matches(int[] ids, int own, Equations other, int its) {
    ids[own] = ids[own] < 0 ? its : ids[own];
    return ids[own] == its
        || other.coefficients().get(ids[own]).equals(other.coefficients().get(its));
  }

  /** Whether the points so far fix every function, with one to spare. */
  boolean isFixed() {
    for (int id = 0; id < values.get(0).length; id++) {
      int own = id;
      if (values.get(0)[id] != null
          && functions.computeIfAbsent(
                  id, unused -> fit(values.stream().map(all -> requireNonNull(all[own])).toList()))
              == null) {
        return false;
      }
    }
    return true;
  }

  private @Nullable RationalFunction fit(List<Rational> own) {
    if (own.size() > 1 && own.stream().distinct().count() == 1) {
      return RationalFunction.of(own.get(0));
    }
    Fitting.Samples samples =
        new Fitting.Samples() {
          @Override
          public Rational point(int index) {
            return points.get(index);
          }

          @Override
          public OptionalLong residue(int index, BigInteger prime) {
            return OptionalLong.of(own.get(index).mod(prime).longValue());
          }
        };
    return Fitting.of(samples, points.size(), Progress.NONE)
        .filter(
            found ->
                IntStream.range(0, own.size())
                    .allMatch(i -> found.at(points.get(i)).equals(Optional.of(own.get(i)))))
        .orElse(null);
  }

  RationalFunction function(int id) {
    return requireNonNull(functions.get(id));
  }

  /** By id, with 0 for those that are not used. Nothing at a pole. */
  Optional<List<Rational>> at(Rational point) {
    List<Rational> all =
        IntStream.range(0, values.get(0).length)
            .mapToObj(
                id ->
                    functions.containsKey(id) ? function(id).at(point) : Optional.of(Rational.ZERO))
            .flatMap(Optional::stream)
            .toList();
    return Optional.of(all).filter(unused -> all.size() == values.get(0).length);
  }

  /** The graph is the same wherever none of these is 0. */
  List<Polynomial> critical() {
    return functions.entrySet().stream()
        .flatMap(
            each ->
                chances.get(each.getKey())
                    ? Stream.of(each.getValue().numerator(), each.getValue().denominator())
                    : Stream.of(each.getValue().denominator()))
        .filter(each -> each.degree() > 0)
        .map(Polynomial::primitive)
        .distinct()
        .sorted(Comparator.comparingInt(Polynomial::degree))
        .toList();
  }
}
