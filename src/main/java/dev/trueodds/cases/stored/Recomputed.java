package dev.trueodds.cases.stored;

import dev.trueodds.ask.Answer;
import java.util.List;

/**
 * One stored case beside its answers as they are now, or one file that belongs to no case.
 *
 * @param answers none if there is no input to compute them from
 * @param stored what the answer file says
 */
public record Recomputed(String name, List<Answer> answers, String stored, List<String> faults) {
  public boolean ok() {
    return faults.isEmpty();
  }
}
