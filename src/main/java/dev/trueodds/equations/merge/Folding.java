package dev.trueodds.equations.merge;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import java.util.BitSet;
import java.util.Optional;

/**
 * Shrinks a system in one pass from the end of the game, and changes no value (hash-consing). A
 * component is copied with each outside successor replaced by its stand-in. If the same rows were
 * kept before, those stand in for it. So does a successor whose value it must have.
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

  private final EquationsBuilder kept;

  /** The first node of a kept component, by the hash of its rows. */
  private final LongIntMap byHash = new LongIntMap();

  // For each kept node: a node that it stands for, the signs of the rewards that it can reach, and
  // the first component whose latest successor it is.
  private final IntList origins = new IntList();
  private final IntList signs = new IntList();
  private final IntList firstUsers = new IntList();

  /** The kept node that is worth nothing. */
  private int zero = NONE;

  /**
   * What a component does.
   *
   * @param flags those of all its members
   * @param signs those of the rewards that it can reach
   * @param latest with {@code earliest}, of the stand-ins of its outside successors
   */
  private record Outline(int flags, int signs, boolean ends, int earliest, int latest) {}

  private Folding(Components components) {
    this.components = components;
    equations = components.equations();
    standIn = new int[equations.size()];
    kept = new EquationsBuilder(equations.coefficients());
  }

  /** A system with the same values at its starts; nothing if it would not be much smaller. */
  public static Optional<Explored> of(Explored explored, Components components) {
    return components.reached() < FEWEST_NODES || explored.equations().coefficients().hasRepeats()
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
    for (int c = components.nextTangle(0); c >= 0; c = components.nextTangle(c + 1)) {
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
        explored.merged(
            folding.kept.buildLike(folding.equations),
            node -> folding.standIn[node],
            folding.origins::get));
  }

  /** Keeps a cycle's hubs as they are. Without them it has no loop, and folds node by node. */
  private void open(int component) {
    int from = components.from(component);
    BitSet hubs = components.hubs(component);
    // What a hub can reach is not known yet, so it counts as able to reach both signs.
    hubs.stream()
        .forEach(
            hub -> {
              standIn[components.member(from + hub)] = kept.newNode();
              note(from + hub, PAYS);
            });
    for (int at = from; at < components.to(component); at++) {
      if (!hubs.get(at - from)) {
        fold(at, at + 1, false);
      }
    }
    hubs.stream()
        .map(hub -> components.member(from + hub))
        .forEach(hub -> kept.copyMerging(standIn[hub], equations, hub, standIn));
  }

  /** Folds the nodes between two positions as one. */
  private void fold(int from, int to, boolean cyclic) {
    Outline outline = outline(from, to, cyclic);
    boolean worthless = outline.signs == 0 && !equations.endlessIsInfinite();
    int common = worthless ? zero : onlyPassesOn(outline, cyclic) ? outline.latest : NONE;
    int first = common != NONE ? common : keep(from, to, outline);
    for (int at = from; at < to; at++) {
      standIn[components.member(at)] = common != NONE ? common : first + at - from;
    }
    zero = worthless ? first : zero;
  }

  private Outline outline(int from, int to, boolean cyclic) {
    int flags = 0;
    int reached = 0;
    boolean ends = false;
    int earliest = Integer.MAX_VALUE;
    int latest = NONE;
    for (int at = from; at < to; at++) {
      int node = components.member(at);
      flags |= equations.flags(node);
      ends |= equations.ends(node);
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (!cyclic || components.position(equations.target(edge)) < from) {
          int next = standIn[equations.target(edge)];
          reached |= signs.get(next);
          earliest = Math.min(earliest, next);
          latest = Math.max(latest, next);
        }
      }
    }
    return new Outline(flags, reached | (flags & PAYS), ends, earliest, latest);
  }

  /**
   * Whether the component pays nothing and has one way out, which good play takes for sure. In a
   * cycle that needs every decision to be of a player who likes that way no less than staying.
   */
  private boolean onlyPassesOn(Outline outline, boolean cyclic) {
    if (outline.earliest != outline.latest || outline.ends || (outline.flags & PAYS) != 0) {
      return false;
    }
    int leavers =
        equations.endlessIsInfinite()
            ? Equations.MIN
            : ((outline.signs & Equations.LOSES) == 0 ? Equations.MAX : 0)
                | ((outline.signs & Equations.GAINS) == 0 ? Equations.MIN : 0);
    return !cyclic || (outline.flags & DECIDES & ~leavers) == 0;
  }

  /** Returns the first node of the component's copy, or of an earlier one that is the same. */
  private int keep(int from, int to, Outline outline) {
    int first = kept.nodeCount();
    for (int at = from; at < to; at++) {
      standIn[components.member(at)] = kept.newNode();
    }
    for (int at = from; at < to; at++) {
      kept.copyMerging(first + at - from, equations, components.member(at), standIn);
    }
    int earlier = twin(first, outline.latest);
    if (earlier != first) {
      kept.truncate(first);
      return earlier;
    }
    for (int at = from; at < to; at++) {
      note(at, outline.signs);
    }
    return first;
  }

  private void note(int at, int reached) {
    origins.add(components.member(at));
    signs.add(reached);
    firstUsers.add(NONE);
  }

  /**
   * The earliest component like the last one. Most new ones are the first to lead to their latest
   * successor, and are found by it without a visit to the large table.
   */
  private int twin(int first, int latest) {
    if (latest != NONE && firstUsers.get(latest) == NONE) {
      firstUsers.set(latest, first);
      return first;
    }
    if (latest != NONE && kept.repeats(first, firstUsers.get(latest))) {
      return firstUsers.get(latest);
    }
    long hash = kept.hash(first);
    int known = byHash.get(hash);
    if (known < 0) {
      byHash.put(hash, first);
    }
    return known >= 0 && kept.repeats(first, known) ? known : first;
  }
}
