package dev.trueodds.source.java;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.MixedFamily;
import dev.trueodds.source.java.check.DirectCheck;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.source.java.replay.SharedRows;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Explores the families of one problem, and holds each system to a {@link DirectCheck}. Where equal
 * states turn out to play differently, it explores again with them apart. Thread-safe.
 */
final class Explorations {
  /** The first explorations of a problem are checked with so many runs more, however small. */
  private static final int FIRST_EXPLORATIONS = 16;

  private static final int EXTRA_RUNS = 300;

  /** The direct check gets one run for so many branches of the exploration. */
  private static final double BRANCHES_PER_CHECKED_RUN = 64;

  /** Twins get so many runs, or states, on top of a few times what the exploration took. */
  private static final int TWIN_ALLOWANCE = 200_000;

  private final ModelClass model;
  private final Explorer.Setup setup;

  private final Backstop backstop;
  private final AtomicInteger count = new AtomicInteger();

  @SuppressWarnings("ThreadLocalUsage") // a store belongs to one problem, and goes with it
  private final ThreadLocal<@Nullable SharedRows> stores = new ThreadLocal<>();

  /** The size of the last graph, as a guess at the next; it changes no result. */
  private volatile Explorer.Size lastSize = Explorer.Size.SMALL;

  Explorations(ModelClass model, Explorer.Setup setup) {
    this.model = model;
    this.setup = setup;

    backstop = new Backstop(model);
  }

  Explored explore(List<Instance> family, Budget budget) {
    String known = ModelClass.effect(family.get(0));
    return known != null
        ? unguarded(family, budget, known)
        : model
            .code()
            .watched(
                copy -> guarded(copy, family, budget), effect -> unguarded(family, budget, effect));
  }

  private Explored guarded(ModelCode.Copy copy, List<Instance> family, Budget budget) {
    // The first member's step is the one that is played, and no other thread may add to its reads.
    List<Instance> own = new ArrayList<>(family);
    own.set(0, model.bind(copy.type(), family.get(0).input()));
    try {
      return checked(copy, own, budget, false);
    } catch (RefusedException e) {
      // The fault may lie in the company, so only an input alone is refused.
      throw family.size() == 1 || e instanceof TooLargeException
          ? e
          : new MixedFamily(Families.halves(family.size()));
    }
  }

  private Explored unguarded(List<Instance> family, Budget budget, String effect) {
    if (family.size() > 1) {
      throw new MixedFamily(
          Families.apart(family.size(), "the model " + effect, budget.progress()));
    }
    Explored explored =
        model
            .code()
            .apart(
                effect,
                copy ->
                    checked(
                        copy,
                        List.of(model.bind(copy.type(), family.get(0).input())),
                        budget,
                        false));
    budget
        .progress()
        .note(
            "the model "
                + UserText.escape(effect, 200)
                + ", so it is tested, not proved, that a step depends only on its input and state");
    return explored;
  }

  private Explored checked(
      ModelCode.Copy copy, List<Instance> family, Budget budget, boolean separatesTwins) {
    Explorer explorer =
        Explorer.explore(
            budget.wants(Budget.Want.DETAIL) ? setup.inDetail() : setup,
            copy,
            family,
            budget,
            lastSize,
            separatesTwins,
            store(family, budget));
    lastSize = explorer.size();
    Explored explored = explorer.explored(List.of());
    boolean early = count.get() < FIRST_EXPLORATIONS && count.incrementAndGet() > 0;
    double allowance = explorer.branches() / BRANCHES_PER_CHECKED_RUN + (early ? EXTRA_RUNS : 0);
    long spent =
        backstop.hold(family, explorer.scoring(), (long) allowance / 4, early, budget.progress());
    double runs = early ? allowance : Math.max(allowance / 2, allowance - spent);
    boolean sealed = copy.effect() == null && Anatomy.isImmutable(family.get(0).model());
    DirectCheck check = explorer.check(explored.equations());
    Supplier<Place> place = () -> explorer.placeOf(check.state, check.member);
    if (Place.playing(place, () -> agrees(check, explorer, runs, sealed, budget))) {
      explorer.share(explored.equations());
      return explored;
    }
    if (!explorer.mergedTwins() || separatesTwins) {
      throw place
          .get()
          .refusal(
              "played again, the step does not repeat itself; it may use only the inputs, the state and Play",
              null);
    }
    try {
      Explored apart =
          checked(
              copy,
              family,
              budget.atMost(
                  (int) Math.min(Integer.MAX_VALUE, 20L * explored.states() + TWIN_ALLOWANCE)),
              true);
      budget
          .progress()
          .note(
              "some equal states play differently, so states were told apart by all that they hold");
      return apart;
    } catch (TooLargeException e) {
      throw place
          .get()
          .refusal(
              "equal states play differently; equals must look at all that the step does, as a record of numbers and lists would",
              null);
    }
  }

  /** This thread's store, if the family's equations can be shared. */
  private @Nullable SharedRows store(List<Instance> family, Budget budget) {
    if (!budget.wants(Budget.Want.REUSE)
        || budget.wants(Budget.Want.DETAIL)
        || setup.detailed()
        || budget.wants(Budget.Want.LABELS)
        || !(ModelClass.game(family.get(0)) instanceof InputReads.Noting)) {
      return null;
    }
    SharedRows store = stores.get();
    store = store == null ? new SharedRows() : store.isClogged() ? store.emptied() : store;
    stores.set(store);
    return store.isFutile() ? null : store;
  }

  /** A model that is not sealed may keep something from one run to the next, and gets many more. */
  private static boolean agrees(
      DirectCheck check, Explorer explorer, double runs, boolean sealed, Budget budget) {
    long branches = explorer.branches();
    try {
      if (explorer.mergedTwins() && !check.everyTwin(8 * branches + TWIN_ALLOWANCE)) {
        budget
            .progress()
            .note(
                "some equal states differ in what equals leaves out; those that were tried play alike, but there are too many to try them all");
      }
      check.sample(runs);
      if (!sealed) {
        check.sample((double) branches);
        check.backwards(8 * branches);
      }
      return true;
    } catch (DirectCheck.Disagreement e) {
      return false;
    }
  }
}
