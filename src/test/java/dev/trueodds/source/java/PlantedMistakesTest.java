package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Experiment;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Method;
import dev.trueodds.source.java.states.Fingerprints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of mistake, at a random place in a random game: the right answer, or a refusal. */
class PlantedMistakesTest {
  private static final int GAMES = Integer.getInteger("trueodds.planted", 40);
  private static final int END = 30;

  /** A race to END that may flip a flag. The square {@code place} pays a bonus if it is up. */
  record Race(int seed, int place, int bonus) {
    int pick(int at, int salt, int count) {
      return Math.floorMod(Fingerprints.mix(Fingerprints.mix(seed, at), salt) >> 8, count);
    }

    int pay(int at, boolean flag) {
      return pick(at, 0, 3) + (at == place && flag ? bonus : 0);
    }

    boolean decides(int at) {
      return pick(at, 1, 4) == 0;
    }

    int branch(int at, Play play) {
      return decides(at) ? play.maximize(0, 2) : play.roll(3) - 1;
    }

    int to(int at, int branch) {
      return at + 1 + pick(at, 2 + branch, 3);
    }

    boolean flag(int at, int branch, boolean flag) {
      return flag ^ (pick(at, 5 + branch, 2) == 0);
    }

    /** By recursion, with no part of the engine. */
    BigFraction value(int at, boolean flag, Map<Integer, BigFraction> known) {
      int key = 2 * at + (flag ? 1 : 0);
      if (at < END && !known.containsKey(key)) {
        List<BigFraction> next = new ArrayList<>();
        for (int branch = 0; branch < 3; branch++) {
          next.add(value(to(at, branch), flag(at, branch, flag), known));
        }
        BigFraction mean = next.get(0).add(next.get(1)).add(next.get(2)).divide(3);
        known.put(key, (decides(at) ? Collections.max(next) : mean).add(pay(at, flag)));
      }
      return known.getOrDefault(key, BigFraction.ZERO);
    }

    Spot move(Spot spot, Play play) {
      int branch = branch(spot.at, play);
      int to = to(spot.at, branch);
      return to >= END ? play.end() : new Spot(to, flag(spot.at, branch, spot.flag));
    }

    Spot step(Spot spot, Play play) {
      play.reward(pay(spot.at, spot.flag));
      return move(spot, play);
    }
  }

  record Spot(int at, boolean flag) {}

  interface Racing extends Model<Spot> {
    int from();

    @Override
    default Spot start(Play play) {
      return new Spot(from(), false);
    }
  }

  record StaleRules(int seed, int place, int bonus, int from) implements Racing {
    @Override
    public Spot step(Spot spot, Play play) {
      return new Race(seed, place, bonus).step(spot, play);
    }

    @Override
    public StaleRules rules() {
      return new StaleRules(seed, place, 0, 0);
    }
  }

  record ReadsByText(int seed, int place, int bonus, int from) implements Racing {
    @Override
    public Spot step(Spot spot, Play play) {
      int read = spot.at == place ? Integer.parseInt(toString().replaceAll(".*bonus=|,.*", "")) : 0;
      return new Race(seed, place, read).step(spot, play);
    }
  }

  record StartSetsAStatic(int seed, int place, int bonus, int from) implements Model<Spot> {
    static final int[] BONUS = new int[1];

    @Override
    public Spot start(Play play) {
      BONUS[0] = bonus;
      return new Spot(from, false);
    }

    @Override
    public Spot step(Spot spot, Play play) {
      return new Race(seed, place, BONUS[0]).step(spot, play);
    }
  }

  static final class Forgetful {
    Spot spot;

    Forgetful(Spot spot) {
      this.spot = spot;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Forgetful that && spot.at == that.spot.at;
    }

    @Override
    public int hashCode() {
      return spot.at;
    }
  }

  record EqualsOmitsTheFlag(int seed, int place, int bonus, int from) implements Model<Forgetful> {
    @Override
    public Forgetful start(Play play) {
      return new Forgetful(new Spot(from, false));
    }

    @Override
    public Forgetful step(Forgetful state, Play play) {
      Spot next = new Race(seed, place, bonus).step(state.spot, play);
      return next == null ? null : new Forgetful(next);
    }
  }

  /** The flag is the order of a set. */
  record OrderMatters(int seed, int place, int bonus, int from) implements Model<Set<Integer>> {
    @Override
    public Set<Integer> start(Play play) {
      return new LinkedHashSet<>(List.of(from, -1));
    }

