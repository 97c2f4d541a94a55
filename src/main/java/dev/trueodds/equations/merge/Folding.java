package dev.trueodds.equations.merge;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/**
 * Shrinks a system in one pass from the end of the game, and changes no value (hash-consing). A
 * component is written down with each outside successor replaced by its stand-in. If the same was
 * written before, that one stands in for it. So does a successor whose value it must have.
 */
public final class Folding {
  /** A smaller system is solved in about the time that folding takes. */
  private static final int FEWEST_NODES = 30_000;

  /**
   * The pass gives up once it has kept so many nodes more than a third of those that it has seen.
   */
  private static final int ALLOWANCE = 4_000;

  /** A cycle of more than this part of the system can have few copies, and is folded within. */
  private static final int OPENED_SHARE = 16;

  private static final int PAYS = Equations.GAINS | Equations.LOSES;
  private static final int DECIDES = Equations.MAX | Equations.MIN;
  private static final int NONE = -1;

  private final Components components;
  private final Equations equations;

  /** For each node, the kept one that has its value. */
  private final int[] standIn;

  /**
   * The kept components. Each is its length and its first node, and then for each member: flags,
   * constant, exit, the count of edges, and each edge's target and weight. A target inside the
   * component is the complement of its place there.
   */
  private final IntList text = new IntList();

  private final LongIntMap textAt = new LongIntMap();

  // For each kept node: a node that it stands for, the signs of the rewards that it can reach, and
  // the first text whose latest successor it is.
  private final IntList origins = new IntList();
  private final IntList signs = new IntList();
  private final IntList firstUsers = new IntList();

  private long[] row = new long[16];
  private int zero = NONE;

  // Of the component in hand: its members' flags, the signs that it can reach, whether play can end
  // in it, and the earliest and the latest of its outside successors.
  private int flags;
  private int reached;
  private boolean ends;
  private int earliest;
  private int latest;

  private Folding(Components components) {
    this.components = components;
    equations = components.equations();
    standIn = new int[equations.size()];
  }

  /** A system with the same values at its starts; nothing if it would not be much smaller. */
  public static Optional<Explored> of(Explored explored, Components components) {
    return components.reached() < FEWEST_NODES
        ? Optional.empty()
        : of(explored, components, ALLOWANCE);
  }

  /** Beside a large cycle the pass costs so little that it is never given up. */
  static Optional<Explored> of(Explored explored, Components components, int allowance) {
    // Folding within a cycle treats its hubs apart, which would hide its symmetry from a lumping.
    int large =
        Lumping.mayPay(components)
            ? Integer.MAX_VALUE
            : Math.max(allowance, components.reached() / OPENED_SHARE);
    boolean persists = false;
    for (int c = components.nextCycle(0); c >= 0; c = components.nextCycle(c + 1)) {
      persists |= components.size(c) > large;
    }
    Folding folding = new Folding(components);
    for (int c = 0; c < components.count(); c++) {
      if (components.size(c) > large) {
        folding.open(c);
      } else {
        folding.fold(components.from(c), components.to(c), components.isCyclic(c));
      }
      if (!persists && folding.origins.size() > allowance + components.to(c) / 3) {
        return Optional.empty();
      }
    }
    return Optional.of(
        explored.merged(folding.build(), node -> folding.standIn[node], folding.origins::get));
  }

  /** Keeps a cycle's hubs as they are. Without them it has no loop, and folds node by node. */
  private void open(int component) {
    int from = components.from(component);
    BitSet hubs = components.hubs(component);
    // What a hub can reach is not known yet, so it counts as able to reach both signs.
    reached = PAYS;
    hubs.stream().forEach(hub -> standIn[components.member(from + hub)] = newNode(from + hub));
    for (int at = from; at < components.to(component); at++) {
      if (hubs.get(at - from)) {
        write(at, at + 1, false, standIn[components.member(at)]);
      } else {
        fold(at, at + 1, false);
      }
    }
  }

  /** Folds the nodes between two positions as one. */
  private void fold(int from, int to, boolean cyclic) {
    int start = write(from, to, cyclic, origins.size());
    boolean worthless = reached == 0 && !equations.endlessIsInfinite();
    int common = worthless ? zero : onlyPassesOn(cyclic) ? latest : NONE;
    if (common != NONE) {
      text.truncate(start);
    }
    int first = common != NONE ? common : keep(start, from, to);
    for (int at = from; at < to; at++) {
      standIn[components.member(at)] = common != NONE ? common : first + at - from;
    }
    zero = worthless ? first : zero;
  }

  /** Writes the text of the nodes between two positions, and returns where it starts. */
  private int write(int from, int to, boolean cyclic, int firstNode) {
    int start = text.size();
    flags = reached = 0;
    ends = false;
    earliest = Integer.MAX_VALUE;
    latest = NONE;
    text.add(0);
    text.add(firstNode);
    for (int at = from; at < to; at++) {
      writeRow(components.member(at), from, cyclic);
    }
    text.set(start, text.size() - start);
    return start;
  }

