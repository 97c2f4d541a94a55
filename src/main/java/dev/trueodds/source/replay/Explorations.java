package dev.trueodds.source.replay;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.code.Anatomy;
import dev.trueodds.source.code.InputReads;
import dev.trueodds.source.code.ModelLoader;
import dev.trueodds.support.UserText;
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
  private final AtomicInteger count = new AtomicInteger();

  @SuppressWarnings("ThreadLocalUsage") // a store belongs to one problem, and goes with it
  private final ThreadLocal<@Nullable SharedRows> stores = new ThreadLocal<>();

  /** The size of the last graph, as a guess at the next; it changes no result. */
  private volatile Explorer.Size lastSize = Explorer.Size.SMALL;

  Explorations(ModelClass model, Explorer.Setup setup) {
    this.model = model;
    this.setup = setup;
  }

  Explored explore(List<Instance> family, Budget budget) {
    String effect = model.code().step().effect();
    if (effect == null) {
      return checked(family, budget, false);
    }
    // Such a family has one member. Its constructor may set a static that its step reads.
    Class<?> copy = ModelLoader.afresh(model.type());
    Explored explored;
    synchronized (copy) {
      explored = checked(List.of(model.bind(copy, family.get(0).input())), budget, false);
    }
    budget
        .progress()
        .note(
            "the model "
                + UserText.escape(effect, 200)
                + ", so it is tested, not proved, that a step depends only on its input and state");
    return explored;
  }

  private Explored checked(List<Instance> family, Budget budget, boolean separatesTwins) {
    Explorer explorer =
        Explorer.explore(setup, family, budget, lastSize, separatesTwins, store(family, budget));
    lastSize = explorer.size();
    Explored explored = explorer.explored();
    DirectCheck check = explorer.check(explored.equations());
    Supplier<Place> place = () -> explorer.placeOf(check.state, check.member);
    if (Place.playing(place, () -> agrees(check, explorer, family, budget))) {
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
    InputReads reads = model.reads();
    if (reads == null || setup.detailed() || budget.labels() || Rules.of(family.get(0)).foreign) {
      return null;
    }
    SharedRows store = stores.get();
    store =
        store == null
            ? new SharedRows(reads, model.code().step().inputs().size())
            : store.isClogged() ? store.emptied() : store;
    stores.set(store);
    return store.isFutile() ? null : store;
  }

  private boolean agrees(
      DirectCheck check, Explorer explorer, List<Instance> family, Budget budget) {
    long branches = explorer.branches();
    boolean early = count.get() < FIRST_EXPLORATIONS && count.incrementAndGet() > 0;
    try {
      if (explorer.mergedTwins() && !check.everyTwin(8 * branches + TWIN_ALLOWANCE)) {
        budget
            .progress()
            .note(
                "some equal states differ in what equals leaves out; those that were tried play alike, but there are too many to try them all");
      }
      check.sample(branches / BRANCHES_PER_CHECKED_RUN + (early ? EXTRA_RUNS : 0));
      if (!model.code().step().isPure() || !Anatomy.isImmutable(family.get(0).model())) {
        check.sample((double) branches);
        check.backwards(8 * branches);
      }
      return true;
    } catch (DirectCheck.Disagreement e) {
      return false;
    }
  }
}
