package dev.trueodds.solve;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.GameSystem;
import dev.trueodds.equations.merge.Folding;
import dev.trueodds.equations.merge.Lumping;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.enclose.Enclosures;
import dev.trueodds.solve.exact.TooLongException;
import dev.trueodds.solve.exact.TunedSolver;
import dev.trueodds.solve.game.FiniteGame;
import dev.trueodds.solve.modular.ModularSolver;
import dev.trueodds.solve.modular.Substitution;
import dev.trueodds.solve.reference.Arithmetic;
import dev.trueodds.solve.reference.PlainSolver;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An explored system, prepared for solving. It makes enclosures, exact values, residues and doubles
 * of its roots on demand, each at most once. Not thread-safe.
 */
public final class Game {
  /** A system up to this many nodes, and of short coefficients, is quickest solved exactly. */
  private static final int SMALL_NODES = 300;

  private static final int SMALL_BITS = 20_000;

  private final Explored explored;
  private final int[] roots;

  /** The system before like nodes were merged. Doubles round as they would in it. */
  private final Explored written;

  private final Method method;
  private final Progress progress;
  private final KnownFractions fractions;
  private final Map<BigInteger, Optional<long[]>> residues = new HashMap<>();
  private final FiniteGame finite;
  private @Nullable Enclosures enclosures;
  private @Nullable Fine fine;

  private @Nullable Game unmerged;
  private @Nullable FloatRun doubles;
  private final boolean small;

  /** Enclosures of the roots within 2^-bits. */
  private record Fine(int bits, IntFunction<Interval> interval) {}

  /** Only the roots, and the nodes that finite ones reach, can be asked about. */
  public Game(Explored explored, int[] roots, Method method, Progress progress) {
    this(explored, explored, Components.of(explored.equations(), roots), roots, method, progress);
  }

  private Game(
      Explored explored,
      Explored written,
      Components reached,
      int[] roots,
      Method method,
      Progress progress) {
    this.explored = explored;
    this.written = written;
    finite = FiniteGame.of(reached, roots, explored.names());
    this.roots = roots;
    this.method = method;
    this.progress = progress;
    fractions = new KnownFractions(this, roots);
    small = method == Method.PLAIN || isSmall(finite.components(), roots);
  }

  /** For the values of {@link #root}s alone, so that like states may be merged. */
  public static Game ofStarts(Explored explored, Method method, Progress progress) {
    Components listed = Components.of(explored.equations(), explored.starts());
    Explored merged =
        method == Method.PLAIN ? explored : Folding.of(explored, listed).orElse(explored);
    Components components = componentsOf(merged, listed);
    if (method != Method.PLAIN && Lumping.mayPay(components)) {
      merged = Lumping.of(merged, progress).orElse(merged);
      components = componentsOf(merged, components);
    }
    return new Game(merged, explored, components, merged.starts(), method, progress);
  }

  private static Components componentsOf(Explored explored, Components known) {
    return known.equations().equals(explored.equations())
        ? known
        : Components.of(explored.equations(), explored.starts());
  }

  /** The value of one of the starts, by its place among them. */
  public Value root(int index) {
    return value(roots[index], written.starts()[index]);
  }

  /** This game with the nodes that the model has. */
  public Game asWritten() {
    if (unmerged == null) {
      unmerged =
          written.equals(explored) ? this : new Game(written, written.starts(), method, progress);
    }
    return unmerged;
  }

  public Explored explored() {
    return explored;
  }

  /** The components that the finite roots reach, without the options that have infinite values. */
  public Components components() {
    return finite.components();
  }

  public Value value(int node) {
    return value(node, node);
  }

  private Value value(int node, int writtenNode) {
    Infinity infinity = finite.infinity(node);
    return infinity != null ? Value.of(infinity) : new NodeValue(this, node, writtenNode);
  }

  Enclosures enclosures() {
    if (enclosures == null) {
      enclosures = Enclosures.of(components(), progress);
    }
    return enclosures;
  }

  /** Whether enclosures prove a decision's option strictly worse than another. */
  public boolean isWorse(int node, int edge) {
    return enclosures().isWorse(node, edge);
  }

  /** The edges of {@link #components} that look best; a guess where options nearly tie. */
  public int[] likelyPolicy() {
    return enclosures().policy().clone();
  }

  /** About how often play from the first root meets some nodes, under a policy that ends there. */
  public double visits(int[] policy, IntPredicate counted) {
    Components counting =
        Components.of(
            components()
                .equations()
                .under(policy)
                .paying(node -> counted.test(node) ? Coefficients.ONE : Coefficients.ZERO, false),
            roots);
    return Enclosures.of(counting, Progress.NONE).values().high(roots[0]);
  }

  /** Whether the fraction costs so little that nothing is gained by going round it. */
  boolean prefersExact(int node) {
    return small || fractions.has(node);
  }

  /** Whether an error in a value cannot grow on its way to the roots. */
  boolean averages() {
    return finite.equations() instanceof GameSystem;
  }

