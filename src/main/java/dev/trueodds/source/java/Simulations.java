package dev.trueodds.source.java;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Input;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.java.check.DirectCheck;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.simulation.CompiledCheck;
import dev.trueodds.source.java.simulation.Counting;
import dev.trueodds.source.java.simulation.SimulationCode;
import dev.trueodds.source.java.simulation.Stepper;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Explores the inputs of a simulation, each alone, and holds each system to the class as it was
 * compiled. Thread-safe.
 */
final class Simulations {
  /**
   * Each check gets one run or draw for so many branches, and in a problem's first explorations so
   * many more.
   */
  private static final int BRANCHES_PER_CHECKED = 64;

  private static final int FIRST_EXPLORATIONS = 16;
  private static final int EXTRA = 2000;

  private final ModelClass model;
  private final Explorer.Setup setup;
  private final Supplier<SimulationCode> code;
  private final AtomicInteger count = new AtomicInteger();

  Simulations(ModelClass model, Explorer.Setup setup, Supplier<SimulationCode> code) {
    this.model = model;
    this.setup = setup;
    this.code = code;
  }

  private boolean isOutcome(String quantity) {
    return quantity.equals(Stepper.OUTCOME) && SimulationCode.isNamed(model.type());
  }

  Explored explore(Input input, Budget budget) {
    if (isOutcome(setup.asked()) && !budget.wants(Budget.Want.OUTCOMES)) {
      throw new Refusal(
          model.name() + " returns named outcomes, which have no mean or total",
          Remedy.of("; list their chances with ", Control.DISTRIBUTION));
    }
    return attempt(input, budget, true)
        .orElseGet(() -> attempt(input, budget, false).orElseThrow());
  }

  /** Nothing if the counters must be state. */
  private Optional<Explored> attempt(Input input, Budget budget, boolean counters) {
    return code.get()
        .stepping(
            input,
            counters,
            (stepper, draws) -> {
              Explorer explorer = search(stepper, input, budget);
              Explored explored =
                  explorer.explored(isOutcome(setup.asked()) ? stepper.outcomes() : List.of());
              if (isOutcome(setup.played()) && explored.equations().hasDecisions()) {
                throw new Refusal(
                    "players cannot play for a named outcome; reward what they want, and name that quantity with ",
                    Control.OPTIMIZE);
              }
              Supplier<Place> place = () -> new Place(input, null, "");
              Counting.Finding finding =
                  Place.playing(
                      place,
                      () ->
                          Counting.of(
                              stepper,
                              explored.equations(),
                              explorer.states,
                              setup.played().equals(setup.quantities().get(0))));
              if (finding == Counting.Finding.DOUBTFUL) {
                return Optional.empty();
              }
              Place.playing(
                  place,
                  () ->
                      check(
                          explorer,
                          explored,
                          new CompiledCheck(
                              code.get(), stepper, input, finding == Counting.Finding.SAME)));
              explorer.share(explored.equations());
              if (finding != Counting.Finding.SAME) {
                budget
                    .progress()
                    .note(
                        "a loop lets '"
                            + UserText.escape(Counting.name(stepper), 60)
                            + "' grow without bound, so it is added exactly, with no overflow or rounding"
                            + (finding == Counting.Finding.ENDLESS
                                ? "; a play that never ends counts with that total"
                                : ""));
              }
              if (code.get().isSilent()) {
                budget
                    .progress()
                    .note(
                        "the simulation returns nothing and rewards nothing, so its total is 0; what it prints does not count");
              }
              if (draws.wasSeeded()) {
                budget
                    .progress()
                    .note("the generator's seed is ignored: the answer is for a perfect generator");
              }
              return Optional.of(explored);
            });
  }

  private Explorer search(Stepper stepper, Input input, Budget budget) {
    try {
      return Explorer.explore(
          budget.wants(Budget.Want.DETAIL) ? setup.inDetail() : setup,
          new ModelCode.Copy(
              model.type(), code.get().keepsStatics() ? "changes a static field" : null, false),
          List.of(new Instance(input, stepper, stepper)),
          budget,
          Explorer.Size.SMALL,
          false,
          null);
    } catch (TooLargeException e) {
      String obstacle = UserText.escape(stepper.obstacle(), 300);
      throw obstacle.isEmpty() || String.valueOf(e.getMessage()).contains(obstacle)
          ? e
          : new TooLargeException(e, " The play could not pause, since " + obstacle);
    }
  }

  private boolean check(Explorer explorer, Explored explored, CompiledCheck compiled) {
    boolean early = count.get() < FIRST_EXPLORATIONS && count.incrementAndGet() > 0;
    long allowance = 1 + explorer.branches() / BRANCHES_PER_CHECKED + (early ? EXTRA : 0);
    compiled.run(
        allowance,
        state -> {
          int node = explorer.states.lookUp(state);
          if (node < 0) {
            throw CompiledCheck.disagreement();
          }
          return explorer.hasExpanded(node);
        });
    try {
      explorer.check(explored.equations()).sample((double) allowance);
      return true;
    } catch (DirectCheck.Disagreement e) {
      throw ModelMistake.unrepeatable();
    }
  }
}
