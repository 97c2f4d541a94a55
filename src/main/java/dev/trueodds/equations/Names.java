package dev.trueodds.equations;

import dev.trueodds.support.IntList;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** The user's words for the nodes of a system. */
public interface Names {
  /** For a system that was derived from a game, whose nodes no message will name. */
  Names DERIVED = node -> "node " + node;

  /** A state as the model prints it, or for a node inside a step, its state and draws. */
  String name(int node);

  /** Whether the node is one of the user's states, rather than a point inside a step. */
  default boolean isState(int node) {
    return true;
  }

  /** The label of a decision's option. Known only if the {@link Budget} asked for labels. */
  default String option(int node, int index) {
    return "option " + (index + 1);
  }

  /** The whole-number fields of the node's state, in their order. */
  default Map<String, Long> fields(int node) {
    return Map.of();
  }

  /** How play gets from the start to the node, cut to a readable length. */
  default String path(int node) {
    return name(node);
  }

  /** The names of another system, each of whose nodes stands for one of these. */
  default Names of(IntUnaryOperator origin) {
    Names own = this;
    return new Names() {
      @Override
      public String name(int node) {
        return own.name(origin.applyAsInt(node));
      }

      @Override
      public boolean isState(int node) {
        return own.isState(origin.applyAsInt(node));
      }

      @Override
      public Map<String, Long> fields(int node) {
        return own.fields(origin.applyAsInt(node));
      }

      @Override
      public String path(int node) {
        return own.path(origin.applyAsInt(node));
      }
    };
  }

  /** Joins a path, leaving out the middle of a long one. {@code nodes} lists it backwards. */
  static String join(IntList nodes, IntFunction<String> name) {
    StringJoiner path = new StringJoiner(" -> ");
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (i < 3 || i >= nodes.size() - 3 || nodes.size() == 7) {
        path.add(name.apply(nodes.get(i)));
      } else if (i == 3) {
        path.add("(" + (nodes.size() - 6) + " more)");
      }
    }
    return path.toString();
  }
}