  /**
   * Whether the component pays nothing and has one way out, which good play takes for sure. In a
   * cycle that needs every decision to be of a player who likes that way no less than staying.
   */
  private boolean onlyPassesOn(boolean cyclic) {
    if (earliest != latest || ends || (flags & PAYS) != 0) {
      return false;
    }
    int leavers =
        equations.endlessIsInfinite()
            ? Equations.MIN
            : ((reached & Equations.LOSES) == 0 ? Equations.MAX : 0)
                | ((reached & Equations.GAINS) == 0 ? Equations.MIN : 0);
    return !cyclic || (flags & DECIDES & ~leavers) == 0;
  }

  private void writeRow(int node, int from, boolean cyclic) {
    int count = equations.end(node) - equations.first(node);
    row = count <= row.length ? row : new long[2 * count];
    for (int i = 0, edge = equations.first(node); i < count; i++, edge++) {
      int next = equations.target(edge);
      int target =
          cyclic && components.position(next) >= from
              ? ~(components.position(next) - from)
              : standIn[next];
      row[i] = ((long) target << 32) | equations.weight(edge);
    }
    if (count > 1) {
      Arrays.sort(row, 0, count);
    }
    flags |= equations.flags(node);
    reached |= equations.flags(node) & PAYS;
    ends |= equations.ends(node);
    text.add(equations.flags(node));
    text.add(equations.constant(node));
    text.add(equations.exit(node));
    text.add(0);
    int edges = text.size();
    for (int i = 0; i < count; i++) {
      int target = (int) (row[i] >> 32);
      int last = text.size() - 1;
      if (i == 0 || target != text.get(last - 1)) {
        writeEdge(target, (int) row[i]);
      } else if (!equations.isDecision(node)) {
        text.set(last, equations.coefficients().plus(text.get(last), (int) row[i]));
      }
    }
    text.set(edges - 1, (text.size() - edges) / 2);
  }

  private void writeEdge(int target, int weight) {
    text.add(target);
    text.add(weight);
    if (target >= 0) {
      reached |= signs.get(target);
      earliest = Math.min(earliest, target);
      latest = Math.max(latest, target);
    }
  }

  /** Returns the first node of the component that was just written, or of its earlier copy. */
  private int keep(int start, int from, int to) {
    int earlier = remember(start);
    if (earlier != start && isCopy(start, earlier)) {
      text.truncate(start);
      return text.get(earlier + 1);
    }
    for (int at = from; at < to; at++) {
      newNode(at);
    }
    return text.get(start + 1);
  }

  private int newNode(int at) {
    origins.add(components.member(at));
    signs.add(reached);
    firstUsers.add(NONE);
    return origins.size() - 1;
  }

  /**
   * Where a text like the last one starts. Most new texts are the first to lead to their latest
   * successor, and are found by it without a visit to the large table.
   */
  private int remember(int start) {
    if (latest != NONE && firstUsers.get(latest) == NONE) {
      firstUsers.set(latest, start);
    }
    if (latest != NONE && isCopy(start, firstUsers.get(latest))) {
      return firstUsers.get(latest);
    }
    long key = 0;
    for (int i = start + 2; i < text.size(); i++) {
      key = (key ^ (key >>> 29) ^ text.get(i)) * 0x9E3779B97F4A7C15L + 1;
    }
    if (textAt.get(key) < 0) {
      textAt.put(key, start);
    }
    return textAt.get(key);
  }

  private boolean isCopy(int start, int earlier) {
    boolean same = text.get(start) == text.get(earlier);
    for (int i = 2; same && i < text.get(start); i++) {
      same = text.get(start + i) == text.get(earlier + i);
    }
    return same;
  }

  private Equations build() {
    Equations.Nodes nodes = new Equations.Nodes(origins.size());
    nodes.size = origins.size();
    IntList targets = new IntList();
    IntList weights = new IntList();
    for (int start = 0; start < text.size(); start += text.get(start)) {
      for (int at = start + 2, node = text.get(start + 1); at < start + text.get(start); node++) {
        nodes.flags[node] = (byte) text.get(at++);
        nodes.constant[node] = text.get(at++);
        nodes.exit[node] = text.get(at++);
        nodes.first[node] = targets.size();
        for (int left = text.get(at++); left > 0; left--) {
          int target = text.get(at++);
          targets.add(target >= 0 ? target : text.get(start + 1) + ~target);
          weights.add(text.get(at++));
        }
        nodes.end[node] = targets.size();
      }
    }
    return new Equations(
        equations.coefficients(),
        equations.endlessIsInfinite(),
        nodes,
        targets.toArray(),
        weights.toArray());
  }
}
