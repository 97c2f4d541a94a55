package dev.trueodds.source.java.declare;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Condition;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.Cases;
import dev.trueodds.model.Distinct;
import dev.trueodds.model.Graph;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Sorted;
import dev.trueodds.model.Sum;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the conditions that a model declares on its lists and on the cases of a file. */
final class RecordConditions {
  private RecordConditions() {}

  /** The component's shape with the conditions of its annotations. */
  static Shape on(RecordComponent component, Shape shape, List<Field> known) {
    String name = component.getName();
    if (!(shape instanceof Shape.Repeat list)) {
      for (Class<? extends Annotation> type :
          List.of(Distinct.class, Sorted.class, Sum.class, Graph.class)) {
        if (component.isAnnotationPresent(type)) {
          throw new RefusedException(
              "@" + type.getSimpleName() + " goes on a list, and " + name + " is not one");
        }
      }
      return shape;
    }
    List<Condition> conditions = new ArrayList<>();
    Graph graph = component.getAnnotation(Graph.class);
    if (graph != null) {
      conditions.add(graph(graph, name, list.item(), known));
    }
    if (component.isAnnotationPresent(Distinct.class)) {
      conditions.add(new Condition.Distinct());
    }
    if (component.isAnnotationPresent(Sorted.class)) {
      conditions.add(new Condition.Sorted());
    }
    Sum sum = component.getAnnotation(Sum.class);
    if (sum != null) {
      conditions.add(sum(sum, name, list.item(), known));
    }
    return new Shape.Repeat(list.length(), list.item(), List.copyOf(conditions));
  }

  private static Condition sum(Sum sum, String name, Shape item, List<Field> known) {
    if (!(item instanceof Shape.Scalar number)) {
      throw new RefusedException(
          "@Sum goes on a list of numbers, and "
              + name
              + " is not one; for each row of a matrix, make the row a record that holds such a list");
    }
    if (sum.equals().isEmpty() == sum.atMost().isEmpty()) {
      throw new RefusedException("the @Sum of " + name + " needs one of equals and atMost");
    }
    return new Condition.Sum(
        RecordShapes.formula(
            sum.equals() + sum.atMost(),
            number.type() != Field.Type.RATIONAL,
            "the @Sum of " + name,
            known),
        sum.atMost().isEmpty());
  }

  private static Condition graph(Graph graph, String name, Shape item, List<Field> known) {
    List<Shape> ends = List.of();
    if (item instanceof Shape.Row row) {
      ends = row.fields().stream().limit(2).map(Field::shape).toList();
    } else if (item instanceof Shape.Repeat row
        && row.length().names().isEmpty()
        && row.length().length(Bindings.EMPTY, name) >= 2) {
      ends = List.of(row.item(), row.item());
    }
    if (ends.size() < 2
        || !ends.stream()
            .allMatch(
                end ->
                    end instanceof Shape.Scalar number
                        && number.type() == Field.Type.INT
                        && number.declared())) {
      throw new RefusedException(
          "@Graph goes on a list of rows that begin with two ints, each with a @Range, and "
              + name
              + " is not one");
    }
    return new Condition.Graph(
        RecordShapes.formula(graph.nodes(), true, "the nodes of " + name, known),
        graph.kind(),
        ends.stream()
            .mapToInt(end -> ((Shape.Scalar) end).limits().low().intValue())
            .min()
            .orElseThrow());
  }

  static Signature.CaseList.@Nullable Total total(Cases cases, List<Field> fields) {
    if (cases.total().isEmpty() && cases.totalAtMost() == -1) {
      return null;
    }
    if (cases.total().isEmpty() || cases.totalAtMost() < 1) {
      throw new RefusedException("@Cases needs total and a positive totalAtMost together");
    }
    return new Signature.CaseList.Total(
        RecordShapes.formula(cases.total(), true, "the total of @Cases", fields),
        cases.totalAtMost());
  }
}
