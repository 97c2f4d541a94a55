package dev.trueodds.inputs;

import dev.trueodds.model.Graph.Kind;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Something that the items of a list must meet together. */
public sealed interface Condition {
  /** A sentence about the named list, with no full stop. */
  String describe(String list);

  /** What breaks it, if anything does. */
  Optional<String> fault(List<Tree> items, Bindings known);

  /** No two items are equal. */
  record Distinct() implements Condition {
    @Override
    public String describe(String list) {
      return "no two items of " + list + " are equal";
    }

    @Override
    public Optional<String> fault(List<Tree> items, Bindings known) {
      Map<Tree, Integer> places = new HashMap<>();
      for (int i = 0; i < items.size(); i++) {
        Integer earlier = places.put(items.get(i), i + 1);
        if (earlier != null) {
          return Optional.of(
              "items %s and %s are both %s".formatted(earlier, i + 1, quoted(items.get(i))));
        }
      }
      return Optional.empty();
    }
  }

  /** Each item is at least the one before. */
  record Sorted() implements Condition {
    @Override
    public String describe(String list) {
      return list + " is sorted: each item is at least the one before";
    }

    @Override
    public Optional<String> fault(List<Tree> items, Bindings known) {
      return IntStream.range(1, items.size())
          .filter(i -> Tree.compare(items.get(i - 1), items.get(i)) > 0)
          .mapToObj(
              i ->
                  "item %s, %s, is less than the one before".formatted(i + 1, quoted(items.get(i))))
          .findFirst();
    }
  }

  /** The numbers add to the total, or if it is not {@code exact} to no more. */
  record Sum(Formula total, boolean exact) implements Condition {
    @Override
    public String describe(String list) {
      return "the numbers of " + list + " add to " + (exact ? "" : "at most ") + total;
    }

    @Override
    public Optional<String> fault(List<Tree> items, Bindings known) {
      Rational sum = items.stream().map(Tree::number).reduce(Rational.ZERO, Rational::add);
      int order = sum.compareTo(total.value(known));
      return order > 0 || (exact && order < 0)
          ? Optional.of("they add to " + Decimals.natural(sum))
          : Optional.empty();
    }
  }

  /**
   * The first two numbers of each row are an edge between nodes that are counted from {@code
   * first}.
   */
  record Graph(Formula nodes, Kind kind, int first) implements Condition {
    @Override
    public String describe(String list) {
      return "each row begins with the two ends of an edge, and the edges form %s on %s nodes, numbered from %s%s"
          .formatted(
              switch (kind) {
                case SIMPLE -> "a graph";
                case CONNECTED -> "a connected graph";
                case TREE -> "a tree";
                case ACYCLIC -> "a directed graph";
              },
              nodes,
              first,
              switch (kind) {
                case SIMPLE, CONNECTED -> ", with no loop and no repeated edge";
                case TREE -> "";
                case ACYCLIC -> ", with no cycle and no repeated edge";
              });
    }

    public boolean isConnected() {
      return kind == Kind.CONNECTED || kind == Kind.TREE;
    }

    /** One end of a row, from 0; -1 if it is not among so many nodes. */
    public int end(Tree row, int which, int count) {
      long node = (long) row.part(which).number().intValue() - first;
      return node >= 0 && node < count ? (int) node : -1;
    }

    public int count(Bindings known) {
      Rational count = nodes.value(known);
      if (count.signum() < 0 || count.compareTo(Rational.of(Integer.MAX_VALUE)) > 0) {
        throw new RefusedException("a graph cannot have " + nodes + " = " + count + " nodes");
      }
      return count.intValue();
    }

    @Override
    public Optional<String> fault(List<Tree> rows, Bindings known) {
      int count = count(known);
      if (isConnected() && rows.size() < count - 1) {
        return Optional.of(
            UserText.count(rows.size(), "edge") + " cannot connect " + count + " nodes");
      }
      EdgeSet edges = new EdgeSet(isConnected() ? count : 0);
      for (int i = 0; i < rows.size(); i++) {
        int from = end(rows.get(i), 0, count);
        int to = end(rows.get(i), 1, count);
        String fault = null;
        if (from < 0 || to < 0) {
          fault = "has an end that is not one of the " + count + " nodes";
        } else if (from == to) {
          fault = "is a loop";
        } else if (edges.has(from, to)) {
          fault = "joins two nodes that an earlier row joins";
        } else if (kind == Kind.TREE && edges.connects(from, to)) {
          fault = "closes a cycle";
        }
        if (fault != null) {
          return Optional.of("row %s, %s, %s".formatted(i + 1, quoted(rows.get(i)), fault));
        }
        edges.add(from, to);
      }
      if (kind == Kind.ACYCLIC && edges.hasDirectedCycle()) {
        return Optional.of("its edges have a cycle");
      }
      return IntStream.range(1, isConnected() ? count : 0)
          .filter(node -> !edges.connects(0, node))
          .mapToObj(
              node -> "no path joins the nodes %s and %s".formatted(first, (long) first + node))
          .findFirst();
    }
  }

  private static String quoted(Tree item) {
    return Input.of(item.words()).quoted();
  }
}
