package dev.trueodds.solve.modular;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Part;
import dev.trueodds.equations.order.EliminationOrder;
import dev.trueodds.number.Rational;
import dev.trueodds.support.IndexQueue;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Solves a linear system modulo an odd prime below 2^62. The components only give an order. */
public final class ModularSolver {

  private static final long UNKNOWN = -1;

  private final Components components;
  private final Equations equations;
  private final PrimeField field;
  private final long[] coefficients;
  private final long[] values;
  private int[] rank = new int[0];

  private ModularSolver(Components components, long prime, long @Nullable [] residues) {
    this.components = components;
    equations = components.equations();
    field = new PrimeField(prime);
    coefficients =
        residues == null
            ? smallCoefficients()
            : LongStream.of(residues).map(field::ofResidue).toArray();
    values = new long[equations.size()];

    Arrays.fill(values, UNKNOWN);
  }

  /** Whether the modulus is one that this class can work in. */
  public static boolean supports(BigInteger modulus) {
    return modulus.testBit(0) && modulus.bitLength() <= 62 && modulus.isProbablePrime(64);
  }

  /**
   * The residue of each node that the components reach, or nothing if a pivot or a coefficient's
   * denominator vanishes. Otherwise the solution is unique, so it is that of the fractions.
   */
  public static Optional<long[]> solve(Components components, long prime) {
    return solve(components, prime, null, null);
  }

  /**
   * The same, with these residues in place of the coefficients, by id, and the cycles' orders kept.
   */
  static Optional<long[]> solve(
      Components components,
      long prime,
      long @Nullable [] residues,
      @Nullable Map<Integer, int[]> orders) {
    try {
      return Optional.of(new ModularSolver(components, prime, residues).solve(orders));
    } catch (ArithmeticException vanished) {
      return Optional.empty();
    }
  }

  /**
   * The others are UNKNOWN, as are those whose denominator may vanish. A part of a system may need
   * few.
   */
  private long[] smallCoefficients() {
    Coefficients numbers = equations.coefficients();
    long[] residues = new long[numbers.size()];
    if (residues.length > 8L * components.reached() && components.reached() < equations.size()) {
      Arrays.fill(residues, UNKNOWN);
      return residues;
    }
    Arrays.setAll(residues, id -> field.of(numbers.denominator(id)));
    field.invertAll(residues);
    Arrays.setAll(
        residues,
        id ->
            residues[id] == 0
                ? UNKNOWN
                : field.multiply(residues[id], field.of(numbers.numerator(id))));
    return residues;
  }

  /**
   * For each lone node that refers to itself with the weight p, in order: 1 / (1 - p), or 0 if
   * there is none.
   */
  private long[] loopFactors() {
    long[] factors =
        IntStream.iterate(components.nextCycle(0), c -> c >= 0, c -> components.nextCycle(c + 1))
            .filter(this::isLoop)
            .map(c -> components.member(components.from(c)))
            .mapToLong(
                node ->
                    field.subtract(
                        field.one(), coefficient(equations.weight(equations.edgeTo(node, node)))))
            .toArray();
    field.invertAll(factors);
    return factors;
  }

  private boolean isLoop(int component) {
    return components.size(component) == 1 && components.kind(component) == Components.Kind.CYCLE;
  }

  private long[] solve(@Nullable Map<Integer, int[]> orders) {
    long[] factors = loopFactors();
    int loops = 0;
    Part.Cutter cutter = new Part.Cutter(equations);
    Function<Integer, int[]> ordered =
        cycle -> EliminationOrder.of(components, cycle, cutter, Double.MAX_VALUE).nodes();
    for (int c = 0; c < components.count(); c++) {
      int node = components.member(components.from(c));
      switch (components.kind(c)) {
        case SUM -> values[node] = knownPart(node, false);
        case CLOSED ->
            Arrays.stream(components.members(c))
                .forEach(member -> values[member] = worthless(member));
        case CYCLE -> {
          if (isLoop(c) && factors[loops++] != 0) {
            values[node] = field.multiply(knownPart(node, true), factors[loops - 1]);
          } else {
            solveCycle(orders == null ? ordered.apply(c) : orders.computeIfAbsent(c, ordered));
          }
        }
        case CHOICE, GAME -> throw new IllegalArgumentException("the system has a decision");
      }
    }
    for (int at = 0; at < components.reached(); at++) {
      values[components.member(at)] = field.multiply(values[components.member(at)], 1);
    }
    return values;
  }

