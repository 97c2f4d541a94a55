package dev.trueodds.inputs.sample;

import static java.util.Objects.requireNonNull;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Condition;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Tree;
import dev.trueodds.inputs.Values;
import dev.trueodds.inputs.Walk;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The ways to make one input simpler: first drop rows, and then lower the values. */
final class Simpler implements Walk {
  /** Only the first items of a list are tried one by one. */
  private static final int MOST_ITEMS = 50;

  private final InputSpace space;
  private final Input input;
  private final List<Site> sites = new ArrayList<>();
  private final Tree whole;
  private double size;

  /**
   * A place in the tree.
   *
   * @param counter for a list or a string, the place of the first input in its length
   */
  private record Site(
      List<Integer> path, Shape shape, Values values, Tree value, List<Integer> counter) {}

  Simpler(InputSpace space, Input input) {
    this.space = space;
    this.input = input;
    whole = tree();
    visit(Place.of(space.domain().signature()));
  }

  private Tree tree() {
    return space.domain().signature().tree(input);
  }

  @Override
  public Tree visit(Place place) {
    Tree value = requireNonNull(place.in(whole));
    if (!space.domain().listsAt(place).isEmpty()) {
      return value;
    }
    List<Integer> path = path(place);
    if (!path.isEmpty() && Collections.max(path) < MOST_ITEMS) {
      Formula length = new Field("", place.shape()).length();
      sites.add(
          new Site(
              path,
              place.shape(),
              values(place),
              value,
              length == null || length.names().isEmpty()
                  ? List.of()
                  : pathOf(length.names().get(0), place)));
    }
    return Walk.super.visit(place);
  }

  private Values values(Place place) {
    return place.shape() instanceof Shape.Scalar scalar
        ? space.domain().values().get(place.field()).orAll(scalar)
        : Values.ANY;
  }

  private static List<Integer> path(Place place) {
    List<Integer> path = new ArrayList<>();
    for (Place at = place; at.outer() != null; at = at.outer()) {
      path.add(0, at.index());
    }
    return path;
  }

  /** The path of the nearest earlier field of a name. */
  private static List<Integer> pathOf(String name, Place from) {
    Place outer = requireNonNull(from.outer());
    for (int i = from.index() - 1; i >= 0 && outer.shape() instanceof Shape.Row row; i--) {
      if (row.fields().get(i).name().equals(name)) {
        return path(new Place(outer, i, name, row, Bindings.EMPTY));
      }
    }
    return pathOf(name, outer);
  }

  @Override
  public Rational number(Place place, Shape.Scalar scalar) {
    Rational number = requireNonNull(place.in(whole)).number();
    Values values = values(place);
    size += values.indexOf(number).subtract(values.indexOf(Rational.ZERO)).abs().doubleValue();
    return number;
  }

  @Override
  public String text(Place place, Shape.Text shape) {
    String word = String.valueOf(place.in(whole));
    size += word.length();
    return word;
  }

  double size() {
    return size;
  }

  List<Supplier<Optional<Input>>> candidates() {
    List<Supplier<Optional<Input>>> simpler = new ArrayList<>();
    sites.stream()
        .filter(site -> site.shape instanceof Shape.Repeat || site.shape instanceof Shape.Text)
        .forEach(site -> cuts(site, simpler));
    sites.stream().filter(site -> site.path.size() == 1).forEach(site -> dropNodes(site, simpler));
    for (int shift = 0; shift < 64; shift++) {
      for (Site site : sites) {
        if (site.value instanceof Tree.Scalar) {
          BigInteger index = site.values.indexOf(site.value.number());
          BigInteger step =
              index
                  .subtract(site.values.indexOf(Rational.ZERO))
                  .divide(BigInteger.ONE.shiftLeft(shift));
          if (step.signum() != 0) {
            Rational lower = site.values.get(index.subtract(step));
            simpler.add(edit(tree -> set(tree, site.path, new Tree.Scalar(lower))));
            if (site.path.size() == 1
                && sites.stream().anyMatch(other -> other.shape instanceof Shape.Row)) {
              simpler.add(edit(tree -> dropRowsPast(tree, site, lower)));
            }
          }
        }
      }
    }
    return simpler;
  }

