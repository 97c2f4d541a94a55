package dev.trueodds.equations;

import dev.trueodds.number.Rational;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Collects {@link Equations}. Rows nest, as a step does round a decision: {@link #open} starts a
 * row on top of the unfinished ones, and the calls that add to a row add to the top one.
 */
public final class EquationsBuilder {
  private static final int REMEMBERED_ADDITIONS = 2000;

  /** So many edges of a row are searched one by one, and only the others are indexed. */
  private static final int SHORT_ROW = 8;

  // The keys of a row's long sums, beside the positions of its pending edges.
  private static final int CONSTANT = -1;
  private static final int EXIT = -2;

  private final Coefficients coefficients;
  private Equations.Nodes nodes;
  private int[] target;
  private int[] weight;
  private int edges;

  private int[] pendingTarget = new int[16];
  private int[] pendingWeight = new int[16];
  private int pending;
  private long[] sorted = new long[0];

  /** Where a target sits among the pending edges. Stale entries are told by looking there. */
  private int[] pendingAt = new int[0];

  /** Pairs of a target and the place that an inner row overwrote for it. */
  private final IntList displaced = new IntList();

  private final IntList outerRows = new IntList();
  private int openRows;
  private LongIntMap endings = new LongIntMap();

  private int rowStart;
  private int rowConstant;
  private int rowExit;
  private int rowFlags;

  /** How many terms the top row has added up, and its sums once they are too many to remember. */
  private int additions;

  private final Map<Integer, RunningSum> longSums = new HashMap<>();

  public EquationsBuilder(Coefficients coefficients) {
    this(coefficients, 16, 16);
  }

  /** Reserves room for about so many nodes and edges. */
  public EquationsBuilder(Coefficients coefficients, int expectedNodes, int expectedEdges) {
    this.coefficients = coefficients;
    nodes = new Equations.Nodes(expectedNodes + 1);
    target = new int[expectedEdges];
    weight = new int[expectedEdges];
  }

  public Coefficients coefficients() {
    return coefficients;
  }

  public int nodeCount() {
    return nodes.size;
  }

  public int edgeCount() {
    return edges;
  }

  /** Reserves a node, to be defined later by {@link #close} or {@link #decide}. */
  public int newNode() {
    if (nodes.size == nodes.first.length) {
      nodes = nodes.copy(2 * nodes.size);
    }
    return nodes.size++;
  }

  public void newNodes(int count) {
    for (int i = 0; i < count; i++) {
      newNode();
    }
  }

  /** Adds to the top row the edges of another system's node, moved by an offset. */
  public void moveLike(Equations source, int node, int offset) {

    for (int edge = source.first(node); edge < source.end(node); edge++) {
      move(offset + source.target(edge), source.weight(edge));
    }
  }

  public void open() {
    settle();
    if (openRows++ > 0) {
      outerRows.add(displaced.size());
      outerRows.add(rowStart);
      outerRows.add(rowConstant);
      outerRows.add(rowExit);
      outerRows.add(rowFlags);
    }
    rowStart = pending;
    rowConstant = Coefficients.ZERO;
    rowExit = Coefficients.ZERO;
    rowFlags = 0;
  }

  /** Adds a move with a positive probability. Moves to one target merge. */
  public void move(int successor, int probability) {
    int at = placeOf(successor);
    if (at >= 0) {
      pendingWeight[at] = plus(at, pendingWeight[at], probability);
      return;
    }
    if (pending == pendingTarget.length) {
      pendingTarget = Arrays.copyOf(pendingTarget, 2 * pending);
      pendingWeight = Arrays.copyOf(pendingWeight, 2 * pending);
    }
    pendingTarget[pending] = successor;
    pendingWeight[pending++] = probability;
    if (pending - rowStart > SHORT_ROW) {
      index(pending - 1);
    }
  }

  /** Where the top row has an edge to a target, or -1. */
  private int placeOf(int successor) {
    for (int at = rowStart, end = Math.min(pending, rowStart + SHORT_ROW); at < end; at++) {
      if (pendingTarget[at] == successor) {
        return at;
      }
    }
    int at =
        pending - rowStart > SHORT_ROW && successor < pendingAt.length ? pendingAt[successor] : -1;
    return at >= rowStart && at < pending && pendingTarget[at] == successor ? at : -1;
  }

  private void index(int at) {
    if (pendingTarget[at] >= pendingAt.length) {
      pendingAt = Arrays.copyOf(pendingAt, Math.max(nodes.first.length, 2 * pendingTarget[at] + 1));
    }
    if (openRows > 1) {
      displaced.add(pendingTarget[at]);
      displaced.add(pendingAt[pendingTarget[at]]);
    }
    pendingAt[pendingTarget[at]] = at;
  }

  public void reward(int amount, int probability) {
    if (additions >= REMEMBERED_ADDITIONS) {
      reward(coefficients.get(amount), probability);
    } else if (amount != Coefficients.ZERO) {
      rowConstant = plus(CONSTANT, rowConstant, coefficients.times(probability, amount));
      rowFlags |= coefficients.signum(amount) > 0 ? Equations.GAINS : Equations.LOSES;
    }
  }

  /** Whether the top row is so long that its rewards are better given by value than by id. */
  public boolean rowIsLong() {
    return additions >= REMEMBERED_ADDITIONS;
  }

  /** Adds a reward to a long row. */
  public void reward(Rational amount, int probability) {
    if (amount.signum() != 0) {
      Rational chance = coefficients.get(probability);
      longSum(CONSTANT)
          .add(
              amount.numerator().multiply(chance.numerator()),
              amount.denominator().multiply(chance.denominator()));
      rowFlags |= amount.signum() > 0 ? Equations.GAINS : Equations.LOSES;
    }
  }

  /** The coefficients keep every partial sum, so those of a long row are kept out of them. */
  private int plus(int key, int sum, int term) {
    if (++additions <= REMEMBERED_ADDITIONS || sum == Coefficients.ZERO) {
      return coefficients.plus(sum, term);
    }
    longSum(key).add(coefficients.get(term).numerator(), coefficients.get(term).denominator());
    return sum;
  }

  private RunningSum longSum(int key) {
    return longSums.computeIfAbsent(key, unused -> new RunningSum());
  }

  private void settle() {
    if (additions >= REMEMBERED_ADDITIONS) {
      longSums.forEach(
          (key, sum) -> {
            int total = coefficients.id(sum.total());
            switch (key) {
              case CONSTANT -> rowConstant = coefficients.plus(rowConstant, total);
              case EXIT -> rowExit = coefficients.plus(rowExit, total);
              default -> pendingWeight[key] = coefficients.plus(pendingWeight[key], total);
            }
          });
      longSums.clear();
    }
    additions = 0;
  }

  public void end(int probability) {
    rowExit = plus(EXIT, rowExit, probability);
  }

  /** Whether nothing has been added to the top row. */
  public boolean rowIsEmpty() {
    return pending == rowStart && rowFlags == 0 && rowExit == Coefficients.ZERO;
  }

  /** Makes the top row the equation of a reserved node. */
  public void close(int node) {
    settle();
    int count = pending - rowStart;
    reserveEdges(node, count);
    for (int i = 0, at = edges - count; i < count; i++) {
      target[at + i] = pendingTarget[rowStart + i];
      weight[at + i] = pendingWeight[rowStart + i];
    }
    nodes.constant[node] = rowConstant;
    nodes.exit[node] = rowExit;
    nodes.flags[node] = (byte) rowFlags;
    discard();
  }

  /** Returns a node whose value is that of the top row: an existing one where that will do. */
  public int close() {
    settle();
    boolean onlyMoves = pending == rowStart + 1 && rowFlags == 0 && rowExit == Coefficients.ZERO;
    boolean onlyEnds = pending == rowStart;
    int node = onlyMoves ? pendingTarget[rowStart] : onlyEnds ? endings.get(rowConstant) : -1;
    if (node >= 0) {
      discard();
      return node;
    }
    node = newNode();
    if (onlyEnds) {
      endings.put(rowConstant, node);
    }
    close(node);
    return node;
  }

  /** Drops the top row. */
  public void discard() {
    settle();
    pending = rowStart;
    if (--openRows > 0) {
      resumeOuterRow();
    }
  }

  private void resumeOuterRow() {
    rowFlags = outerRows.removeLast();
    rowExit = outerRows.removeLast();
    rowConstant = outerRows.removeLast();
    rowStart = outerRows.removeLast();
    while (displaced.size() > outerRows.get(outerRows.size() - 1)) {
      int at = displaced.removeLast();
      pendingAt[displaced.removeLast()] = at;
    }
    outerRows.removeLast();
  }

  /** Makes a reserved node a decision among other nodes. */
  public void decide(int node, Player player, IntList options) {
    reserveEdges(node, options.size());
    for (int i = 0; i < options.size(); i++) {
      target[nodes.first[node] + i] = options.get(i);
      weight[nodes.first[node] + i] = Coefficients.ONE;
    }
    nodes.constant[node] = nodes.exit[node] = Coefficients.ZERO;
    nodes.flags[node] = player == Player.MAX ? Equations.MAX : Equations.MIN;
  }

  /** Gives a reserved node the equation of another system's node, with its targets renumbered. */
  public void copy(int node, Equations source, int sourceNode, int[] renumbered) {
    int from = source.first(sourceNode);
    int count = source.end(sourceNode) - from;
    reserveEdges(node, count);
    for (int i = 0; i < count; i++) {
      target[nodes.first[node] + i] = renumbered[source.target(from + i)];
      weight[nodes.first[node] + i] = source.weight(from + i);
    }
    nodes.constant[node] = source.constant(sourceNode);
    nodes.exit[node] = source.exit(sourceNode);
    nodes.flags[node] = source.flags(sourceNode);
  }

  /** As {@link #copy}, but edges that come to one target merge, and are sorted by their targets. */
  public void copyMerging(int node, Equations source, int sourceNode, int[] renumbered) {
    int from = source.first(sourceNode);
    int count = source.end(sourceNode) - from;
    sorted = count <= sorted.length ? sorted : new long[2 * count];
    for (int i = 0; i < count; i++) {
      sorted[i] = ((long) renumbered[source.target(from + i)] << 32) | source.weight(from + i);
    }
    Arrays.sort(sorted, 0, count);
    open();
    for (int i = 0; i < count; i++) {
      move((int) (sorted[i] >> 32), (int) sorted[i]);
    }
    settle();
    if (source.isDecision(sourceNode)) {
      Arrays.fill(pendingWeight, rowStart, pending, Coefficients.ONE);
    }
    rowConstant = source.constant(sourceNode);
    rowExit = source.exit(sourceNode);
    rowFlags = source.flags(sourceNode);
    close(node);
  }

  /** Drops every node and row. */
  public void clear() {
    edges = nodes.size = pending = openRows = additions = 0;
    outerRows.truncate(0);
    displaced.truncate(0);
    longSums.clear();
    endings = endings.isEmpty() ? endings : new LongIntMap();
  }

  /** Whether a node only ends the game, as those that {@link #close()} shares do. */
  public boolean onlyEnds(int node) {
    return nodes.first[node] == nodes.end[node];
  }

  /** The target of a node's first edge. */
  public int firstTarget(int node) {
    return target[nodes.first[node]];
  }

  /**
   * The node that {@link #close()} gives for a row like one of another builder's that only ends.
   */
  public int endingLike(EquationsBuilder other, int node) {
    open();
    rowConstant = coefficients.id(other.coefficients.get(other.nodes.constant[node]));
    rowExit = Coefficients.ONE;
    rowFlags = other.nodes.flags[node];
    return close();
  }

  /** As {@link #copy}, from a builder with other coefficients. See {@link Coefficients#take}. */
  public void take(int node, EquationsBuilder other, int its, int[] renumbered, int[] known) {
    int from = other.nodes.first[its];
    int count = other.nodes.end[its] - from;
    int at = edges;
    reserveEdges(node, count);
    for (int i = 0; i < count; i++) {
      target[at + i] = renumbered[other.target[from + i]];
      weight[at + i] = coefficients.take(other.coefficients, other.weight[from + i], known);
    }
    int constant = other.nodes.constant[its];
    int exit = other.nodes.exit[its];
    nodes.constant[node] =
        constant == Coefficients.ZERO
            ? constant
            : coefficients.take(other.coefficients, constant, known);
    nodes.exit[node] =
        exit == Coefficients.ZERO ? exit : coefficients.take(other.coefficients, exit, known);
    nodes.flags[node] = other.nodes.flags[its];
  }

  /**
   * Drops the nodes from this one on. Their rows must be the last that were made, in their order.
   */
  public void truncate(int node) {
    edges = nodes.first[node];
    nodes.size = node;
  }

  /**
   * Whether the nodes from {@code first} on have the rows of as many earlier ones, but for names.
   */
  public boolean repeats(int first, int earlier) {
    boolean same = true;
    for (int node = first, twin = earlier; same && node < nodes.size; node++, twin++) {
      int count = nodes.end[node] - nodes.first[node];
      same =
          count == nodes.end[twin] - nodes.first[twin]
              && nodes.flags[node] == nodes.flags[twin]
              && nodes.constant[node] == nodes.constant[twin]
              && nodes.exit[node] == nodes.exit[twin];
      for (int edge = nodes.first[node], its = nodes.first[twin];
          same && edge < nodes.end[node];
          edge++, its++) {
        same =
            weight[edge] == weight[its]
                && (target[edge] >= first
                    ? target[edge] - first == target[its] - earlier
                    : target[edge] == target[its] && target[its] < earlier);
      }
    }
    return same && earlier + nodes.size - first <= first;
  }

  /** A hash of the rows from a node on. It is equal where {@link #repeats} holds. */
  public long hash(int first) {
    long hash = 0;
    for (int node = first; node < nodes.size; node++) {
      hash = mix(hash, nodes.constant[node], nodes.flags[node]);
      for (int edge = nodes.first[node]; edge < nodes.end[node]; edge++) {
        hash =
            mix(hash, target[edge] >= first ? first + ~target[edge] : target[edge], weight[edge]);
      }
    }
    return hash;
  }

  private static long mix(long hash, int a, int b) {
    return (hash ^ (hash >>> 29) ^ ((long) a << 32) ^ b) * 0x9E3779B97F4A7C15L + 1;
  }

  private void reserveEdges(int node, int count) {
    if (edges + count > target.length) {
      target = Arrays.copyOf(target, edges + count + edges / 2);
      weight = Arrays.copyOf(weight, target.length);
    }
    nodes.first[node] = edges;
    edges += count;
    nodes.end[node] = edges;
  }

  /** Shares the arrays, so the result holds only until the builder is used again. */
  public Equations build(boolean endlessIsInfinite) {
    return new GameSystem(coefficients, endlessIsInfinite, nodes, target, weight);
  }

  /** As {@link #build}, for rows that have any weights and no exit. */
  public LinearSystem buildLinear() {
    return LinearSystem.of(coefficients, nodes, target, weight);
  }

  /** As {@link #build}, for rows that were copied from a system. */
  public Equations buildLike(Equations source) {
    return source.with(nodes, target, weight);
  }
}
