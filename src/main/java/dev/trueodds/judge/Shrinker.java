package dev.trueodds.judge;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.mark.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Greedy: takes any simpler file that fails in the same way, until none does. */
final class Shrinker {
  private static final int RUNS = 250;

  /** A run that passes the time limit costs as much as so many others. */
  private static final int COST_OF_A_TIMEOUT = RUNS / 3 + 1;

  private final InputSpace space;
  private final Function<List<Input>, Optional<Trial>> run;
  private final Set<List<Input>> tried = new HashSet<>();

  /** {@code run} gives nothing for a file that is too large to solve. */
  Shrinker(InputSpace space, Function<List<Input>, Optional<Trial>> run, List<Trial> earlier) {
    this.space = space;
    this.run = run;
    earlier.forEach(trial -> tried.add(trial.test().file().inputs()));
  }

  Trial shrink(Trial failure) {
    Trial smallest = failure;
    Iterator<Supplier<Optional<List<Input>>>> candidates = simpler(failure).iterator();
    for (int left = space.domain().signature().isFlat() ? RUNS : 4 * RUNS;
        left > 0 && candidates.hasNext(); ) {
      Trial trial = candidates.next().get().filter(tried::add).flatMap(run).orElse(null);
      if (trial != null) {
        left -= trial.verdict() == Verdict.TIME_LIMIT ? COST_OF_A_TIMEOUT : 1;
        if (trial.verdict() == failure.verdict()) {
          smallest = trial;
          candidates = simpler(smallest).iterator();
        }
      }
    }
    return smallest;
  }

  /** Files with fewer cases, and then with one case made simpler. */
  private List<Supplier<Optional<List<Input>>>> simpler(Trial failure) {
    List<Input> inputs = failure.test().file().inputs();
    List<Supplier<Optional<List<Input>>>> simpler = new ArrayList<>();
    if (inputs.size() > 1) {
      simpler.add(() -> Optional.of(List.of(failure.input())));
    }
    for (int run = inputs.size() / 2; run >= 1; run /= 2) {
      for (int from = inputs.size() - run; from >= 0; from -= run) {
        int start = from;
        int end = from + run;
        simpler.add(
            () ->
                Optional.of(
                    Stream.concat(
                            inputs.subList(0, start).stream(),
                            inputs.subList(end, inputs.size()).stream())
                        .toList()));
      }
    }
    for (int i = 0; i < Math.min(inputs.size(), 8); i++) {
      int replaced = i;
      for (Supplier<Optional<Input>> edit : space.simpler(inputs.get(i))) {
        simpler.add(
            () ->
                edit.get()
                    .map(
                        input ->
                            IntStream.range(0, inputs.size())
                                .mapToObj(at -> at == replaced ? input : inputs.get(at))
                                .toList()));
      }
    }
    return simpler;
  }
}
