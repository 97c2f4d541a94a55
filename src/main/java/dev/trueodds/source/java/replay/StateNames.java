package dev.trueodds.source.java.replay;

import dev.trueodds.equations.Names;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.java.states.HasVariables;
import dev.trueodds.source.java.states.Unpacked;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.IntList;
import dev.trueodds.support.UserText;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names the nodes of a Java model by its states, and remembers how each was first reached. */
public final class StateNames implements Names {
  private static final int START = -1;
  private static final int MAX_NAME = 160;

  private final ValueTable states;
  private final boolean keepLabels;

  /** For each node, the state whose step made it. */
  private final IntList parents;

  private final Map<Integer, Labels> decisions = new HashMap<>();

  private record Labels(String earlier, List<String> options) {}

  public StateNames(ValueTable states, boolean keepLabels, int expectedNodes) {
    parents = new IntList(expectedNodes + 1);
    this.states = states;
    this.keepLabels = keepLabels;
  }

  /** Records that the nodes below {@code count} which are new were made by the state's step. */
  public void adopt(int count, int state) {
    while (parents.size() < count) {
      parents.add(state);
    }
  }

  /** Records that the start made the nodes below {@code count}. */
  public void adoptAtStart(int count) {
    adopt(count, START);
  }

  /** Records the labels of a choice that follows the first {@code depth} forks. */
  void decision(Fork choice, Fork[] forks, int depth) {
    if (keepLabels) {
      StringJoiner earlier = new StringJoiner(", ", " after ", "").setEmptyValue("");
      for (int i = 0; i < depth; i++) {
        earlier.add(forks[i].label(forks[i].index));
      }
      decisions.put(
          choice.node,
          new Labels(
              earlier.toString(),
              IntStream.range(0, choice.count).mapToObj(choice::label).toList()));
    }
  }

  @Override
  public String name(int node) {
    if (node == START) {
      return "start";
    }
    Object state = states.shown(node);
    if (state != null) {
      return UserText.escape(state.toString(), MAX_NAME);
    }
    Labels decision = decisions.get(node);
    return name(parents.get(node))
        + (decision != null ? UserText.escape(decision.earlier, MAX_NAME) : "");
  }

  @Override
  public boolean isState(int node) {
    return states.has(node);
  }

  @Override
  public String option(int node, int index) {
    Labels decision = decisions.get(node);
    return decision != null
        ? UserText.escape(decision.options.get(index), MAX_NAME)
        : "option " + (index + 1);
  }

  @Override
  public Map<String, Long> fields(int node) {
    Map<String, Long> numbers = new LinkedHashMap<>();
    components(node)
        .forEach(
            (name, value) -> {
              if (value instanceof Integer || value instanceof Long) {
                numbers.put(name, ((Number) value).longValue());
              }
            });
    return numbers;
  }

  /** The components of a state that is a record, or else the state itself. */
  private Map<String, @Nullable Object> components(int node) {
    Object state = states.shown(node);
    Map<String, @Nullable Object> components = new LinkedHashMap<>();
    if (state instanceof HasVariables own) {
      components.putAll(own.variables());
    } else if (state instanceof Unpacked unpacked) {
      components.putAll(unpacked.fields());
    } else if (state instanceof Record) {
      for (RecordComponent component : state.getClass().getRecordComponents()) {
        try {
          Method accessor = component.getAccessor();
          components.put(
              component.getName(), accessor.trySetAccessible() ? accessor.invoke(state) : null);
        } catch (ReflectiveOperationException e) {
          throw new RefusedException(
              "cannot read the field " + component.getName() + " of " + name(node), e);
        }
      }
    } else if (state != null) {
      components.put("state", state);
    }
    return components;
  }

  @Override
  public String path(int node) {
    return Names.join(ancestry(node), this::name);
  }

  /** The node, made by a start, from which the given one was first reached. */
  public int origin(int node) {
    int at = node;
    while (at < parents.size() && parents.get(at) != START) {
      at = parents.get(at);
    }
    return at;
  }

  /** The states from the node back to the start. */
  private IntList ancestry(int node) {
    IntList path = new IntList();
    for (int at = node; at != START; at = parents.get(at)) {
      if (isState(at)) {
        path.add(at);
      }
    }
    path.add(START);
    return path;
  }

  /** The field that takes the most different values over the last stretch of the path. */
  public Optional<String> growingField(int node) {
    IntList path = ancestry(node);
    Map<String, Set<@Nullable Object>> seen = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(path.size() - 1, 1000); i++) {
      components(path.get(i))
          .forEach((name, value) -> seen.computeIfAbsent(name, key -> new HashSet<>()).add(value));
    }
    return seen.entrySet().stream()
        .filter(field -> field.getValue().size() > 2)
        .max(Comparator.comparingInt(field -> field.getValue().size()))
        .map(Map.Entry::getKey);
  }
}
