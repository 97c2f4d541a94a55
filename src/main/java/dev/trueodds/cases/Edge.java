package dev.trueodds.cases;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.ask.Solver;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.sample.Dials;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.Watchdog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How large the inputs of a domain may be for the model to solve them. It is found on first use, by
 * growing inputs from the simplest until one fails, so none is ever far past the edge.
 */
public final class Edge {
  /** The only limit that depends on the machine. Limits on states mostly come long before it. */
  private static final int PATIENCE_SECONDS = 8;

  private static final Screen.Beyond SLOW =
      new Screen.Beyond(
          "solving takes over " + PATIENCE_SECONDS + " s, so another machine may find another edge",
          true);

  /** Below this cap a game may grow exponentially, so the cap grows by a third and not twofold. */
  private static final int GENTLE = 64;

  /** Hundreds of candidates are solved, so they get about an eighth of the size at the edge. */
  private static final int USUAL_SHARE = 8;

  private static final int SMALL_SIZE = 20_000;
  private static final int HALVINGS = 3;

  /** A model that fails under so low a cap, and is past no limit, has a mistake. */
  private static final int TINY = 8;

  private final Solver solver;
  private final @Nullable Solver rival;
  private final InputSpace whole;
  private final Dials dials;

  private @Nullable Found found;
  private int probes;
  private Screen.@Nullable Beyond atTheSimplest;

  /**
   * What was found.
   *
   * @param usual where candidates are drawn
   * @param largest inputs at the edge
   * @param capped the fields that are held below their limits
   */
  private record Found(InputSpace usual, List<Input> largest, Set<Integer> capped) {}

  /** The inputs that were tried under some caps. There are none if no legal one was found. */
  private record Probe(long cap, List<Input> inputs, long size, Screen.@Nullable Beyond failure) {}

  /** The probes that were solved as a cap grew, and the failure that ended them, if any. */
  private record Ray(List<Probe> solved, @Nullable Probe failed) {
    Probe last() {
      return solved.get(solved.size() - 1);
    }
  }

  public Edge(Solver solver, Domain domain) {
    this(solver, domain, null);
  }

  /** An input is also beyond the edge if it is too large for the rival, where there is one. */
  public Edge(Solver solver, Domain domain, @Nullable Solver rival) {
    this.rival = rival;
    this.solver = solver;
    whole = solver.problem().space(domain);
    dials = new Dials(domain);
  }

  public Solver solver() {
    return solver;
  }

  public InputSpace whole() {
    return whole;
  }

  /** The inputs that are solved cheaply, as far as the probes show. */
  public InputSpace usual() {
    return found().usual;
  }

  /** Whether the model stops short of the domain's limits. */
  public boolean isShort() {
    return !found().capped.isEmpty();
  }

  public boolean solvesNothing() {
    return isShort() && found().largest.isEmpty();
  }

  /** Why it {@link #solvesNothing}, unless waiting longer might help. */
  Optional<String> hopeless() {
    return solvesNothing()
        ? Optional.ofNullable(atTheSimplest)
            .filter(failure -> !failure.equals(SLOW))
            .map(Screen.Beyond::cause)
        : Optional.empty();
  }

  List<Input> largest() {
    return found().largest;
  }

  Set<Integer> capped() {
    return found().capped;
  }

  /** Whether an input is likely to be solved, without trying it. */
  public boolean isUsual(Input input) {
    return usual().domain().contains(input) && usual().domain().keepsLimits(input);
  }

  /** Tries an input of any size. */
  public boolean solves(Input input) {
    return !(examine(input, Integer.MAX_VALUE) instanceof Screen.Beyond);
  }

  /** Whether its answer is so near a tie that a test on it would be unfair. */
  public boolean isNearTie(Input input) {
    return examine(input, Integer.MAX_VALUE) instanceof Screen.NearTie;
  }

  private Screen.Finding examine(Input input, int mostStates) {
    Screen.Finding own = examine(solver, input, mostStates);
    Screen.Finding other =
        rival == null || own instanceof Screen.Beyond
            ? own
            : examine(rival, input, Integer.MAX_VALUE);
    if (other instanceof Screen.Facts theirs
        && own instanceof Screen.Facts ours
        && theirs.size() > ours.size()) {
      return theirs;
    }
    return other instanceof Screen.Beyond beyond && beyond.costly() ? other : own;
  }

  private Screen.Finding examine(Solver of, Input input, int mostStates) {
    Screen screen = new Screen(new Solver(of.problem(), of.budget().atMost(mostStates)), true);
    try {
      return Watchdog.within(PATIENCE_SECONDS, () -> screen.examine(input)).orElse(SLOW);
    } catch (RefusedException stuck) {
      return new Screen.Beyond(solver.budget().progress().wording().of(stuck), true);
    }
  }

  private synchronized Found found() {
    if (found == null) {
      found = find();
    }
    return found;
  }

  private Found find() {
    List<Integer> all = IntStream.range(0, dials.count()).boxed().toList();
    List<Long> caps = new ArrayList<>(Collections.nCopies(dials.count(), 1L));
    Ray together = grow(caps, all, 1, Long.MAX_VALUE);
    Screen.Beyond failure = together.failed == null ? null : together.failed.failure;
    boolean early =
        together.solved.isEmpty()
            || requireNonNullElse(together.failed, together.last()).cap <= TINY;
    if (failure == null || (early && !failure.costly())) {
      return new Found(whole, List.of(), Set.of());
    }
    if (together.solved.isEmpty()) {
      atTheSimplest = failure;
      return new Found(
          space(caps),
          List.of(),
          IntStream.range(0, whole.fields()).boxed().collect(Collectors.toSet()));
    }
    Probe usual = usual(together, failure);
    Collections.fill(caps, usual.cap);
    long usualSize = 2 * Math.max(failure.equals(SLOW) ? 0 : SMALL_SIZE, usual.size);
    for (int dial : all.size() > 1 ? all : List.<Integer>of()) {
      Ray lifted = grow(caps, List.of(dial), usual.cap + 1, usualSize);
      caps.set(dial, lifted.solved.isEmpty() ? usual.cap : lifted.last().cap);
    }
    List<Integer> capped = all.stream().filter(dial -> dials.binds(dial, caps.get(dial))).toList();
    if (capped.isEmpty()) {
      return new Found(whole, List.of(), Set.of());
    }
    return new Found(space(caps), largest(together, caps, capped, failure), fields(capped));
  }

