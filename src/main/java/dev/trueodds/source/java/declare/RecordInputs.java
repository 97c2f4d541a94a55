package dev.trueodds.source.java.declare;

import static java.util.Objects.requireNonNull;

import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Tree;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.guard.Unknown;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Builds a model's record from an input, and takes the input back out of one. */
public final class RecordInputs {
  private static final ClassValue<Maker> MAKERS =
      new ClassValue<>() {
        @Override
        protected Maker computeValue(Class<?> type) {
          return new Maker(type);
        }
      };

  private final Signature signature;
  private final Maker maker;
  private final boolean flat;
  private final int unknown;

  /** A record's constructor, and the types of its components. */
  private static final class Maker {
    final Constructor<?> constructor;
    final Type[] types;

    Maker(Class<?> type) {
      RecordComponent[] components =
          type.isRecord() ? type.getRecordComponents() : new RecordComponent[0];
      Class<?>[] parameters = new Class<?>[components.length];
      types = new Type[components.length];
      for (int i = 0; i < components.length; i++) {
        parameters[i] = components[i].getType();
        types[i] = components[i].getGenericType();
      }
      try {
        constructor = type.getDeclaredConstructor(parameters);
        constructor.setAccessible(true);
      } catch (NoSuchMethodException e) {
        throw new RefusedException(
            type.getSimpleName() + " must be a record whose components are the inputs", e);
      }
    }

    Object make(List<? extends Tree> values, int unknown) throws ReflectiveOperationException {
      Object[] arguments = new Object[types.length];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = convert(types[i], values.get(i));
        arguments[i] = i == unknown ? Unknown.mark((BigFraction) arguments[i]) : arguments[i];
      }
      return constructor.newInstance(arguments);
    }
  }

  /** The input with this name, if there is one, is marked as the unknown of a formula. */
  RecordInputs(Class<?> type, @Nullable String unknown) {
    signature = RecordShapes.signature(type);
    maker = MAKERS.get(type);
    flat = signature.isFlat();
    this.unknown = unknown == null ? -1 : signature.names().indexOf(unknown);
  }

  public Signature signature() {
    return signature;
  }

  /** The class is the model's, or a copy of it from another loader. */
  public Object create(Class<?> type, Input input) {
    try {
      if (!flat) {
        // Before any row's class, so that classes are initialised in one order for all inputs.
        Class.forName(type.getName(), true, type.getClassLoader());
      }
      Maker own = type == maker.constructor.getDeclaringClass() ? maker : MAKERS.get(type);
      return own.make(flat ? input.words() : signature.tree(input).parts(), unknown);
    } catch (ReflectiveOperationException | LinkageError | ModelMistake e) {
      if (e instanceof InvocationTargetException
          && e.getCause() instanceof IllegalArgumentException illegal) {
        throw new IllegalInputException(
            "the input " + input.quoted() + " is not legal: " + illegal.getMessage());
      }
      throw new RefusedException(
          "cannot make the model for "
              + input.quoted()
              + ": "
              + ModelMistake.describe(e.getCause() != null ? e.getCause() : e),
          e);
    }
  }

  private static Object convert(Type type, Tree value) throws ReflectiveOperationException {
    if (value instanceof Tree.Scalar) {
      Rational number = value.number();
      if (type == int.class || type == Integer.class) {
        return number.intValue();
      }
      if (type == BigFraction.class) {
        return number.toBigFraction();
      }
      return type == long.class || type == Long.class
          ? (Object) number.numerator().longValue()
          : (Object) (number.signum() != 0);
    }
    if (value instanceof Tree.Text word) {
      return word.text();
    }
    List<Tree> parts = value.parts();
    if (type instanceof Class<?> row) {
      return MAKERS.get(row).make(parts, -1);
    }
    Object[] items = new Object[parts.size()];
    for (int i = 0; i < items.length; i++) {
      items[i] = convert(((ParameterizedType) type).getActualTypeArguments()[0], parts.get(i));
    }
    return List.of(items);
  }

  /** The tree of a model, or of one of its parts. */
  public static Tree tree(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return new Tree.Branch(items.stream().map(RecordInputs::tree).toList());
    }
    if (value instanceof Record) {
      return new Tree.Branch(
          Anatomy.fields(value.getClass()).stream()
              .map(field -> tree(Anatomy.read(field, value)))
              .toList());
    }
    if (value instanceof BigFraction fraction) {
      return new Tree.Scalar(Rational.from(fraction));
    }
    if (value instanceof Boolean flag) {
      return new Tree.Scalar(flag ? Rational.ONE : Rational.ZERO);
    }
    return value instanceof Number number
        ? new Tree.Scalar(Rational.of(number.longValue()))
        : new Tree.Text((String) requireNonNull(value, "an input is null"));
  }
}
