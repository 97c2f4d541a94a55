package dev.trueodds.source.prism;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.source.states.StateStore;
import dev.trueodds.support.IntList;
import java.util.Arrays;

/** One thread's states, choices and edges, before they join the {@link StateSpace}. */
final class Findings {
  /** A batch aims at a quarter of this, which stays in a core's own cache. */
  private static final int MOST_EDGES = 1 << 16;

  /** So many table entries are fetched together. */
  private static final int STRIDE = 256;

  /** The weights are ids in these; {@code shared} has the state space's id for each, or ZERO. */
  final Coefficients coefficients = new Coefficients();

  private final IntList shared = new IntList();
  private final StateSpace space;
  private final StateStore states;
  private final int words;

  private final IntList choiceStarts = new IntList();
  private final IntList edgeStarts = new IntList();
  private final IntList makers = new IntList();
  private long[] successors = new long[0];
  private int[] hashes = new int[0];
  private int[] weights = new int[0];

  /** Negative for a successor whose number is not known yet. */
  private int[] targets = new int[0];

  private int edges;

  /** Takes what was prefetched, so that the compiler keeps those reads. */
  long fetched;

  Findings(StateSpace space) {
    this.space = space;
    states = space.states;
    words = states.words();
  }

  void addState() {
    choiceStarts.add(makers.size());
  }

  void addChoice(int maker) {
    makers.add(maker);
    edgeStarts.add(edges);
  }

  void addEdge(long[] successor, int weight) {
    if (edges == weights.length) {
      grow();
    }
    for (int word = 0; word < successor.length; word++) {
      successors[edges * successor.length + word] = successor[word];
    }
    hashes[edges] = StateStore.hash(successor, 0, words);
    targets[edges] = -1;
    weights[edges++] = weight;
  }

  private void grow() {
    int capacity = Math.max(64, 4 * edges);
    successors = Arrays.copyOf(successors, capacity * words);
    hashes = Arrays.copyOf(hashes, capacity);
    targets = Arrays.copyOf(targets, capacity);
    weights = Arrays.copyOf(weights, capacity);
  }

  boolean isFull() {
    return edges == MOST_EDGES;
  }

  /** How many states like these a batch should take. */
  int statesThatFit() {
    return MOST_EDGES / 4 * choiceStarts.size() / (edges + 1);
  }

  void dropLastState() {
    int choices = choiceStarts.removeLast();
    edges = choices < makers.size() ? edgeStarts.get(choices) : edges;
    makers.truncate(choices);
    edgeStarts.truncate(choices);
  }

  /** Finds the successors that are among the first {@code known} states. Any thread may. */
  void lookUp(int known) {
    for (int edge = 0; edge < edges; edge++) {
      prefetch(edge);
      targets[edge] = states.find(successors, edge * words, words, hashes[edge], known);
    }
  }

  private void prefetch(int edge) {
    if (edge % STRIDE == 0) {
      fetched += states.prefetch(hashes, edge, Math.min(edges, edge + STRIDE));
    }
  }

  /** Numbers the other successors, and moves everything to the state space. */
  void flush() {
    for (int i = 0; i < choiceStarts.size(); i++) {
      space.choiceStarts.add(space.makers.size() + choiceStarts.get(i));
    }
    for (int i = 0; i < makers.size(); i++) {
      space.makers.add(makers.get(i));
      space.edgeStarts.add(space.targets.size() + edgeStarts.get(i));
    }
    while (shared.size() < coefficients.size()) {
      shared.add(Coefficients.ZERO);
    }
    for (int edge = 0; edge < edges; edge++) {
      flush(edge);
    }
    choiceStarts.truncate(0);
    makers.truncate(0);
    edgeStarts.truncate(0);
    edges = 0;
    space.checkSize();
  }

  private void flush(int edge) {
    prefetch(edge);
    space.targets.add(
        targets[edge] >= 0
            ? targets[edge]
            : states.numberOf(successors, edge * words, words, hashes[edge]));
    if (shared.get(weights[edge]) == Coefficients.ZERO) {
      shared.set(weights[edge], space.coefficients.id(coefficients.get(weights[edge])));
    }
    space.weights.add(shared.get(weights[edge]));
  }
}
