package dev.trueodds.equations;

import dev.trueodds.support.IntList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The strongly connected components reachable from some roots, successors first. Within a component
 * the members are in depth-first finishing order, so the one entered first comes last.
 */
public final class Components {
  private static final int UNSEEN = 0;
  private static final int DONE = Integer.MAX_VALUE;

  /** In a smaller system, a search from the roots stays in the cache. */
  private static final int LARGE = 100_000;

  private final Equations equations;
  private final int[] members;
  private final int[] position;
  private final IntList starts;
  private final BitSet cyclic = new BitSet();

  /** The cyclic components that have several members, a decision, or no way out. */
  private final BitSet tangled = new BitSet();

  private Components(Equations equations) {
    this.equations = equations;
    members = new int[equations.size()];
    position = new int[equations.size()];
    starts = new IntList(equations.size() + 1);
    starts.add(0);
  }

  /** The components of all nodes. */
  public static Components of(Equations equations) {
    return of(equations, upTo(equations.size()));
  }

  /** Tarjan's algorithm on explicit stacks, in linear time. */
  public static Components of(Equations equations, int[] roots) {
    Components components = new Components(equations);
    if (equations.size() >= LARGE
        && roots.length < equations.size()
        && components.placeBackwards(roots)) {
      return components;
    }
    Search search = components.new Search();
    for (int root : roots) {
      if (search.low[root] == UNSEEN) {
        search.from(root);
      }
    }
    return components;
  }

  /**
   * A game that only moves on, or stays, was explored in the opposite of the order for solving.
   * Returns false, with nothing placed, unless every edge from a node that the roots reach leads to
   * no earlier one.
   */
  private boolean placeBackwards(int[] roots) {
    boolean[] reached = new boolean[equations.size()];
    Arrays.stream(roots).forEach(root -> reached[root] = true);
    BitSet loops = new BitSet(reached.length);
    for (int node = 0; node < reached.length; node++) {
      for (int edge = equations.first(node), end = reached[node] ? equations.end(node) : 0;
          edge < end;
          edge++) {
        int target = equations.target(edge);
        if (target < node) {
          return false;
        }
        reached[target] = true;
        if (target == node) {
          loops.set(node);
        }
      }
    }
    for (int node = reached.length - 1, placed = 0; node >= 0; node--) {
      if (reached[node]) {
        position[node] = placed;
        members[placed++] = node;
        close(placed, loops.get(node));
      }
    }
    return true;
  }

  /** Ends a component at a position. */
  private void close(int end, boolean isCyclic) {
    int component = count();
    starts.add(end);
    if (isCyclic) {
      int node = members[end - 1];
      cyclic.set(component);
      if (size(component) > 1
          || equations.isDecision(node)
          || (!equations.ends(node) && equations.end(node) - equations.first(node) == 1)) {
        tangled.set(component);
      }
    }
  }

  /** The nodes 0 to {@code count - 1}. */
  public static int[] upTo(int count) {
    int[] nodes = new int[count];
    for (int node = 0; node < count; node++) {
      nodes[node] = node;
    }
    return nodes;
  }

  private final class Search {
    /** The least visit number that a node reaches; DONE once its component is out. */
    final int[] low = new int[equations.size()];

    final IntList path = new IntList();
    final IntList finished = new IntList();
    int visits;
    int placed;

    void from(int root) {
      enter(root);
      while (path.size() > 0) {
        advance();
      }
    }

    /** A node whose successors are all out is a component at once, and skips the stacks. */
    private void enter(int node) {
      int edge = equations.first(node);
      int end = equations.end(node);
      while (edge < end && low[equations.target(edge)] == DONE) {
        edge++;
      }
      if (edge == end) {
        place(node);
        close(placed, false);
        return;
      }
      low[node] = ++visits;
      path.add(node);
      path.add(visits);
      path.add(finished.size());
      path.add(edge);
    }

    /** Enters the next unseen successor of the deepest node, or else finishes that node. */
    private void advance() {
      int top = path.size() - 4;
      int node = path.get(top);
      int least = low[node];
      for (int edge = path.get(top + 3), end = equations.end(node); edge < end; edge++) {
        int reached = low[equations.target(edge)];
        if (reached == UNSEEN) {
          low[node] = least;
          path.set(top + 3, edge);
          enter(equations.target(edge));
          return;
        }
        least = Math.min(least, reached);
      }
      low[node] = least;
      finished.add(node);
      if (least == path.get(top + 1)) {
        emit(path.get(top + 2));
      }
      path.truncate(top);
    }

