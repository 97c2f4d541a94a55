package dev.trueodds.problem;

import dev.trueodds.inputs.Input;
import dev.trueodds.support.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A model bound to one input.
 *
 * @param model the source's own object for this input
 * @param rules what the source groups instances by
 */
public record Instance(Input input, Object model, Object rules) {
  /** Groups the instances by a key, and returns each group's positions, in order of appearance. */
  public static List<int[]> families(List<Instance> instances, Function<Instance, Object> key) {
    Map<Object, IntList> byKey = new LinkedHashMap<>();
    IntList current = new IntList();
    Object last = null;
    for (int i = 0; i < instances.size(); i++) {
      Object next = key.apply(instances.get(i));
      current = next.equals(last) ? current : byKey.computeIfAbsent(next, unused -> new IntList());
      last = next;
      current.add(i);
    }
    return byKey.values().stream().map(IntList::toArray).toList();
  }

  /** The instances at the given positions. */
  public static List<Instance> select(List<Instance> instances, int[] positions) {
    if (positions.length == instances.size()) {
      return instances;
    }
    List<Instance> selected = new ArrayList<>(positions.length);
    for (int position : positions) {
      selected.add(instances.get(position));
    }
    return selected;
  }
}
