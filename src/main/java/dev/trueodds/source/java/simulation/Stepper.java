package dev.trueodds.source.java.simulation;

import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.simulation.code.Rewritten;
import dev.trueodds.source.java.simulation.run.Draws;
import dev.trueodds.source.java.simulation.run.Machine;
import dev.trueodds.source.java.simulation.run.Point;
import dev.trueodds.source.java.simulation.run.Restorer;
import dev.trueodds.source.java.simulation.run.Saver;
import dev.trueodds.source.java.simulation.run.Slot;
import dev.trueodds.source.java.simulation.run.Snapshots;
import dev.trueodds.source.java.simulation.run.Total;
import dev.trueodds.support.UserText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A simulation as a model, for one exploration on one thread. A step restores a {@link Point}, runs
 * to the next pause, and pays what the counters have gained. It is then run again with each counter
 * in turn set to a large value, which must come through whole: so each is counted once in the
 * result.
 */
public final class Stepper implements Model<Object> {
  /** The quantity whose total is the number of a named outcome, from 1. */
  public static final String OUTCOME = "outcome";

  /** A step's time grows with the square of its counters, so more than these are kept as state. */
  private static final int MOST_COUNTERS = 256;

  final Draws draws;
  private final Machine machine;
  private final Rewritten.Usage usage;
  private final boolean named;
  private final Snapshots snapshots;
  private final Saver saver;
  private final Restorer restorer;

  /** It takes counters for state, since a static field need not start at 0. */
  private final Restorer wholeRestorer;

  private final byte[] beginning;

  private final Total gained = new Total();
  private final Map<String, Integer> outcomes = new LinkedHashMap<>();

  /**
   * What the last run came to: a snapshot, or else a named outcome or a number in the saver's
   * total.
   */
  private boolean paused;

  String outcome = "";

  /**
   * The sizes of the counters at the end of the last step, and the most at any pause and at any
   * end.
   */
  double mass;

  double mostAtPause;
  double mostAtEnd;
  @Nullable Slot counter;
  boolean discards;

  /** Its draws must be the thread's, and a call must be under watch. */
  Stepper(
      Object simulation,
      Machine machine,
      Draws draws,
      Snapshots snapshots,
      Rewritten.Usage usage,
      boolean named) {
    this.machine = machine;
    this.draws = draws;
    this.snapshots = snapshots;
    this.usage = usage;
    this.named = named;
    saver = new Saver(snapshots, usage.uses());
    restorer = new Restorer(snapshots, usage.uses(), usage.narrows());
    byte[] whole = usage.uses().clone();
    for (int id = 0; id < whole.length; id++) {
      whole[id] = whole[id] == Slot.DEAD ? Slot.DEAD : Slot.STATE;
    }
    Saver first = new Saver(snapshots, whole);
    wholeRestorer = new Restorer(snapshots, whole, false);
    machine.start(simulation);
    if (!first.save()) {
      throw new ModelMistake("each play must start afresh, but " + first.obstacle());
    }
    beginning = first.bytes();
  }

  /** Why a pause failed, if one did. */
  public String obstacle() {
    return saver.obstacle();
  }

  /** By their numbers. */
  public List<String> outcomes() {
    return List.copyOf(outcomes.keySet());
  }

  /** No counter overflows while all together are below this. */
  double safeSize() {
    return restorer.safeSize;
  }

  boolean rounds() {
    return usage.rounds();
  }

  @Override
  public Object start(Play play) {
    draws.playOn(play);
    return finish(begin(), play);
  }

  @Override
  public Object step(Object state, Play play) {
    Point point = (Point) state;
    draws.playOn(play);
    Point next = resume(point);
    for (int place = 0, count = restorer.counters; place < count && !draws.isDiscarded(); place++) {
      probe(point, place, 1, next);
      if (usage.widens()) {
        probe(point, place, -1, next);
      }
    }
    return finish(next, play);
  }

  /** Runs to the first pause. Returns null at the end of the play. */
  @Nullable Point begin() {
    wholeRestorer.restore(beginning, -1, 1);
    draws.pauseSoon();
    return arrive();
  }

  @Nullable Point resume(Point point) {
    restorer.restore(point.snapshot(), -1, 1);
    return arrive();
  }

  /** What that run added to the result. */
  Total gained() {
    return gained;
  }

  private @Nullable Point arrive() {
    run();
    gained.set(saver.total);
    mass = paused ? saver.mass : 0;
    counter = mass > 0 ? saver.counter : counter;
    mostAtPause = Math.max(mostAtPause, mass);
    mostAtEnd = Math.max(mostAtEnd, paused ? 0 : saver.mass);
    return paused ? new Point(saver.bytes(), snapshots, usage.uses()) : null;
  }

  private void run() {
    do {
      paused = machine.advance();
    } while (paused && !saver.save());
    if (paused) {
      return;
    }
    Object result = draws.isOver() ? null : machine.returned();
    outcome = named && !draws.isOver() ? Outcomes.text(result) : "";
    saver.total.clear();
    saver.mass = 0;
    if (!named && result != null) {
      Rational exact = Total.exact(result);
      if (exact == null) {
        throw new ModelMistake(
            "the result " + UserText.quote(Outcomes.text(result)) + " is not a finite number");
      }
      if (result instanceof Integer number) {
        saver.total.add(number.longValue());
      } else {
        saver.total.add(exact);
      }
      saver.mass = Math.abs(exact.doubleValue());
    }
  }

  private void probe(Point point, int place, int sign, @Nullable Point next) {
    draws.echo();
    restorer.restore(point.snapshot(), place, sign);
    run();
    if (next == null ? paused : !paused || !saver.wrote(next.snapshot())) {
      throw ModelMistake.unrepeatable();
    }
    // The counter is added a whole number of times, so rounding cannot hide how often.
    boolean kept =
        saver.total.exceeds(gained, (long) restorer.probe)
            || (usage.rounds()
                && Math.abs(
                        saver.total.value().subtract(gained.value()).doubleValue() / restorer.probe
                            - 1)
                    < 0.25);
    if (!kept || place >= MOST_COUNTERS) {
      throw new Saver.NoCounter(restorer.probedSlot);
    }
  }

  private Object finish(@Nullable Point next, Play play) {
    if (draws.isDiscarded()) {
      discards = true;
      return play.discard();
    }
    gained.payTo(play);
    if (next == null && named) {
      play.reward(OUTCOME, outcomes.computeIfAbsent(outcome, unused -> outcomes.size() + 1));
    }
    return next != null ? next : play.end();
  }
}