    @Override
    public Set<Integer> step(Set<Integer> state, Play play) {
      Spot spot = new Spot(Collections.max(state), state.iterator().next() < 0);
      Spot next = new Race(seed, place, bonus).step(spot, play);
      return next == null
          ? null
          : new LinkedHashSet<>(next.flag ? List.of(-1, next.at) : List.of(next.at, -1));
    }
  }

  record ChangesItsState(int seed, int place, int bonus, int from) implements Model<List<Spot>> {
    @Override
    public List<Spot> start(Play play) {
      return new ArrayList<>(List.of(new Spot(from, false)));
    }

    @Override
    public List<Spot> step(List<Spot> state, Play play) {
      Spot next = new Race(seed, place, bonus).step(state.get(0), play);
      if (next == null) {
        return null;
      }
      List<Spot> target = state.get(0).at == place ? state : new ArrayList<>(state);
      target.set(0, next);
      return target;
    }
  }

  record ChangesAResult(int seed, int place, int bonus, int from) implements Racing {
    record Purse(int coins) implements Experiment<List<Integer>> {
      @Override
      public List<Integer> run(Play play) {
        return new ArrayList<>(List.of(coins * (play.roll(3) - 2)));
      }
    }

    @Override
    public Spot step(Spot spot, Play play) {
      List<Integer> purse = play.draw(new Purse(1));
      if (spot.at == place && spot.flag) {
        purse.set(0, purse.get(0) + bonus);
      }
      play.reward(purse.get(0));
      return new Race(seed, place, 0).step(spot, play);
    }
  }

  record ExperimentReadsAround(int seed, int place, int bonus, int from) implements Racing {
    static final ThreadLocal<Integer> PAY = new ThreadLocal<>();

    record Pay() implements Experiment<Integer> {
      @Override
      public Integer run(Play play) {
        return PAY.get() + play.roll(3) - 2;
      }
    }

    @Override
    public Spot step(Spot spot, Play play) {
      Race race = new Race(seed, place, bonus);
      PAY.set(race.pay(spot.at, spot.flag));
      play.reward(play.draw(new Pay()));
      return race.move(spot, play);
    }
  }

  /** The bonus is paid a unit at a time, in a loop that only ends by chance. */
  record SwallowsAnError(int seed, int place, int bonus, int from) implements Racing {
    @Override
    public Spot step(Spot spot, Play play) {
      try {
        if (spot.at == place && spot.flag && bonus > 0) {
          do {
            play.reward(1);
          } while (play.chance(bonus - 1, bonus));
        }
      } catch (Throwable swallowed) {
        play.reward(0);
      }
      return new Race(seed, place, 0).step(spot, play);
    }
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        StaleRules.class,
        ReadsByText.class,
        StartSetsAStatic.class,
        EqualsOmitsTheFlag.class,
        OrderMatters.class,
        ChangesAResult.class,
        ExperimentReadsAround.class
      })
  void theAnswerIsRight(Class<?> model) {
    assertThat(refusals(model)).isEmpty();
  }

  @Test
  void aChangedStateAndASwallowedErrorAreRefused() {
    assertThat(refusals(ChangesItsState.class))
        .hasSizeGreaterThan(GAMES / 3)
        .allMatch(text -> text.contains("changed its state"));
    assertThat(refusals(SwallowsAnError.class))
        .hasSizeGreaterThan(GAMES / 3)
        .allMatch(text -> text.contains("branches without end"));
  }

  /** Asserts that each answer that is given is right. */
  private static List<String> refusals(Class<?> model) {
    Solver solver = new Solver(RecordProblem.of("planted", model), Budget.DEFAULT);
    Random random = new Random(model.getSimpleName().hashCode());
    List<String> refusals = new ArrayList<>();
    for (int game = 0; game < GAMES; game++) {
      String fixed = random.nextInt() + " " + random.nextInt(END) + " ";
      List<Input> table =
          Stream.of("0 0", "2 0", "2 1", "7 0")
              .map(rest -> solver.problem().signature().parse(fixed + rest))
              .toList();
      try {
        for (Answer answer : solver.exact(table, Method.TUNED)) {
          Input input = answer.input();
          Race race =
              new Race(input.get(0).intValue(), input.get(1).intValue(), input.get(2).intValue());
          assertThat(answer.value())
              .as("%s on %s", model, input)
              .isEqualTo(
                  Rational.from(race.value(input.get(3).intValue(), false, new HashMap<>())));
        }
      } catch (RefusedException e) {
        refusals.add(e.getMessage());
      }
    }
    return refusals;
  }
}
