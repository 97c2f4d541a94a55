package dev.trueodds.source.replay;

import dev.trueodds.model.Model;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.code.Footprint;
import dev.trueodds.source.code.ModelCode;
import org.jspecify.annotations.Nullable;

/** Whose step an input plays. Two are equal only if that step is proved to be the same for both. */
final class Rules {
  /** The input's own model, or its {@code rules()} if those are of another class. */
  final Model<?> game;

  /** What its {@code rules()} returned. */
  final Model<?> declared;

  private final ModelCode code;
  final boolean foreign;
  private final @Nullable String stale;

  @SuppressWarnings("ReferenceEquality") // the usual case, at no cost
  Rules(Model<?> model, Model<?> declared, ModelCode code) {
    this.foreign = declared.getClass() != model.getClass();
    this.game = foreign ? declared : model;
    this.declared = declared;
    this.code = code;
    stale = game == declared ? null : code.step().difference(game, declared);
  }

  /** A quick proof that two models differ in no input: they are equal records of plain numbers. */
  static boolean areIdentical(Object model, Object other) {
    return Fingerprints.layout(model.getClass()).packs() && model.equals(other);
  }

  static Rules of(Instance instance) {
    return (Rules) instance.rules();
  }

  /** An input that {@code rules()} changed although the step may read it, or null. */
  @Nullable String stale() {
    return stale;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Rules that) || foreign != that.foreign) {
      return false;
    }
    Footprint step = code.step();
    return this == that
        || (step.isPure()
            && (foreign
                ? game.equals(that.game) && Imprint.of(game) == Imprint.of(that.game)
                : (stale == null && that.stale == null && areIdentical(declared, that.declared))
                    || step.difference(game, that.game) == null));
  }

  @Override
  public int hashCode() {
    Footprint step = code.step();
    return !step.isPure()
        ? System.identityHashCode(this)
        : foreign ? game.hashCode() : step.hash(game);
  }
}
