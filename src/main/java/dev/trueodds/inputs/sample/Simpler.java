package dev.trueodds.inputs.sample;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Values;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to make one input simpler: first drop rows, and then lower the values. */
final class Simpler {
  /** Only the first items of a list are tried one by one. */
  private static final int MOST_ITEMS = 50;

  private final InputSpace space;
  private final Input input;
  private final List<Site> sites = new ArrayList<>();
  private double size;

  /**
   * A place in the tree.
   *
   * @param counter for a list or a string, the place of the first input in its length
   */
  private record Site(
      List<Integer> path, Shape shape, Values values, Object value, List<Integer> counter) {}

  Simpler(InputSpace space, Input input) {
    this.space = space;
    this.input = input;
    fields(space.domain().signature().fields(), tree(), List.of(), Map.of());
  }

  private List<Object> tree() {
    return space.domain().signature().tree(input);
  }

  private void fields(
      List<Field> fields,
      List<Object> tree,
      @Nullable List<Integer> path,
      Map<String, List<Integer>> outer) {
    Map<String, List<Integer>> places = new HashMap<>(outer);
    for (int i = 0; i < fields.size(); i++) {
      Values values = path != null && path.isEmpty() ? space.domain().values().get(i) : Values.ANY;
      List<Integer> place = below(path, i);
      if (values.lists().isEmpty()) {
        visit(fields.get(i).shape(), values, tree.get(i), place, places);
      }
      places.put(fields.get(i).name(), requireNonNullElse(place, List.of()));
    }
  }

  /** Null for a place that is only measured. */
  private static @Nullable List<Integer> below(@Nullable List<Integer> path, int index) {
    return path == null || index >= MOST_ITEMS
        ? null
        : Stream.concat(path.stream(), Stream.of(index)).toList();
  }

  private void visit(
      Shape shape,
      Values given,
      Object value,
      @Nullable List<Integer> path,
      Map<String, List<Integer>> places) {
    Values values =
        shape instanceof Shape.Scalar scalar && given.spans().isEmpty()
            ? Values.of(scalar.limits())
            : given;
    if (path != null) {
      Formula length = new Field("", shape).length();
      sites.add(
          new Site(
              path,
              shape,
              values,
              value,
              length == null || length.names().isEmpty()
                  ? List.of()
                  : requireNonNull(places.get(length.names().get(0)))));
    }
    if (value instanceof Rational number) {
      size += values.indexOf(number).subtract(values.indexOf(Rational.ZERO)).abs().doubleValue();
    } else if (value instanceof String word) {
      size += word.length();
    } else if (shape instanceof Shape.Repeat repeat) {
      List<Object> items = Habit.parts(value);
      for (int i = 0; i < items.size(); i++) {
        visit(repeat.item(), values, items.get(i), below(path, i), places);
      }
    } else {
      fields(((Shape.Row) shape).fields(), Habit.parts(value), path, places);
    }
  }

  double size() {
    return size;
  }

  List<Supplier<Optional<Input>>> candidates() {
    List<Supplier<Optional<Input>>> simpler = new ArrayList<>();
    sites.stream()
        .filter(site -> site.shape instanceof Shape.Repeat || site.shape instanceof Shape.Text)
        .forEach(site -> cuts(site, simpler));
    for (int shift = 0; shift < 64; shift++) {
      for (Site site : sites) {
        if (site.value instanceof Rational number) {
          BigInteger index = site.values.indexOf(number);
          BigInteger step =
              index
                  .subtract(site.values.indexOf(Rational.ZERO))
                  .divide(BigInteger.ONE.shiftLeft(shift));
          if (step.signum() != 0) {
            Rational lower = site.values.get(index.subtract(step));
            simpler.add(edit(tree -> set(tree, site.path, lower)));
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
    int length = site.value instanceof String word ? word.length() : Habit.parts(site.value).size();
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

  private static void cut(List<Object> tree, Site site, int from, int to) {
    if (site.value instanceof String word) {
      set(tree, site.path, word.substring(0, from) + word.substring(to));
    } else {
      List<Object> items = Habit.parts(get(tree, site.path));
      items.subList(from, to).clear();
      // A square matrix loses the same columns.
      if (site.shape instanceof Shape.Repeat outer
          && outer.item() instanceof Shape.Repeat inner
          && inner.length().toString().equals(outer.length().toString())) {
        items.forEach(row -> Habit.parts(row).subList(from, to).clear());
      }
    }
    shorten(tree, site, to - from);
  }

  private static void shorten(List<Object> tree, Site site, int count) {
    if (!site.counter.isEmpty()) {
      set(tree, site.counter, ((Rational) get(tree, site.counter)).subtract(Rational.of(count)));
    }
  }

  /** Lowers a number such as a count of vertices, and drops the rows that it was the limit of. */
  private void dropRowsPast(List<Object> tree, Site limit, Rational lower) {
    String name = space.domain().field(limit.path.get(0)).name();
    set(tree, limit.path, lower);
    for (Site site : sites) {
      if (site.path.size() == 1
          && site.shape instanceof Shape.Repeat repeat
          && repeat.item() instanceof Shape.Row row) {
        List<Object> rows = Habit.parts(get(tree, site.path));
        int before = rows.size();
        rows.removeIf(
            each ->
                IntStream.range(0, row.fields().size())
                    .anyMatch(
                        i ->
                            row.fields().get(i).shape() instanceof Shape.Scalar scalar
                                && scalar.atMost() != null
                                && scalar.atMost().names().contains(name)
                                && ((Rational) Habit.parts(each).get(i)).compareTo(lower) > 0));
        if (!site.counter.equals(limit.path)) {
          shorten(tree, site, before - rows.size());
        }
      }
    }
  }

  private Supplier<Optional<Input>> edit(Consumer<List<Object>> change) {
    return () ->
        space
            .attempt(
                () -> {
                  List<Object> tree = tree();
                  change.accept(tree);
                  return space.fitted(tree, Map.of());
                })
            .filter(other -> space.size(other) < size);
  }

  private static Object get(Object tree, List<Integer> path) {
    Object at = tree;
    for (int index : path) {
      at = Habit.parts(at).get(index);
    }
    return at;
  }

  private static void set(Object tree, List<Integer> path, Object value) {
    Habit.parts(get(tree, path.subList(0, path.size() - 1))).set(path.get(path.size() - 1), value);
  }
}
