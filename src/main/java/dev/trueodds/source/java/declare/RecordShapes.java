package dev.trueodds.source.java.declare;

import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.model.Cases;
import dev.trueodds.model.Length;
import dev.trueodds.model.Letters;
import dev.trueodds.model.Output;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Reads the shapes of a model's inputs from the components of its record. */
final class RecordShapes {
  private static final int DEEPEST = 8;

  private RecordShapes() {}

  static Signature signature(Class<?> type) {
    Cases cases = type.getAnnotation(Cases.class);
    if (cases != null && (cases.max() < 1 || cases.max() > Signature.MAX_LIST)) {
      throw new RefusedException("the max of @Cases must be in 1.." + Signature.MAX_LIST);
    }
    List<Field> fields = fields(type, List.of(), 0);
    return new Signature(
        fields,
        cases == null
            ? null
            : new Signature.CaseList(
                cases.max(), cases.until().strip(), RecordConditions.total(cases, fields)));
  }

  private static List<Field> fields(Class<?> type, List<Field> outer, int depth) {
    if (depth > DEEPEST) {
      throw new RefusedException(
          "the record " + type.getSimpleName() + " holds itself, or is nested too deeply");
    }
    List<Field> known = new ArrayList<>(outer);
    for (RecordComponent component :
        type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
      Range range = component.getAnnotation(Range.class);
      Length length = component.getAnnotation(Length.class);
      List<String> lengths =
          length == null
              ? List.of()
              : length.inner().isEmpty()
                  ? List.of(length.value())
                  : List.of(length.value(), length.inner());
      known.add(
          new Field(
              component.getName(),
              RecordConditions.on(
                  component,
                  shape(component, component.getGenericType(), lengths, known, depth),
                  known),
              range != null && range.newLine(),
              true));
    }
    return List.copyOf(known.subList(outer.size(), known.size()));
  }

