package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Play;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watchdog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the draws of a run come from: the engine, chance, or a tape. */
public abstract sealed class Turns permits Draws {
  private static final int MOST_TURNS = 1000;

  /** Ends a run early: it was discarded, or its tape is at an end. */
  public static final class Over extends Error {
    private static final long serialVersionUID = 1;

    Over() {
      super(null, null, false, false);
    }
  }

  private enum Source {
    NONE,
    ENGINE,
    /** The engine's draws once more. Rewards do not count. */
    ECHO,
    /** Random draws, with real doubles and 32-bit numbers. */
    SAMPLE,
    /** A tape of those. */
    FOLLOW
  }

  private final BooleanSupplier initialising;
  private final AtomicInteger staticSeeds;
  private Source source = Source.NONE;
  @Nullable Play engine;
  private SplittableRandom random = new SplittableRandom(0);
  private int mostSampled;
  private Tape tape = new Tape();
  private final Map<String, Rational> rewards = new TreeMap<>();

  /** The drawn doubles, and the 32-bit draws, of this run that are not yet numbers. */
  final List<Object> open = new ArrayList<>();

  /** The bits of a drawn double that was returned, perhaps to a library; else 0. */
  long escaping;

  final Views views = new Views();
  int unfinishedWide;
  int choices;
  private int turns;

  /** About how many branches there are since the last pause; 0 if nothing was drawn. */
  double width;

  boolean seeded;
  private boolean everSeeded;
  private boolean discarded;
  private boolean over;

  /** Whether a fold or a die of a pool is being run. */
  boolean inPool;

  /** Why the run last failed to pause. */
  String obstacle = "";

  /**
   * Seedings that an initialiser makes are counted for the copy of the classes, as it runs once.
   */
  Turns(BooleanSupplier initialising, AtomicInteger staticSeeds) {
    this.initialising = initialising;
    this.staticSeeds = staticSeeds;
  }

  /** A mistake at the line of the user's that is running. */
  static ModelMistake mistake(String what) {
    return new ModelMistake(what + Watchdog.place(new Throwable().getStackTrace()));
  }

  public void playOn(Play play) {
    engine = play;
    tape.clear();
    begin(Source.ENGINE);
  }

  public void echo() {
    tape.rewind();
    begin(Source.ECHO);
  }

  /** Makes the first loop a state, although nothing has been drawn. */
  public void pauseSoon() {
    width = 1;
  }

  /** The run is cut off after so many draws. Returns the tape that they go to. */
  public Tape sample(SplittableRandom from, int most) {
    random = from;
    mostSampled = most;
    tape = new Tape();
    rewards.clear();
    begin(Source.SAMPLE);
    return tape;
  }

  /** Begins a play on a sampled tape. */
  public void follow(Tape sampled) {
    tape = sampled;
    rewards.clear();
    begin(Source.FOLLOW);
  }

  /** Begins the next run of such a play. */
  public void followOn() {
    begin(Source.FOLLOW);
  }

  private void begin(Source from) {
    source = from;
    if (!open.isEmpty()) {
      open.clear();
    }
    unfinishedWide = 0;
    choices = 0;
    turns = 0;
    width = 0;
    discarded = false;
    over = false;
    escaping = 0;
  }

  /**
   * Of a play that is sampled or followed, by quantity and index. The first quantity's name is
   * empty.
   */
  public Map<String, Rational> rewards() {
    return rewards;
  }

  public boolean isDiscarded() {
    return discarded;
  }

  /** Whether the run was ended, although its code may have caught that. */
  public boolean isOver() {
    return over;
  }

  public boolean wasSeeded() {
    return everSeeded || staticSeeds.get() > 0;
  }

  /** Whether code gets real doubles and 32-bit numbers. */
  boolean isPlain() {
    return source == Source.SAMPLE;
  }

  boolean follows() {
    return source == Source.FOLLOW;
  }

  void seed() {
    int earlier = staticSeeds.get() + (seeded ? 1 : 0);
    if (source != Source.SAMPLE && earlier > 0) {
      throw mistake(
          "a generator is seeded a second time in one play, so that draws may repeat each other; make one generator, or leave out the seeds");
    }
    if (initialising.getAsBoolean()) {
      staticSeeds.incrementAndGet();
    } else {
      seeded = true;
      everSeeded = true;
    }
  }

  /** Counts a draw with so many outcomes. */
  void admit(double outcomes) {
    if (over) {
      throw new Over();
    }
    if (inPool) {
      throw mistake(
          "a fold draws, or a die of a pool does not draw from the Play that it is given,");
    }
    if (source == Source.NONE || initialising.getAsBoolean()) {
      throw mistake("a static initialiser or the record's constructor draws; move that into run");
    }
    width = Math.max(1, width) * outcomes;
    if (++turns > MOST_TURNS && source == Source.ENGINE) {
      throw new ModelMistake(
          "one play made "
              + MOST_TURNS
              + " draws"
              + Watchdog.place(new Throwable().getStackTrace())
              + " with no point at which its state could be kept: "
              + (obstacle.isEmpty()
                  ? "a loop cannot pause inside a constructor, a lambda or a library call, so move it to a method"
                  : obstacle),
          true);
    }
  }

  @SuppressWarnings("unchecked") // the same call made the entry
  <T> T turn(
      long call, double outcomes, Function<Play, T> exactly, Function<SplittableRandom, T> any) {
    admit(outcomes);
    boolean reads = source == Source.ECHO || source == Source.FOLLOW;
    if (reads ? tape.isUsedUp() : source == Source.SAMPLE && tape.size() >= mostSampled) {
      if (source == Source.ECHO) {
        throw ModelMistake.unrepeatable();
      }
      over = true;
      throw new Over();
    }
    if (reads) {
      return (T) tape.next(call);
    }
    T result = source == Source.ENGINE ? exactly.apply(requireNonNull(engine)) : any.apply(random);
    tape.add(call, result);
    return result;
  }

  /** So many random bits if this play has real ones. Otherwise 0, and nothing is drawn yet. */
  long bits(int count) {
    if (isPlain() || follows()) {
      return turn(-count, 1, play -> 0L, from -> from.nextLong() >>> (Long.SIZE - count));
    }
    admit(1);
    return 0;
  }

  /** Whether a reward goes to the engine. Another play notes it. */
  boolean pays(String name, Supplier<Rational> amount) {
    if (inPool) {
      admit(1);
    }
    if (!over && (isPlain() || follows())) {
      rewards.merge(name, amount.get(), Rational::add);
    }
    return !over && source == Source.ENGINE;
  }

  Over discarding() {
    discarded = !over || discarded;
    over = true;
    return new Over();
  }
}
