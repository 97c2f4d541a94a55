package dev.trueodds.source.java.replay;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One thread's store of equations from earlier explorations. A pure step that is given the same
 * state and reads the same inputs takes the same path, so its equation is the same whatever the
 * other inputs are. Only an equation that leads straight to states is kept.
 */
public final class SharedRows {
  private static final int MOST_KINDS = 8;
  private static final int MOST_COEFFICIENTS = 4096;

  /**
   * Sharing stops for good if, after so many explorations, under a quarter of the steps were saved.
   */
  private static final int PATIENCE = 200;

  /** About what a state costs in the atlas, and a row and an edge on a shelf. */
  private static final int STATE_BYTES = 100;

  private static final int ROW_BYTES = 30;
  private static final int EDGE_BYTES = 8;

  private static final int NONE = -1;

  /** The bytes that the shelves may take, and the atlas too. */
  private final long room;

  /** All systems draw on these, so that an equation can be copied as it is. */
  private final Coefficients coefficients = new Coefficients();

  /** Numbers the states of all explorations. */
  private final ValueTable atlas = new ValueTable(this::nextId);

  /** The sets of inputs that steps were seen to read. */
  private final Set<Long> kinds = new LinkedHashSet<>();

  /** The least recently used comes first. */
  private final Map<InputReads.Seen, Shelf> shelves = new LinkedHashMap<>(16, 0.75f, true);

  private long bytes;
  private long uses;
  private long statesTried;
  private long statesRestored;

  /**
   * The equations of the states whose steps read the same values. Their targets are ids in the
   * atlas.
   */
  private static final class Shelf {
    final long read;
    final Equations rows;

    /** By id, one more than the state's row; by row, the branches that its step has. */
    final int[] rowOf;

    final IntList branches;
    final long bytes;

    Shelf(long read, EquationsBuilder rows, int[] rowOf, IntList branches) {
      this.read = read;
      this.rows = rows.build(false);
      this.rowOf = rowOf;
      this.branches = branches;
      bytes =
          (long) ROW_BYTES * rows.nodeCount()
              + (long) EDGE_BYTES * rows.edgeCount()
              + (long) Integer.BYTES * rowOf.length;
    }
  }

  public SharedRows() {
    this(Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 8 / Parallel.threads()));
  }

  public SharedRows(long room) {
    this.room = room;
  }

  private int nextId() {
    return atlas.size();
  }

  public Coefficients coefficients() {
    return coefficients;
  }

  public ValueTable atlas() {
    return atlas;
  }

  public boolean isFutile() {
    return uses > PATIENCE && 4 * statesRestored <= statesTried;
  }

  public boolean isClogged() {
    return coefficients.size() > MOST_COEFFICIENTS || (long) STATE_BYTES * atlas.size() > room;
  }

  /** An empty store, which remembers how well this one paid. */
  public SharedRows emptied() {
    SharedRows empty = new SharedRows(room);
    empty.uses = uses;
    empty.statesTried = statesTried;
    empty.statesRestored = statesRestored;
    return empty;
  }

  /** One exploration's use of the store. */
  public final class Use {
    private final Object model;
    private final EquationsBuilder rows;
    private final ValueTable states;
    private final List<Shelf> open = new ArrayList<>();

    /** By node: its step's branches, or 0; and the inputs that it read. */
    private int[] branches = new int[atlas.size()];

    private long[] read = new long[atlas.size()];

    /** What the steps that were replayed have read. */
    private final Set<Long> replayed = new LinkedHashSet<>();

    public Use(Object model, EquationsBuilder rows, ValueTable states) {
      this.model = model;
      this.rows = rows;
      this.states = states;

      kinds.forEach(
          kind ->
              Optional.ofNullable(shelves.get(new InputReads.Seen(model, kind)))
                  .ifPresent(open::add));
      uses++;
    }

    /**
     * Defines a plain state's node from a shelf. Returns the branches of its step, or 0 if it is on
     * none.
     */
    public int restore(int node) {
      statesTried++;
      int id = states.id(node);
      for (int i = 0; i < open.size() && id != NONE; i++) {
        Shelf shelf = open.get(i);
        int row = id < shelf.rowOf.length ? shelf.rowOf[id] - 1 : NONE;
        if (row != NONE) {
          for (int edge = shelf.rows.first(row), end = shelf.rows.end(row); edge < end; edge++) {
            states.numberOfId(shelf.rows.target(edge));
          }
          rows.copy(node, shelf.rows, row, states.numbersById());
          note(node, shelf.read, shelf.branches.get(row));
          statesRestored++;
          return shelf.branches.get(row);
        }
      }
      return 0;
    }

    /** The inputs that the step of a restored node reads. */
    public long read(int node) {
      return read[node];
    }

    /** Notes the replay of a state that could not be restored, and the inputs that it read. */
    public void replayed(int node, long kind, int itsBranches) {
      if (replayed.size() <= MOST_KINDS) {
        replayed.add(kind);
      }
      note(node, kind, itsBranches);
    }

    private void note(int node, long kind, int itsBranches) {
      if (node >= read.length) {
        read = Arrays.copyOf(read, 2 * node + 1);
        branches = Arrays.copyOf(branches, read.length);
      }
      read[node] = kind;
      branches[node] = itsBranches;
    }

    /**
     * Shelves the new equations of the finished system, but for those that read all that any did.
     */
    public void keep(Equations equations, long allRead) {
      replayed.removeIf(
          kind -> kind == allRead || (kinds.size() >= MOST_KINDS && !kinds.contains(kind)));
      kinds.addAll(replayed);
      if (replayed.isEmpty() || (long) STATE_BYTES * equations.size() > room) {
        return;
      }
      int[] ids = new int[equations.size()];
      for (int node = 0; node < ids.length; node++) {
        Object state = states.find(node);
        ids[node] =
            states.id(node) != NONE
                ? states.id(node)
                : state != null && atlas.packs(state) ? atlas.numberOf(state) : NONE;
      }
      for (long kind : replayed) {
        Shelf shelf = shelf(equations, kind, ids);
        Shelf old = shelves.put(new InputReads.Seen(model, kind), shelf);
        bytes += shelf.bytes - (old == null ? 0 : old.bytes);
      }
      for (Iterator<Shelf> oldest = shelves.values().iterator(); bytes > room; oldest.remove()) {
        bytes -= oldest.next().bytes;
      }
    }

    private Shelf shelf(Equations equations, long kind, int[] ids) {
      EquationsBuilder shelved = new EquationsBuilder(coefficients);
      int[] rowOf = new int[atlas.size()];
      IntList counts = new IntList();
      for (int node = 0; node < Math.min(ids.length, read.length); node++) {
        boolean fits = ids[node] != NONE && branches[node] > 0 && read[node] == kind;
        for (int edge = equations.first(node); fits && edge < equations.end(node); edge++) {
          fits = ids[equations.target(edge)] != NONE;
        }
        if (fits) {
          shelved.copy(shelved.newNode(), equations, node, ids);
          rowOf[ids[node]] = shelved.nodeCount();
          counts.add(branches[node]);
        }
      }
      return new Shelf(kind, shelved, rowOf, counts);
    }
  }
}
