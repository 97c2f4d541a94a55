package dev.trueodds.explore;

/** A misuse of the model API. The explorer adds the state and the path to it. */
final class ModelMistake extends RuntimeException {
  private static final long serialVersionUID = 1;

  ModelMistake(String message) {
    super(message);
  }

  static ModelMistake unrepeatable() {
    return new ModelMistake(
        "the step does not repeat itself when replayed with the same draws; it may use only the inputs, the state and Play, with no Random, clock or mutable field");
  }
}
