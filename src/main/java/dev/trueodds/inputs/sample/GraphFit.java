package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Condition;
import dev.trueodds.inputs.EdgeSet;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Tree;
import dev.trueodds.model.Graph;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the rows of a list the edges of a declared graph, in time that is about in proportion. */
final class GraphFit {
  /** The shape of the spanning tree that the edges begin with. */
  enum Form {
    PATH,
    STAR,
    BINARY,
    CATERPILLAR,
    /** A path, and then a star at its end. */
    BROOM,
    DEEP,
    RANDOM;

    static final List<Form> ALL = List.of(values());

    int parent(int node, int count, Random random) {
      return switch (this) {
        case PATH -> node - 1;
        case STAR -> 0;
        case BINARY -> (node - 1) / 2;
        case CATERPILLAR -> (node - 1) & ~1;
        case BROOM -> Math.min(node - 1, count / 2);
        case DEEP -> node - 1 - random.nextInt(Math.min(node, 3));
        case RANDOM -> random.nextInt(node);
      };
    }
  }

  private final Condition.Graph graph;
  private final List<Tree> rows;
  private final int count;
  private final Random random;
  private final EdgeSet edges;

  /** The row of each edge. */
  private final List<Integer> places = new ArrayList<>();

  GraphFit(Condition.Graph graph, List<Tree> rows, Bindings known, Random random) {
    this.graph = graph;
    this.rows = rows;
    this.random = random;
    count = requireRoom(graph, rows.size(), known);
    edges = new EdgeSet(graph.isConnected() ? count : 0);
  }

  /** Returns the count of nodes, or refuses if no such graph has so many edges. */
  static int requireRoom(Condition.Graph graph, int edges, Bindings known) {
    int count = graph.count(known);
    long most = graph.kind() == Graph.Kind.TREE ? Math.max(0, count - 1) : count * (count - 1L) / 2;
    if (edges > most || (graph.isConnected() && edges < count - 1)) {
      throw new RefusedException("no such graph has so many edges");
    }
    return count;
  }

  /** Keeps those of the rows' own edges that leave room for the graph. */
  GraphFit keeping() {
    int spare = graph.isConnected() ? rows.size() - Math.max(0, count - 1) : 0;
    for (int row = 0; row < rows.size(); row++) {
      int from = graph.end(rows.get(row), 0, count);
      int to = graph.end(rows.get(row), 1, count);
      if (isNew(from, to) && (!graph.isConnected() || !edges.connects(from, to) || spare-- > 0)) {
        edges.add(from, to);
        places.add(row);
      }
    }
    return this;
  }

  private boolean isNew(int from, int to) {
    return from >= 0 && to >= 0 && from != to && !edges.has(from, to);
  }

  /** Fills the other rows. With {@code shuffled}, neither numbers nor rows follow the form. */
  void complete(Form form, boolean shuffled, Shape item) {
    int kept = edges.size();
    int spanned = Math.min(count, rows.size() + 1);
    List<Integer> names = new ArrayList<>(IntStream.range(0, spanned).boxed().toList());
    List<Integer> free = new ArrayList<>(IntStream.range(0, rows.size()).boxed().toList());
    free.removeAll(new HashSet<>(places));
    if (shuffled) {
      Collections.shuffle(names, random);
      Collections.shuffle(free, random);
    }
    places.addAll(free);
    boolean spans = graph.isConnected() || form != Form.RANDOM;
    for (int node = 1; spans && node < spanned && edges.size() < rows.size(); node++) {
      int from = names.get(form.parent(node, spanned, random));
      int to = names.get(node);
      if (graph.isConnected() ? !edges.connects(from, to) : isNew(from, to)) {
        edges.add(from, to);
      }
    }
    while (edges.size() < rows.size()) {
      int from = random.nextInt(count);
      int to = random.nextInt(count);
      if (isNew(from, to)) {
        edges.add(from, to);
      }
    }
    write(kept, names, direction(item, shuffled || kept > 0));
  }

  /** 1 if each edge is to rise, -1 if it is to fall, and 0 if it may do either. */
  private int direction(Shape item, boolean mayMix) {
    if (item instanceof Shape.Row row
        && row.fields().get(0).shape() instanceof Shape.Scalar from
        && row.fields().get(1).shape() instanceof Shape.Scalar to) {
      Predicate<@Nullable Formula> namesFrom =
          limit -> limit != null && limit.names().contains(row.fields().get(0).name());
      int order = to.limits().low().compareTo(from.limits().low());
      if (order != 0 || namesFrom.test(to.atLeast()) || namesFrom.test(to.atMost())) {
        return order > 0 || namesFrom.test(to.atLeast()) ? 1 : -1;
      }
    }
    // The model's own condition may want a direction too.
    return mayMix && random.nextInt(3) > 0 ? 0 : random.nextInt(3) > 0 ? 1 : -1;
  }

  private void write(int kept, List<Integer> names, int direction) {
    int[] rank = new int[names.size()];
    IntStream.range(0, rank.length).forEach(i -> rank[names.get(i)] = i);
    IntUnaryOperator order = node -> direction == 0 && node < rank.length ? rank[node] : node;
    boolean directed = graph.kind() == Graph.Kind.ACYCLIC;
    for (int edge = directed ? 0 : kept; edge < edges.size(); edge++) {
      boolean rises = order.applyAsInt(edges.end(edge, 0)) < order.applyAsInt(edges.end(edge, 1));
      boolean turned =
          (direction == 0 && !directed) ? random.nextBoolean() : rises == (direction < 0);
      for (int end = 0; end < 2; end++) {
        rows.get(places.get(edge))
            .parts()
            .set(
                end,
                new Tree.Scalar(
                    Rational.of((long) graph.first() + edges.end(edge, turned ? 1 - end : end))));
      }
    }
  }
}