  private static boolean isSmall(Components components, int[] roots) {
    Equations equations = components.equations();
    long bits = Math.max(components.reached(), roots.length) > SMALL_NODES ? SMALL_BITS : 0;
    for (int at = 0; at < components.reached() && bits < SMALL_BITS; at++) {
      int member = components.member(at);
      for (int edge = equations.first(member); edge < equations.end(member); edge++) {
        bits += equations.coefficients().get(equations.weight(edge)).denominator().bitLength();
      }
    }
    return bits < SMALL_BITS;
  }

  /** An enclosure within about 2^-bits, from fixed point; null if the system has no such bound. */
  @Nullable Interval enclosure(int node, int bits) {
    if (averages() && (fine == null || bits > fine.bits)) {
      int[] wanted = finite.finite(roots);
      Pruned pruned = pruned(wanted);
      // There are fewer than 2^31 components, and each adds one cut.
      int kept = bits + 64;
      TunedSolver solver =
          TunedSolver.solveTruncated(
              pruned.components, wanted, pruned.policy, kept, progress.quiet());
      Rational radius = Rational.dyadic(BigInteger.valueOf(pruned.components.count()), -kept);
      fine = new Fine(bits + 32, root -> Interval.around(solver.value(root), radius));
    }
    return fine == null ? null : fine.interval.apply(node);
  }

  KnownFractions fractions() {
    return fractions;
  }

  /** Solves for all roots at once. */
  public void solveRoots(boolean pruning) {
    fractions.keep(roots, pruning ? solve(roots) : solveUnpruned(roots));
  }

  public Solution solve(int[] nodes) {
    return solve(nodes, Long.MAX_VALUE);
  }

  /** Throws {@link TooLongException} once a fraction passes about so many bits. */
  Solution solve(int[] nodes, long maxBits) {
    return solve(nodes, pruned(finite.finite(nodes)), maxBits);
  }

  /** As {@link #solve}, but no option is dropped on the word of an enclosure. */
  private Solution solveUnpruned(int[] nodes) {
    Components reached = reachedFrom(finite.finite(nodes));
    return solve(
        nodes,
        reached.decidesInCycle() ? Pruned.from(reached, likelyPolicy()) : Pruned.none(reached),
        Long.MAX_VALUE);
  }

  private Components reachedFrom(int[] nodes) {
    return Arrays.equals(nodes, finite.finite(roots))
        ? components()
        : Components.of(finite.equations(), nodes);
  }

  /** Prunes only if a decision lies in a cycle: elsewhere exact comparison is cheap. */
  private Pruned pruned(int[] nodes) {
    return method == Method.TUNED && components().decidesInCycle()
        ? Pruned.of(components(), enclosures(), nodes, explored.names())
        : Pruned.none(reachedFrom(nodes));
  }

  private Solution solve(int[] nodes, Pruned pruned, long maxBits) {
    progress.solvingExactly(true);
    try {
      if (method == Method.PLAIN) {
        PlainSolver<BigFraction> solver =
            PlainSolver.solve(pruned.components, Arithmetic.fractions(), progress);
        return new Solution(
            finite,
            nodes,
            pruned.components,
            solver.policy(),
            node -> Rational.from(solver.value(node)));
      }
      TunedSolver solver =
          TunedSolver.solve(
              pruned.components, finite.finite(nodes), pruned.policy, maxBits, progress);
      return new Solution(finite, nodes, pruned.components, pruned.policy, solver::value);
    } finally {
      progress.solvingExactly(false);
    }
  }

  /** The residue by a solve modulo the prime; nothing where only the fraction can tell. */
  Optional<Residue> residue(int node, BigInteger modulus) {
    return residues
        .computeIfAbsent(modulus, this::solveModulo)
        .map(values -> Residue.of(Rational.of(values[node]), modulus));
  }

  private Optional<long[]> solveModulo(BigInteger modulus) {
    if (!ModularSolver.supports(modulus)) {
      return Optional.empty();
    }
    Components linear = components();
    if (linear.equations().hasDecisions()) {
      int[] wanted = finite.finite(roots);
      linear = Components.of(new BestPlay(this, wanted).linear(), wanted);
    }
    Optional<long[]> values = ModularSolver.solve(linear, modulus.longValue());
    if (values.isPresent()) {
      new Substitution(linear.equations(), modulus.longValue()).requireAll(linear, values.get());
    }
    return values;
  }

  /** The equations solved in floating point of so many bits; 53 is Java's own {@code double}. */
  public FloatRun inFloats(int bits) {
    return new FloatRun(
        finite, PlainSolver.solve(components(), Arithmetic.floats(bits), progress.quiet()));
  }

  double inDoubles(int node) {
    if (doubles == null) {
      doubles = inFloats(53);
    }
    return doubles.value(node);
  }

  public int[] finiteRoots() {
    return finite.finite(roots);
  }
}
