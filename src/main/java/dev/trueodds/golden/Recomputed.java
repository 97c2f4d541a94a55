package dev.trueodds.golden;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Input;
import dev.trueodds.solve.Answer;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solver;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The answers to the input files of a folder, by their names without the ending.
 *
 * @param unreadable why each of the others has no answer
 */
record Recomputed(Map<String, Answer> answers, Map<String, String> unreadable) {
  static Recomputed of(Solver solver, Folder folder, List<String> stems) {
    Map<String, Input> inputs = new LinkedHashMap<>();
    Map<String, String> unreadable = new HashMap<>();
    for (String stem : stems) {
      try {
        inputs.put(stem, folder.input(stem + ".in", solver.problem()));
      } catch (RefusedException e) {
        unreadable.put(stem, String.valueOf(e.getMessage()));
      }
    }
    Iterator<Answer> solved = solver.exact(List.copyOf(inputs.values()), Method.TUNED).iterator();
    Map<String, Answer> answers = new HashMap<>();
    inputs.keySet().forEach(stem -> answers.put(stem, solved.next()));
    return new Recomputed(answers, unreadable);
  }
}
