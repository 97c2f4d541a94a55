package dev.trueodds.source.replay;

import dev.trueodds.model.FastPath;
import dev.trueodds.model.FastTable;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.code.ModelCode;
import dev.trueodds.source.code.ModelLoader;
import dev.trueodds.source.code.ModelMistake;
import dev.trueodds.support.Watch;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Asks a model's own {@link FastPath} or {@link FastTable}. */
final class FastPaths {
  private final ModelClass model;
  private final Class<?> type;
  private final ModelCode code;

  FastPaths(ModelClass model) {
    this.model = model;
    type = model.type();
    code = model.code();
  }

  boolean exists() {
    return FastPath.class.isAssignableFrom(type) || FastTable.class.isAssignableFrom(type);
  }

  /** A table is never taken for pure: it may remember what it was asked. */
  boolean isPure() {
    return code.fast().isPure() && !FastTable.class.isAssignableFrom(type);
  }

  double[] answers(List<Instance> instances) {
    if (code.fast().isPure()) {
      return ask(instances, null);
    }
    synchronized (type) {
      return ask(instances, type);
    }
  }

  /** As {@link #answers}, with nothing left from earlier calls. */
  double[] afresh(List<Instance> instances) {
    Class<?> copy = code.fast().isPure() ? type : ModelLoader.afresh(type);
    return copy == type ? answers(instances) : ask(instances, copy);
  }

  /** With a class to rebuild them in, each model is made just before it is asked. */
  @SuppressWarnings("unchecked") // a table is asked only about models of its own type
  private double[] ask(List<Instance> instances, @Nullable Class<?> rebuiltIn) {
    double[] answers = new double[instances.size()];
    Watch watch = Watch.current();
    Object lastOwner = null;
    ToDoubleFunction<Object> table = null;
    for (int i = 0; i < answers.length; i++) {
      Instance instance =
          rebuiltIn == null ? instances.get(i) : model.bind(rebuiltIn, instances.get(i).input());
      watch.enter("the fast path", instance.input());
      try {
        if (tableOwner(instance) instanceof FastTable<?> owner) {
          if (table == null || lastOwner == null || !haveOneTable(owner, lastOwner)) {
            table = (ToDoubleFunction<Object>) owner.fastTable();
            lastOwner = owner;
          }
          answers[i] = table.applyAsDouble(instance.model());
        } else {
          answers[i] = ((FastPath) instance.model()).fast();
        }
        watch.beat();
      } catch (RuntimeException
          | StackOverflowError
          | AssertionError
          | LinkageError
          | ModelMistake e) {
        throw new RefusedException(
            "the fast path threw on " + instance.input().quoted() + ": " + ModelMistake.describe(e),
            e);
      } finally {
        watch.leave();
      }
    }
    return answers;
  }

  /** The declared rules, unless they are those of another game. */
  private static Object tableOwner(Instance instance) {
    Rules rules = Rules.of(instance);
    return rules.declared instanceof FastTable && rules.stale() == null
        ? rules.declared
        : instance.model();
  }

  private boolean haveOneTable(Object owner, Object other) {
    return (type.isInstance(owner) && type.isInstance(other))
        ? Rules.areIdentical(owner, other) || code.fast().difference(owner, other) == null
        : owner.equals(other);
  }
}