  private Set<Integer> fields(List<Integer> some) {
    return some.stream().map(dials::field).collect(Collectors.toSet());
  }

  private static Probe usual(Ray ray, Screen.Beyond failure) {
    int at = ray.solved.size() - 1;
    int least = Math.max(0, at - (failure.equals(SLOW) ? 5 : failure.costly() ? 3 : 0));
    while (at > least
        && (failure.equals(SLOW) || ray.solved.get(at).size > ray.last().size / USUAL_SHARE)) {
      at--;
    }
    return ray.solved.get(at);
  }

  /** The inputs at the edge: with all that matters grown together, and with each grown alone. */
  private List<Input> largest(
      Ray together, List<Long> caps, List<Integer> capped, Screen.Beyond failure) {
    // A case is solved several times, so it should not be one that was nearly too slow.
    Probe last =
        together.solved.get(Math.max(0, together.solved.size() - (failure.equals(SLOW) ? 2 : 1)));
    long failed = requireNonNull(together.failed).cap;
    for (int i = 0; i < HALVINGS && failed - last.cap > 1 && !failure.equals(SLOW); i++) {
      long middle = last.cap + (failed - last.cap) / 2;
      Probe probe = probe(Collections.nCopies(caps.size(), middle), middle, Integer.MAX_VALUE);
      failed = probe.failure != null || probe.inputs.isEmpty() ? middle : failed;
      last = failed == middle ? last : probe;
    }
    List<Input> largest = new ArrayList<>(last.inputs);
    List<Long> others = new ArrayList<>(caps);
    capped.forEach(dial -> others.set(dial, Math.min(caps.get(dial), 2)));
    StringJoiner reach = new StringJoiner(", ");
    for (int dial : capped) {
      long cap = Math.max(last.cap, caps.get(dial));
      reach.add(dials.describe(dial, cap));
      if (capped.size() > 1 && !failure.equals(SLOW)) {
        List<Probe> alone = grow(others, List.of(dial), cap, Long.MAX_VALUE).solved;
        largest.addAll(alone.isEmpty() ? List.of() : alone.get(alone.size() - 1).inputs);
      }
    }
    solver
        .budget()
        .progress()
        .note(
            "the model solves inputs up to about "
                + reach
                + ", and larger ones are passed over as too large: "
                // Advice on a state without bound is beside the point here.
                + failure
                    .cause()
                    .replaceFirst("(?s)(; the \\S+( \\S+)? keeps changing|\\. Path: ).*", ""));
    return largest;
  }

  /**
   * Raises the caps of some dials until they bind no more, or a probe fails or passes a size. From
   * a cap of 1 it goes on past failures until something is solved, since a greater number may make
   * a smaller game.
   */
  private Ray grow(List<Long> start, List<Integer> growing, long from, long mostSize) {
    boolean first = from == 1;
    List<Long> caps = new ArrayList<>(start);
    List<Probe> solved = new ArrayList<>();
    Probe failed = null;
    for (long cap = from; ; ) {
      long now = cap;
      growing.forEach(dial -> caps.set(dial, now));
      Probe probe = probe(caps, cap, (int) Math.min(Integer.MAX_VALUE, mostSize));
      if (probe.failure != null || probe.size > mostSize) {
        failed = probe;
        if (!first
            || !solved.isEmpty()
            || SLOW.equals(probe.failure)
            || !requireNonNull(probe.failure).costly()) {
          return new Ray(solved, failed);
        }
      } else if (!probe.inputs.isEmpty()) {
        solved.add(probe);
        failed = null;
      } else if (!first && cap > from) {
        // The other caps leave it no legal input.
        return new Ray(solved, null);
      }
      if (growing.stream().noneMatch(dial -> dials.binds(dial, now))) {
        return new Ray(solved, failed);
      }
      boolean gently = cap < GENTLE && failed == null;
      cap =
          cap > Dials.NO_CAP / 8
              ? Dials.NO_CAP
              : gently ? cap + 1 + cap / 3 : cap * (first && failed == null ? 2 : 8);
    }
  }

  private InputSpace space(List<Long> caps) {
    return whole.narrowed(dials.within(caps));
  }

  /** The greatest values may make a trivial game, such as a sure win, so others are tried too. */
  private Probe probe(List<Long> caps, long cap, int mostStates) {
    solver.budget().progress().advance("trying how large an input the model solves", ++probes, -1);
    InputSpace space = space(caps);
    Random random = new Random(cap);
    List<Input> inputs =
        Stream.of(InputSpace.Spread.HIGH, InputSpace.Spread.GREATEST)
            .flatMap(spread -> space.random(random, spread).stream())
            .distinct()
            .toList();
    long size = 0;
    for (Input input : inputs) {
      Screen.Finding finding = examine(input, mostStates);
      if (finding instanceof Screen.Beyond beyond) {
        return new Probe(cap, inputs, size, beyond);
      }
      size = Math.max(size, finding instanceof Screen.Facts facts ? facts.size() : 0);
    }
    return new Probe(cap, inputs, size, null);
  }
}
