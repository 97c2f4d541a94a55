package dev.trueodds.source.java;

import dev.trueodds.model.FastPath;
import dev.trueodds.model.FastTable;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watch;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Asks a model's own {@link FastPath} or {@link FastTable}: in the guarded copy until that stops
 * it, and from then on in a copy of its own, so that it can never disturb the steps. Thread-safe.
 */
final class FastPaths implements FastAnswers {
  private final ModelClass model;
  private final ModelCode.Workshop workshop;
  private volatile @Nullable String effect;

  FastPaths(ModelClass model) {
    this.model = model;
    workshop = model.code().workshop();
  }

  static boolean exists(Class<?> type) {
    return FastPath.class.isAssignableFrom(type) || FastTable.class.isAssignableFrom(type);
  }

  /** A table is never taken for pure: it may remember what it was asked. */
  @Override
  public boolean isPure() {
    return effect == null && !FastTable.class.isAssignableFrom(model.type());
  }

  @Override
  public double[] answers(List<Instance> instances) {
    return guardedOr(
        instances, cause -> workshop.run(cause, copy -> new Asking(copy).ask(instances)));
  }

  @Override
  public double[] afresh(List<Instance> instances) {
    return guardedOr(
        instances, cause -> model.code().apart(cause, copy -> new Asking(copy).ask(instances)));
  }

  private double[] guardedOr(List<Instance> instances, Function<String, double[]> unguarded) {
    String known = effect;
    return known != null
        ? unguarded.apply(known)
        : model
            .code()
            .watched(
                copy -> new Asking(copy).ask(instances),
                cause -> {
                  effect = cause;
                  return unguarded.apply(cause);
                });
  }

  /** A run of questions, which keeps a table for as long as it serves. */
  private final class Asking {
    private final ModelCode.Copy copy;
    private final Watch watch = Watch.current();

    /** Whether a bound model can be asked as it is: it is of this copy, and cannot be changed. */
    private final boolean reuses;

    private @Nullable ToDoubleFunction<Object> table;
    private Object tableOwner = this;
    private long stepReads;

    Asking(ModelCode.Copy copy) {
      this.copy = copy;
      reuses = copy.effect() == null && model.inputs().signature().isFlat();
    }

    double[] ask(List<Instance> instances) {
      double[] answers = new double[instances.size()];
      for (int i = 0; i < answers.length; i++) {
        Instance given = instances.get(i);
        Instance instance = reuses && ModelClass.effect(given) == null ? given : remade(given);
        try {
          answers[i] = answer(instance);
          watch.beat();
        } catch (RefusedException e) {
          throw e;
        } catch (RuntimeException
            | StackOverflowError
            | AssertionError
            | LinkageError
            | ModelMistake e) {
          throw new RefusedException(
              "the fast path threw on "
                  + instance.input().quoted()
                  + ": "
                  + ModelMistake.describe(e),
              e);
        } finally {
          watch.leave();
        }
      }
      return answers;
    }

    private Instance remade(Instance instance) {
      return model.bind(copy.type(), instance.input());
    }

    @SuppressWarnings("unchecked") // a table is asked only about models of its own type
    private double answer(Instance instance) {
      watch.enter("the fast path", instance.input());
      if (!(instance.model() instanceof FastTable) && !(instance.rules() instanceof FastTable)) {
        return ((FastPath) instance.model()).fast();
      }
      // A look-up may itself read the table's owner, so what was read is compared again after it.
      if (table != null && serves(instance)) {
        long read = InputReads.of(tableOwner);
        try {
          double answer = table.applyAsDouble(instance.model());
          if (InputReads.of(tableOwner) == read || serves(instance)) {
            return answer;
          }
        } catch (RuntimeException e) {
          if (serves(instance)) {
            throw e;
          }
        }
      }
      stepReads =
          InputReads.differences(instance.model(), instance.rules()) == 0 || copy.effect() != null
              ? 0
              : Families.probe(remade(instance));
      tableOwner = owner(remade(instance));
      InputReads.take(tableOwner);
      watch.enter("the fast path", instance.input());
      table = (ToDoubleFunction<Object>) ((FastTable<?>) tableOwner).fastTable();
      return table.applyAsDouble(instance.model());
    }

    private boolean serves(Instance instance) {
      return InputReads.agree(tableOwner, owner(instance), InputReads.of(tableOwner));
    }

    /** The declared rules, unless they fix an input that the step reads. */
    private Object owner(Instance instance) {
      Object rules = instance.rules();
      boolean stale =
          rules.getClass() == instance.model().getClass()
              && (InputReads.differences(instance.model(), rules) & stepReads) != 0;
      return rules instanceof FastTable && !stale ? rules : instance.model();
    }
  }
}
