package dev.trueodds.source.java.simulation;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.inputs.Input;
import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.simulation.run.Draws;
import dev.trueodds.source.java.simulation.run.Point;
import dev.trueodds.source.java.simulation.run.Tape;
import dev.trueodds.source.java.simulation.run.Total;
import dev.trueodds.source.java.simulation.run.Turns;
import dev.trueodds.support.Watch;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs the class as it was compiled, with no twin, snapshot, counter or drawn double, on random
 * draws. The stepper must then make the same draws, pause only at states of the equations, and end
 * with the same rewards and result.
 */
public final class CompiledCheck {
  /** Loading the classes again costs about as much as so many draws. */
  private static final int COST_OF_A_COPY = 200;

  private final SimulationCode code;
  private final Stepper stepper;
  private final Input input;
  private final boolean exact;

  /**
   * Without {@code exact}, the total is one that was added exactly, and may differ by overflow or
   * rounding.
   */
  public CompiledCheck(SimulationCode code, Stepper stepper, Input input, boolean exact) {
    this.code = code;
    this.stepper = stepper;
    this.input = input;
    this.exact = exact;
  }

  /**
   * Spends about so many draws, and hands over each state that a play paused at, to learn whether
   * it was explored.
   */
  public void run(long draws, Predicate<Object> paused) {
    SplittableRandom random = new SplittableRandom(input.hashCode());
    for (long left = draws; left > 0; ) {
      left -=
          1
              + play(random, (int) Math.min(left, 1 << 24), paused)
              + (code.keepsStatics() ? COST_OF_A_COPY : 0);
    }
  }

  private int play(SplittableRandom random, int most, Predicate<Object> paused) {
    Draws plain = new Draws(() -> false, new AtomicInteger());
    Tape tape = plain.sample(random, most);
    Object result = null;
    boolean ended = true;
    try {
      result = plain.asCurrent(() -> code.plain(input).run(plain));
    } catch (Turns.Over | StackOverflowError expected) {
      ended = plain.isDiscarded();
    }
    ended &= plain.isDiscarded() || !plain.isOver();
    Watch.current().beat();
    Rational total = Rational.ZERO;
    stepper.draws.follow(tape);
    for (Point at = stepper.begin(); ; at = stepper.resume(at)) {
      Watch.current().beat();
      total = total.add(stepper.gained().value());
      if (at == null) {
        break;
      }
      if (!paused.test(at)) {
        return tape.size();
      }
      stepper.draws.followOn();
    }
    if (!tape.isUsedUp()
        || (ended
            && (plain.isDiscarded() != stepper.draws.isDiscarded()
                || (!plain.isDiscarded() && !endsAlike(plain, result, total))))) {
      throw disagreement();
    }
    return tape.size();
  }

  private boolean endsAlike(Draws plain, @Nullable Object result, Rational total) {
    if (stepper.draws.isOver() || !plain.rewards().equals(stepper.draws.rewards())) {
      return false;
    }
    if (code.isNamed()) {
      return Outcomes.text(result).equals(stepper.outcome);
    }
    Rational error = requireNonNullElse(Total.exact(result), Rational.ZERO).subtract(total);
    if (exact || error.signum() == 0) {
      return error.signum() == 0;
    }
    return stepper.rounds()
        ? Math.abs(error.doubleValue())
            <= 1e-2 * Math.max(stepper.mostAtPause, Math.abs(total.doubleValue()))
        : error.isInteger() && error.numerator().intValue() == 0;
  }

  public static ModelMistake disagreement() {
    return new ModelMistake(
        "run as it was compiled, on the same draws, the simulation plays differently; it may not depend on an identity hash, as the order of a hash table of enums does");
  }
}