  /** Halves first, and then ever shorter runs of items. */
  private void cuts(Site site, List<Supplier<Optional<Input>>> simpler) {
    int length =
        site.value instanceof Tree.Text word ? word.text().length() : site.value.parts().size();
    boolean free = site.shape instanceof Shape.Text text && text.length() == null;
    for (int run = (length + 1) / 2;
        run >= 1 && (free ? length > 1 : !site.counter.isEmpty());
        run = run == 1 ? 0 : (run + 1) / 2) {
      for (int from = 0; from < length && from / run < (run == 1 ? MOST_ITEMS : 4); from += run) {
        int start = from;
        int end = Math.min(length, from + run);
        simpler.add(edit(tree -> cut(tree, site, start, end)));
      }
    }
  }

  /**
   * Takes a node of a declared graph away with its edges, and gives its number to the last node.
   */
  private void dropNodes(Site site, List<Supplier<Optional<Input>>> simpler) {
    Condition.Graph graph = site.shape instanceof Shape.Repeat list ? list.graph() : null;
    if (graph == null || graph.nodes().names().isEmpty()) {
      return;
    }
    Signature signature = space.domain().signature();
    int count = graph.count(signature.bindings(input));
    List<Integer> counter = List.of(signature.names().indexOf(graph.nodes().names().get(0)));
    for (int node = Math.min(count, MOST_ITEMS) - 1; node >= 0; node--) {
      int gone = node;
      simpler.add(
          edit(
              tree -> {
                List<Tree> rows = get(tree, site.path).parts();
                int before = rows.size();
                rows.removeIf(
                    row -> graph.end(row, 0, count) == gone || graph.end(row, 1, count) == gone);
                for (int end = 0; end < 2 * rows.size(); end++) {
                  if (graph.end(rows.get(end / 2), end % 2, count) == count - 1) {
                    rows.get(end / 2)
                        .parts()
                        .set(end % 2, new Tree.Scalar(Rational.of((long) graph.first() + gone)));
                  }
                }
                shorten(tree, site, site.counter.equals(counter) ? 0 : before - rows.size());
                set(
                    tree,
                    counter,
                    new Tree.Scalar(get(tree, counter).number().subtract(Rational.ONE)));
              }));
    }
  }

  private static void cut(Tree tree, Site site, int from, int to) {
    if (site.value instanceof Tree.Text word) {
      set(
          tree,
          site.path,
          new Tree.Text(word.text().substring(0, from) + word.text().substring(to)));
    } else {
      List<Tree> items = get(tree, site.path).parts();
      items.subList(from, to).clear();
      // A square matrix loses the same columns.
      if (site.shape instanceof Shape.Repeat outer
          && outer.item() instanceof Shape.Repeat inner
          && inner.length().toString().equals(outer.length().toString())) {
        items.forEach(row -> row.parts().subList(from, to).clear());
      }
    }
    shorten(tree, site, to - from);
  }

  private static void shorten(Tree tree, Site site, int count) {
    if (!site.counter.isEmpty()) {
      set(
          tree,
          site.counter,
          new Tree.Scalar(get(tree, site.counter).number().subtract(Rational.of(count))));
    }
  }

  /** Lowers a number such as a count of vertices, and drops the rows that it was the limit of. */
  private void dropRowsPast(Tree tree, Site limit, Rational lower) {
    String name = space.domain().field(limit.path.get(0)).name();
    set(tree, limit.path, new Tree.Scalar(lower));
    for (Site site : sites) {
      if (site.path.size() == 1
          && site.shape instanceof Shape.Repeat repeat
          && repeat.item() instanceof Shape.Row row) {
        List<Tree> rows = get(tree, site.path).parts();
        int before = rows.size();
        for (int i = 0; i < row.fields().size(); i++) {
          int column = i;
          if (row.fields().get(i).shape() instanceof Shape.Scalar scalar
              && scalar.atMost() != null
              && scalar.atMost().names().contains(name)) {
            rows.removeIf(each -> each.part(column).number().compareTo(lower) > 0);
          }
        }
        if (!site.counter.equals(limit.path)) {
          shorten(tree, site, before - rows.size());
        }
      }
    }
  }

  private Supplier<Optional<Input>> edit(Consumer<Tree> change) {
    return () ->
        space
            .attempt(
                () -> {
                  Tree tree = tree();
                  change.accept(tree);
                  return space.fitted(tree, Map.of());
                })
            .filter(
                other ->
                    other.size() < input.size()
                        || (other.size() == input.size() && space.size(other) < size));
  }

  private static Tree get(Tree tree, List<Integer> path) {
    return path.isEmpty() ? tree : get(tree.part(path.get(0)), path.subList(1, path.size()));
  }

  private static void set(Tree tree, List<Integer> path, Tree value) {
    get(tree, path.subList(0, path.size() - 1)).parts().set(path.get(path.size() - 1), value);
  }
}
