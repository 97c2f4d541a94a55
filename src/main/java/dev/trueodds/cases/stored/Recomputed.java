package dev.trueodds.cases.stored;

import dev.trueodds.ask.Answer;
import java.util.List;

/**
 * One stored case beside its answers as they are now, or one file that belongs to no case.
 *
 * @param answers none if there is no input to compute them from
 * @param stored what the answer file says
 * @param byReference whether that is a reference solution's answer, so that only its hash was
 *     checked
 */
public record Recomputed(
    String name, List<Answer> answers, String stored, List<String> faults, boolean byReference) {
  public Recomputed(String name, List<Answer> answers, String stored, List<String> faults) {
    this(name, answers, stored, faults, false);
  }

  public boolean ok() {
    return faults.isEmpty();
  }
}
