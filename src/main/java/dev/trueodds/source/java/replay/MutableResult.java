package dev.trueodds.source.java.replay;

import dev.trueodds.model.Experiment;

/** Stands for an experiment's result that a step could change: each draw gets one of its own. */
final class MutableResult {
  private final Object first;
  private final Replay replay;
  private final Fork[] branch;

  MutableResult(Object first, Replay replay) {
    this.first = first;
    this.replay = replay;
    this.branch = replay.branch();
  }

  Object remake(Experiment<?> experiment) {
    return replay.rerun(experiment, branch);
  }

  @Override
  public String toString() {
    return first.toString();
  }
}