  /** A finite answer may pass through play that never ends only if that is worth nothing. */
  private long worthless(int node) {
    if (equations.constant(node) != Coefficients.ZERO || equations.endlessIsInfinite()) {
      throw new IllegalStateException("a finite answer rests on a loop that is not");
    }
    return 0;
  }

  /** The constant, plus the terms whose values are known. */
  private long knownPart(int node, boolean inCycle) {
    long sum = coefficient(equations.constant(node));
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      long value = values[equations.target(edge)];
      if (value != UNKNOWN) {
        sum = field.add(sum, field.multiply(coefficient(equations.weight(edge)), value));
      } else if (!inCycle) {
        throw new IllegalStateException("the components are out of order");
      }
    }
    return sum;
  }

  /** Gaussian elimination, one row at a time in a dense work vector. */
  private void solveCycle(int[] order) {
    int size = order.length;
    rank = rank.length == 0 ? new int[equations.size()] : rank;
    for (int i = 0; i < size; i++) {
      rank[order[i]] = i;
    }
    int[][] columns = new int[size][];
    long[][] weights = new long[size][];
    long[] constants = new long[size];
    long[] work = new long[size];
    IndexQueue present = new IndexQueue(size);
    for (int i = 0; i < size; i++) {
      long constant = knownPart(order[i], true);
      for (int edge = equations.first(order[i]); edge < equations.end(order[i]); edge++) {
        if (values[equations.target(edge)] == UNKNOWN) {
          work[rank[equations.target(edge)]] = coefficient(equations.weight(edge));
          present.add(rank[equations.target(edge)]);
        }
      }
      for (int k = present.takeBelow(i); k >= 0; k = present.takeBelow(i)) {
        constant = field.add(constant, field.multiply(work[k], constants[k]));
        addRow(work, present, work[k], columns[k], weights[k]);
        work[k] = 0;
      }
      long scale = work[i] == 0 ? field.one() : field.inverse(field.subtract(field.one(), work[i]));
      work[i] = 0;
      present.takeBelow(i + 1);
      constants[i] = field.multiply(constant, scale);
      columns[i] = new int[present.size()];
      weights[i] = new long[columns[i].length];
      for (int at = 0; at < columns[i].length; at++) {
        int k = present.takeBelow(size);
        columns[i][at] = k;
        weights[i][at] = field.multiply(work[k], scale);
        work[k] = 0;
      }
    }
    for (int i = size - 1; i >= 0; i--) {
      long value = constants[i];
      for (int at = 0; at < columns[i].length; at++) {
        value = field.add(value, field.multiply(weights[i][at], values[order[columns[i][at]]]));
      }
      values[order[i]] = value;
    }
  }

  private void addRow(long[] work, IndexQueue present, long weight, int[] columns, long[] weights) {
    for (int at = 0; at < columns.length; at++) {
      if (work[columns[at]] == 0) {
        present.add(columns[at]);
      }
      work[columns[at]] = field.add(work[columns[at]], field.multiply(weight, weights[at]));
    }
  }

  private long coefficient(int id) {
    if (coefficients[id] == UNKNOWN) {
      Rational value = equations.coefficients().get(id);
      coefficients[id] =
          field.multiply(field.of(value.numerator()), field.inverse(field.of(value.denominator())));
    }
    return coefficients[id];
  }
}