    private void emit(int from) {
      int node = finished.get(from);
      boolean isCyclic = finished.size() - from > 1 || loops(node);
      for (int i = from; i < finished.size(); i++) {
        place(finished.get(i));
      }
      finished.truncate(from);
      close(placed, isCyclic);
    }

    private void place(int node) {
      low[node] = DONE;
      position[node] = placed;
      members[placed++] = node;
    }

    private boolean loops(int node) {
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (equations.target(edge) == node) {
          return true;
        }
      }
      return false;
    }
  }

  public Equations equations() {
    return equations;
  }

  public int count() {
    return starts.size() - 1;
  }

  /** The number of nodes reached. */
  public int reached() {
    return starts.get(count());
  }

  /** The position of a component's first member. */
  public int from(int component) {
    return starts.get(component);
  }

  /** The position after a component's last member. */
  public int to(int component) {
    return starts.get(component + 1);
  }

  public int member(int at) {
    return members[at];
  }

  public boolean reaches(int node) {
    return position[node] < reached() && members[position[node]] == node;
  }

  public int position(int node) {
    return position[node];
  }

  public int[] members(int component) {
    return Arrays.copyOfRange(members, from(component), to(component));
  }

  /** What it takes to solve a component. */
  public enum Kind {
    /** One chance node whose successors are all solved. */
    SUM,
    /** One decision whose options are all solved. */
    CHOICE,
    /** A cycle that holds a decision. */
    GAME,
    /** A linear cycle that play never leaves. */
    CLOSED,
    /** Any other cycle. */
    CYCLE
  }

  public Kind kind(int component) {
    if (!isCyclic(component)) {
      return equations.isDecision(members[from(component)]) ? Kind.CHOICE : Kind.SUM;
    }
    if (!tangled.get(component)) {
      return Kind.CYCLE;
    }
    if (hasDecision(component)) {
      return Kind.GAME;
    }
    return isClosed(component) ? Kind.CLOSED : Kind.CYCLE;
  }

  /** Whether the component's equations refer to themselves. */
  public boolean isCyclic(int component) {
    return cyclic.get(component);
  }

  private boolean hasDecision(int component) {
    for (int at = from(component); at < to(component); at++) {
      if (equations.isDecision(members[at])) {
        return true;
      }
    }
    return false;
  }

  /** Whether play can neither end in the component nor leave it. */
  public boolean isClosed(int component) {
    int from = from(component);
    for (int at = from; at < to(component); at++) {
      int node = members[at];
      if (equations.ends(node)) {
        return false;
      }
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        if (position[equations.target(edge)] < from) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether the last member is a hub: every other one refers only to earlier ones and to it. */
  public boolean endsInHub(int component) {
    int hub = to(component) - 1;
    for (int at = from(component); at < hub; at++) {
      for (int edge = equations.first(members[at]); edge < equations.end(members[at]); edge++) {
        int successor = position[equations.target(edge)];
        if (successor >= at && successor != hub) {
          return false;
        }
      }
    }
    return true;
  }

  /** The members, by place, at which a loop closes: one that comes no later refers to them. */
  public BitSet hubs(int component) {
    BitSet hubs = new BitSet();
    for (int at = from(component); at < to(component); at++) {
      for (int edge = equations.first(members[at]); edge < equations.end(members[at]); edge++) {
        if (position[equations.target(edge)] >= at) {
          hubs.set(position[equations.target(edge)] - from(component));
        }
      }
    }
    return hubs;
  }

  /** The first cyclic component from this one on, or -1. */
  public int nextCycle(int from) {
    return cyclic.nextSetBit(from);
  }

  /** As {@link #nextCycle}, but passes over a lone chance node that play leaves in the end. */
  public int nextTangle(int from) {
    return tangled.nextSetBit(from);
  }

  /** Whether some cycle holds a decision. */
  public boolean decidesInCycle() {
    for (int c = nextTangle(0); c >= 0; c = nextTangle(c + 1)) {
      if (hasDecision(c)) {
        return true;
      }
    }
    return false;
  }

  public int size(int component) {
    return to(component) - from(component);
  }
}