  /** Each list, and then a string, takes the next of the lengths. */
  private static Shape shape(
      RecordComponent component, Type type, List<String> lengths, List<Field> known, int depth) {
    String name = component.getName();
    Formula length =
        lengths.isEmpty() ? null : formula(lengths.get(0), true, "the @Length of " + name, known);
    if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
      if (length == null) {
        throw new RefusedException(
            "the list "
                + name
                + " needs @Length(\"n\"), naming an earlier int input, and a list of lists also inner = \"m\"");
      }
      return new Shape.Repeat(
          length,
          shape(
              component,
              generic.getActualTypeArguments()[0],
              lengths.subList(1, lengths.size()),
              known,
              depth));
    }
    if (type == String.class) {
      return text(component, length);
    }
    if (length != null) {
      throw new RefusedException(
          "the @Length of "
              + name
              + " gives a length to something that is not a list or a string"
              + (type instanceof Class<?> array && array.isArray()
                  ? "; write an array as a List, such as List<Integer>"
                  : ""));
    }
    return type instanceof Class<?> row && row.isRecord()
        ? new Shape.Row(fields(row, known, depth + 1))
        : scalar(component, numberType(name, type), known);
  }

  static Formula formula(String text, boolean whole, String role, List<Field> known) {
    Formula formula;
    try {
      formula = new Formula(text, whole);
    } catch (RefusedException e) {
      throw new RefusedException(role + ": " + e.getMessage(), e);
    }
    List<String> usable =
        known.stream()
            .filter(
                field ->
                    field.shape() instanceof Shape.Scalar number
                        && !(whole && number.type() == Field.Type.RATIONAL))
            .map(Field::name)
            .toList();
    for (String name : formula.names()) {
      if (!usable.contains(name)) {
        throw new RefusedException(
            role
                + " uses "
                + name
                + ", which is not an earlier int input: "
                + UserText.suggest(name, usable));
      }
    }
    return formula;
  }

  private static Shape text(RecordComponent component, @Nullable Formula length) {
    Letters letters = component.getAnnotation(Letters.class);
    if (letters == null
        || (length == null && (letters.max() < 1 || letters.max() > Signature.MAX_LIST))) {
      throw new RefusedException(
          "the string " + component.getName() + " needs @Letters(\"a-z\"), and a @Length or a max");
    }
    Set<Character> allowed = new LinkedHashSet<>();
    String declared = letters.value();
    for (int i = 0; i < declared.length(); i++) {
      boolean range =
          i + 2 < declared.length()
              && declared.charAt(i + 1) == '-'
              && declared.charAt(i) <= declared.charAt(i + 2);
      IntStream.rangeClosed(declared.charAt(i), declared.charAt(range ? i + 2 : i))
          .forEach(c -> allowed.add((char) c));
      i += range ? 2 : 0;
    }
    if (allowed.isEmpty()
        || allowed.stream()
            .anyMatch(
                c ->
                    InputText.isSpace(c)
                        || Character.isISOControl(c)
                        || Character.isSurrogate(c))) {
      throw new RefusedException(
          "the @Letters of "
              + component.getName()
              + " must be some visible characters, with no space");
    }
    return new Shape.Text(
        allowed.stream().map(String::valueOf).collect(Collectors.joining()),
        declared,
        length,
        letters.max());
  }

  private static Shape scalar(RecordComponent component, Field.Type type, List<Field> known) {
    String name = component.getName();
    Shape.Scalar unlimited = new Shape.Scalar(type, type.limits(), type == Field.Type.BOOLEAN);
    Range range = component.getAnnotation(Range.class);
    if (range == null) {
      return unlimited;
    }
    boolean whole = type != Field.Type.RATIONAL;
    Rational unit =
        range.decimals() < 0
            ? type.limits().step()
            : Rational.of(1, 10).pow(Math.min(range.decimals(), NumberText.MAX_DIGITS / 2));
    Span limits =
        new Span(
            Rational.of(range.min()),
            Rational.of(range.max()),
            range.step().isEmpty() ? unit : unlimited.parse(name, range.step()));
    if (range.decimals() >= 0
        && (whole || !limits.isFinite() || !limits.step().divide(unit).isInteger())) {
      throw new RefusedException(
          "the @Range of "
              + name
              + " has decimals, so it must be a BigFraction with a step that they can write");
    }
    if (range.min() > range.max()
        || limits.step().signum() < 0
        || !limits.contains(limits.high())
        || !type.limits().contains(limits.low())
        || !type.limits().contains(limits.high())) {
      throw new RefusedException(
          "the @Range of "
              + name
              + " must have min <= max, both within its type, and a step that divides max - min");
    }
    return new Shape.Scalar(
        type,
        limits,
        true,
        range.atLeast().isEmpty()
            ? null
            : formula(range.atLeast(), whole, "the atLeast of " + name, known),
        range.atMost().isEmpty()
            ? null
            : formula(range.atMost(), whole, "the atMost of " + name, known),
        range.decimals());
  }

  private static Field.Type numberType(String name, Type type) {
    if (type == int.class || type == Integer.class) {
      return Field.Type.INT;
    }
    if (type == long.class || type == Long.class) {
      return Field.Type.LONG;
    }
    if (type == boolean.class || type == Boolean.class) {
      return Field.Type.BOOLEAN;
    }
    if (type == BigFraction.class) {
      return Field.Type.RATIONAL;
    }
    throw new RefusedException(
        "the input "
            + name
            + " has type "
            + type.getTypeName()
            + "; use int, long, boolean, BigFraction (for decimals and fractions), String, a record of those, or a List");
  }

  static OutputFormat output(Class<?> type) {
    Output output = type.getAnnotation(Output.class);
    if (output == null) {
      return OutputFormat.PLAIN;
    }
    if (output.digits() < -1
        || output.digits() > Decimals.MAX_PLACES
        || (output.exact() && output.digits() < 0)
        || (output.modulus() != 0 && output.modulus() < 2)
        || output.separator().isEmpty()
        || !output.infinity().matches("\\S+( \\S+)*")) {
      throw new RefusedException(
          "@Output needs digits of 0 or more (always, with exact), a modulus of 2 or more, and some text as its separator and infinity");
    }
    if (output.fraction() && (output.digits() >= 0 || output.modulus() != 0)) {
      throw new RefusedException("@Output with fraction takes neither digits nor a modulus");
    }
    if (output.suffix().matches("(?s)[\\d./].*|.*\\p{Cntrl}.*")) {
      throw new RefusedException(
          "the suffix of @Output must be one line that cannot be read as more of the number");
    }
    return new OutputFormat(
        output.prefix(),
        output.suffix(),
        output.fraction(),
        output.digits(),
        output.exact(),
        output.separator(),
        output.modulus() == 0 ? null : BigInteger.valueOf(output.modulus()),
        output.infinity());
  }
}
