package dev.trueodds.source.java;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.MakesInputs;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.declare.RecordInputs;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watch;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Calls a model's own {@code static M generate(RandomGenerator random, int size)}. */
final class Generator implements MakesInputs {
  private final ModelClass model;
  private final ModelCode.Workshop workshop;

  Generator(ModelClass model) {
    this.model = model;
    workshop = model.code().workshop();
  }

  @Override
  public Input make(RandomGenerator random, int size) {
    return workshop.run(
        "generates", copy -> run(copy.type(), model.inputs().signature(), random, size));
  }

  static @Nullable Method of(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(Generator::isGenerate)
        .findFirst()
        .orElse(null);
  }

  /** An input that is not legal is the model's mistake. */
  private static Input run(Class<?> type, Signature signature, RandomGenerator random, int size) {
    Method method = requireNonNull(of(type));
    if (!Modifier.isStatic(method.getModifiers()) || method.getReturnType() != type) {
      throw new RefusedException("generate must be static, and return a " + type.getSimpleName());
    }
    Watch watch = Watch.current();
    watch.enter("generate", "of size " + size);
    try {
      method.setAccessible(true);
      Input input = Input.of(RecordInputs.tree(method.invoke(null, random, size)).words());
      watch.beat();
      signature.check(input);
      return input;
    } catch (ReflectiveOperationException | RuntimeException | ModelMistake e) {
      String cause =
          e instanceof RefusedException
              ? e.getMessage()
              : ModelMistake.describe(requireNonNullElse(e.getCause(), e));
      throw new RefusedException("generate gave no legal input of size " + size + ": " + cause, e);
    } finally {
      watch.leave();
    }
  }

  private static boolean isGenerate(Method method) {
    return method.getName().equals("generate")
        && List.of(method.getParameterTypes()).equals(List.of(RandomGenerator.class, int.class));
  }
}
