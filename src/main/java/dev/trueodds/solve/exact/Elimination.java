package dev.trueodds.solve.exact;

import dev.trueodds.equations.Part;
import dev.trueodds.support.Progress;
import java.util.BitSet;

/**
 * State elimination on integer rows, for a component whose rows stay short. The boundary stays
 * symbolic, so long outside values are touched only in the back substitution.
 */
final class Elimination {
  private Elimination() {}

  /** Fills in the values of the needed members, and of those they depend on. */
  static void solve(
      Part part,
      BitSet needed,
      Factored[] values,
      FactoredArithmetic arithmetic,
      Progress progress) {
    IntegerRow[] rows = new IntegerRow[part.inner()];
    for (int node = 0; node < rows.length; node++) {
      IntegerRow row = new IntegerRow(part, node);
      int reducedBits = row.divisor.bitLength();
      while (!row.terms.isEmpty() && row.terms.firstKey() < node) {
        int column = row.terms.firstKey();
        row.substitute(column, rows[column]);
        reducedBits = Math.max(reducedBits, rows[column].divisor.bitLength());
        if (row.divisor.bitLength() > 3 * reducedBits + 64) {
          row.reduce();
          reducedBits = row.divisor.bitLength();
        }
      }
      row.isolate(node);
      row.reduce();
      rows[node] = row;
      if (needed.get(node)) {
        row.terms.headMap(rows.length).keySet().forEach(needed::set);
      }
      progress.advance("eliminating states", node, rows.length);
    }
    for (int node = needed.length() - 1; node >= 0; node = needed.previousSetBit(node - 1)) {
      values[node] =
          arithmetic.divide(rows[node].sumFrom(0, values, arithmetic), rows[node].divisor);
    }
  }
}
