package dev.trueodds.solve.modular;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Solves one system for many values of its coefficients. The nodes are renumbered once in the order
 * of solving, so that memory is read in sequence, and each cycle is ordered once. Thread-safe.
 */
public final class RepeatedSolver {
  private final Components components;
  private final int root;
  private final Map<Integer, int[]> orders = new ConcurrentHashMap<>();

  /** The components must have no decision, and reach the node whose value is wanted. */
  public RepeatedSolver(Components given, int node) {
    Equations equations = given.equations();
    int[] renumbered = new int[equations.size()];
    for (int at = 0; at < given.reached(); at++) {
      renumbered[given.member(at)] = at;
    }
    EquationsBuilder rows = new EquationsBuilder(equations.coefficients());
    rows.newNodes(given.reached());
    for (int at = 0; at < given.reached(); at++) {
      rows.copy(at, equations, given.member(at), renumbered);
    }
    components = Components.of(rows.buildLike(equations));
    root = renumbered[node];
  }

  /** With the coefficients' values by id. Nothing if a pivot vanishes. */
  public OptionalLong solve(List<Rational> coefficients, BigInteger prime) {
    long[] residues =
        coefficients.stream().mapToLong(each -> each.mod(prime).longValue()).toArray();
    if (components.nextCycle(0) < 0) {
      return OptionalLong.of(sweep(new PrimeField(prime.longValue()), residues));
    }
    return ModularSolver.solve(components, prime.longValue(), residues, orders).stream()
        .mapToLong(values -> values[root])
        .findFirst();
  }

  /** With no cycle, each node comes after its successors. */
  private long sweep(PrimeField field, long[] residues) {
    Equations equations = components.equations();
    long[] weights = LongStream.of(residues).map(field::ofResidue).toArray();
    long[] values = new long[root + 1];
    for (int node = 0; node <= root; node++) {
      // A plain residue times one in Montgomery form is plain.
      long sum = residues[equations.constant(node)];
      for (int edge = equations.first(node), end = equations.end(node); edge < end; edge++) {
        sum =
            field.add(
                sum,
                field.multiply(weights[equations.weight(edge)], values[equations.target(edge)]));
      }
      values[node] = sum;
    }
    return values[root];
  }
}
