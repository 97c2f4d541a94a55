package dev.trueodds.problem;

/** A problem whose question is a text outside its model, so the model's hash does not cover it. */
public interface HasProperty extends Problem.Ability {
  /** The property as it was read, after the declarations outside the model that it rests on. */
  String propertyText();

  /** Whether it asks for an average in the long run, and not for a total. */
  boolean isLongRun();
}
