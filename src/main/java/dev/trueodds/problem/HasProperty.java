package dev.trueodds.problem;

/** A problem whose question is a text outside its model, so the model's hash does not cover it. */
public interface HasProperty {
  /** The property as it was read, after the declarations outside the model that it rests on. */
  String propertyText();
}
