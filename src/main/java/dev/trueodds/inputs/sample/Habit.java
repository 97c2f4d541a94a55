package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Tree;
import dev.trueodds.number.Rational;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The usual conditions of contest inputs. Random numbers hardly ever meet one, so each habit
 * reshapes a random tree to fit it; the model's own condition then says whether that was wanted. A
 * list that declares its conditions is left as it is.
 */
enum Habit {
  SORTED,
  PERMUTATION,
  ADD_TO_ONE,
  SYMMETRIC,
  OPPOSITE,

  /** Each vertex but the first has an edge from a lesser one: a tree, and then further edges. */
  CONNECTED,

  /** Each vertex but the last has an edge to a greater one. */
  ONWARD;

  static final List<Habit> ALL = List.of(values());

  /** Changes the tree in place. */
  void shape(List<Field> fields, List<Tree> tree, Bindings outer, Random random) {
    Bindings known = outer;
    List<Integer> fractions = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Shape shape = fields.get(i).shape();
      if (shape instanceof Shape.Repeat repeat) {
        list(repeat, tree.get(i).parts(), known, random);
      } else if (shape instanceof Shape.Scalar scalar && scalar.type() == Field.Type.RATIONAL) {
        fractions.add(i);
      }
      known = known.with(fields.get(i), tree.get(i));
    }
    if (this == ADD_TO_ONE && fractions.size() > 1) {
      int from = random.nextInt(4) == 0 ? random.nextInt(fractions.size() - 1) : 0;
      List<Integer> run =
          fractions.subList(from, from + 2 + random.nextInt(fractions.size() - from - 1));
      Iterator<Tree> shares =
          shares(run.size(), (Shape.Scalar) fields.get(run.get(0)).shape(), random).iterator();
      run.forEach(i -> tree.set(i, shares.next()));
    }
  }

  private void list(Shape.Repeat repeat, List<Tree> items, Bindings known, Random random) {
    if (!repeat.conditions().isEmpty()) {
      return;
    }
    if (repeat.item() instanceof Shape.Scalar scalar) {
      numbers(scalar, items, known, random);
    } else if (repeat.item() instanceof Shape.Repeat inner) {
      items.forEach(item -> list(inner, item.parts(), known, random));
      if (inner.item() instanceof Shape.Scalar scalar && (this == SYMMETRIC || this == OPPOSITE)) {
        mirror(scalar, items);
      }
    } else if (repeat.item() instanceof Shape.Row row) {
      items.forEach(item -> shape(row.fields(), item.parts(), known, random));
      columns(row.fields(), items, known, random);
    }
  }

  private void numbers(Shape.Scalar scalar, List<Tree> items, Bindings known, Random random) {
    if (this == SORTED) {
      items.sort(Comparator.comparing(Tree::number));
    } else if (this == PERMUTATION && scalar.type() != Field.Type.RATIONAL) {
      for (int i = 0; i < items.size(); i++) {
        items.set(i, new Tree.Scalar(scalar.least(known).add(Rational.of(i))));
      }
      Collections.shuffle(items, random);
    } else if (this == ADD_TO_ONE && scalar.type() == Field.Type.RATIONAL && !items.isEmpty()) {
      Collections.copy(items, shares(items.size(), scalar, random));
    }
  }

  /** Numbers on the scalar's grid that add to 1; all are positive where there is room. */
  private static List<Tree> shares(int count, Shape.Scalar scalar, Random random) {
    Rational step = scalar.limits().isFinite() ? scalar.limits().step() : Rational.of(1, 1000);
    int units = (int) Math.min(1_000_000_000, Math.max(1, 1 / step.doubleValue() + 0.5));
    int each = count <= units ? 1 : 0;
    int[] cuts =
        IntStream.concat(
                random.ints(count - 1L, 0, units - each * count + 1),
                IntStream.of(0, units - each * count))
            .sorted()
            .toArray();
    return IntStream.range(0, count)
        .<Tree>mapToObj(i -> new Tree.Scalar(Rational.of(cuts[i + 1] - cuts[i] + each, units)))
        .toList();
  }

  /** Makes a square matrix symmetric, or each opposite pair add to 1; the diagonal is least. */
  private void mirror(Shape.Scalar scalar, List<Tree> rows) {
    for (int i = 0; i < rows.size() && rows.get(i).parts().size() == rows.size(); i++) {
      rows.get(i).parts().set(i, new Tree.Scalar(scalar.limits().low()));
      for (int j = 0; j < i; j++) {
        Tree across = rows.get(j).parts().get(i);
        rows.get(i)
            .parts()
            .set(
                j,
                this == SYMMETRIC
                    ? across
                    : new Tree.Scalar(Rational.ONE.subtract(across.number())));
      }
    }
  }

  private void columns(List<Field> fields, List<Tree> rows, Bindings known, Random random) {
    boolean pairs =
        fields.size() > 1
            && fields.subList(0, 2).stream()
                .allMatch(
                    field ->
                        field.shape() instanceof Shape.Scalar number
                            && number.type() == Field.Type.INT);
    if (pairs && !rows.isEmpty() && (this == CONNECTED || this == ONWARD)) {
      edges(fields, rows, known, random);
    } else if (!fields.isEmpty() && (this != SORTED || fields.size() == 1)) {
      int column = random.nextInt(fields.size());
      if (fields.get(column).shape() instanceof Shape.Scalar scalar
          && (column == 0 || scalar.furtherLimits().isEmpty())) {
        List<Tree> numbers =
            rows.stream()
                .map(row -> row.parts().get(column))
                .collect(Collectors.toCollection(ArrayList::new));
        numbers(scalar, numbers, known, random);
        IntStream.range(0, rows.size())
            .forEach(i -> rows.get(i).parts().set(column, numbers.get(i)));
      }
    }
  }

  /** Distinct edges from a lesser to a greater vertex. The vertices are those of the two limits. */
  private void edges(List<Field> fields, List<Tree> rows, Bindings known, Random random) {
    Shape.Scalar from = (Shape.Scalar) fields.get(0).shape();
    Shape.Scalar to = (Shape.Scalar) fields.get(1).shape();
    long first = from.least(known).intValue();
    long span = to.greatest(known.with(fields.get(0), from.least(known))).intValue() - first + 1;
    // Without a limit that names the count of vertices, the edges are taken to be a tree's.
    int vertices = (int) (to.atMost() == null ? Math.min(span, rows.size() + 1) : span);
    Set<List<Integer>> edges = new LinkedHashSet<>();
    // A third of the trees are even, a third are nearly paths, and a third are nearly stars.
    int kind = random.nextInt(3);
    int reach = kind == 0 ? vertices : 1 + random.nextInt(3);
    for (int v = 1; v < vertices && edges.size() < rows.size(); v++) {
      int steps = random.nextInt(Math.min(v, reach));
      int other = kind == 2 ? steps : v - 1 - steps;
      edges.add(
          this == CONNECTED ? List.of(other, v) : List.of(vertices - 1 - v, vertices - 1 - other));
    }
    while (edges.size() < Math.min(rows.size(), vertices * (vertices - 1L) / 2)) {
      int a = random.nextInt(vertices);
      int b = random.nextInt(vertices - 1);
      edges.add(b < a ? List.of(b, a) : List.of(a, b + 1));
    }
    List<List<Integer>> shuffled = new ArrayList<>(edges);
    Collections.shuffle(shuffled, random);
    for (int i = 0; i < shuffled.size(); i++) {
      for (int end = 0; end < 2; end++) {
        rows.get(i)
            .parts()
            .set(end, new Tree.Scalar(Rational.of(first + shuffled.get(i).get(end))));
      }
    }
  }
}
