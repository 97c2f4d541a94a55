package dev.trueodds.source.prism;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Names;
import dev.trueodds.support.IntList;
import dev.trueodds.support.IntPages;
import java.util.BitSet;
import java.util.Map;

/** What each node of a {@link Translation} stands for. */
final class NodeNames implements Names {
  /** For each node: its state (-1 if it has none), its phase, and the node that first led to it. */
  final IntPages stateOf = new IntPages();

  final IntPages stepOf = new IntPages();
  final IntPages parentOf = new IntPages();
  final BitSet isState = new BitSet();

  /** The states that play may start from. */
  final IntList starts = new IntList();

  private final StateSpace space;
  private final boolean countsSteps;

  NodeNames(StateSpace space, boolean countsSteps) {
    this.space = space;
    this.countsSteps = countsSteps;
  }

  @Override
  public String name(int node) {
    return stateOf.get(node) < 0
        ? "start"
        : space.name(stateOf.get(node)) + (countsSteps ? " at step " + stepOf.get(node) : "");
  }

  @Override
  public boolean isState(int node) {
    return isState.get(node);
  }

  @Override
  public String option(int node, int index) {
    if (stateOf.get(node) < 0) {
      return space.name(starts.get(index));
    }
    Rule rule = requireNonNull(space.maker(space.choiceStarts.get(stateOf.get(node)) + index));
    return "[" + rule.action + "] " + rule.module + ":" + rule.at.getLine();
  }

  @Override
  public Map<String, Long> fields(int node) {
    return isState(node) ? space.fields(stateOf.get(node)) : Map.of();
  }

  @Override
  public String path(int node) {
    IntList path = new IntList();
    for (int at = node; at >= 0; at = parentOf.get(at)) {
      path.add(at);
    }
    return Names.join(path, this::name);
  }
}
